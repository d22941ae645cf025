/* Polling a live traceset, and opening a workspace anew like an earlier one. */
#include "workspace/workspace_private.h"

#include "provider/provider.h"
#include "traceset/follow.h"
#include "traceset/successor.h"
#include "tracewalk/member.h"
#include "workspace/renewal.h"

/* False if nothing is ever dropped. */
static bool has_holds(TwWorkspace *workspace)
{
	if (!workspace->holds && tw_traceset_drops_events(workspace->traceset))
		workspace->holds = tw_bookmark_holds_new(workspace->traceset);
	return workspace->holds != NULL;
}

static void warn_of_unused(TwWorkspace *workspace)
{
	for (guint i = 0; i < workspace->settings->len; i++) {
		const TwClockSetting *setting = &g_array_index(workspace->settings, TwClockSetting, i);
		if (setting->is_waiting)
			g_ptr_array_add(workspace->warnings,
			                g_strdup_printf("the %s '%s' was not used: no events of such a trace came",
			                                setting->is_drift ? "drift" : "offset", setting->text));
	}
	const char *misfit = tw_providers_misfit(workspace->traceset);
	if (misfit)
		g_ptr_array_add(workspace->warnings, g_strconcat("a provider was not used: ", misfit, NULL));
}

TwNews tw_workspace_poll(TwWorkspace *workspace)
{
	if (has_holds(workspace))
		tw_bookmark_holds_poll(workspace->holds);
	TwNews news = tw_traceset_poll(workspace->traceset);
	/* Clocks cannot change under cursors and workers, so a renewal is asked for. */
	if (tw_traceset_is_live(workspace->traceset) && tw_workspace_has_ripe_setting(workspace))
		news |= TW_NEWS_OUTGROWN;
	if (news & TW_NEWS_END)
		warn_of_unused(workspace);
	/* Work that needs states can go only as far as they have got. */
	const TwTime built_until = workspace->states ? tw_states_built_until(workspace->states) : 0;
	const TwTime horizon = tw_traceset_horizon(workspace->traceset);
	if (news & (TW_NEWS_EVENTS | TW_NEWS_LATE_EVENTS | TW_NEWS_END) ||
	    horizon != workspace->announced_horizon || built_until != workspace->announced_states)
		tw_workers_wake();
	workspace->announced_horizon = horizon;
	workspace->announced_states = built_until;
	return news;
}

void tw_workspace_stop(TwWorkspace *workspace)
{
	tw_traceset_stop(workspace->traceset);
}

TwTraceset *tw_workspace_own_traceset(TwWorkspace *workspace)
{
	return workspace->traceset;
}

/* This is when events are dropped, so a bookmark made a moment ago must count. */
static TwTraceset *open_next_traceset(TwWorkspace *workspace, GError **error)
{
	if (has_holds(workspace))
		tw_bookmark_holds_refresh(workspace->holds);
	return tw_traceset_open_successor(workspace->traceset, error);
}

static void inherit_settings(TwWorkspace *workspace, const TwWorkspace *model)
{
	for (guint i = 0; i < model->settings->len; i++) {
		TwClockSetting setting = g_array_index(model->settings, TwClockSetting, i);
		setting.text = g_strdup(setting.text);
		g_array_append_val(workspace->settings, setting);
	}
	g_autofree bool *known = tw_traceset_list_known(workspace->traceset, model->traceset);
	tw_workspace_apply_settings(workspace, known);
}

TwWorkspace *tw_workspace_open_successor(TwWorkspace *workspace, GError **error)
{
	TwTraceset *traceset = open_next_traceset(workspace, error);
	if (!traceset)
		return NULL;
	g_auto(TwAdditions) additions = tw_additions_of(workspace->traceset);
	tw_additions_renew(&additions, traceset);
	TwWorkspace *successor = tw_workspace_around(traceset, workspace->zone);
	inherit_settings(successor, workspace);
	return successor;
}

bool tw_workspace_renew(TwWorkspace *workspace, GError **error)
{
	TwTraceset *traceset = open_next_traceset(workspace, error);
	if (!traceset)
		return false;
	/* Its clocks are set first, so that the cursors find their places by them. */
	g_autoptr(TwWorkspace) successor = tw_workspace_around(traceset, workspace->zone);
	inherit_settings(successor, workspace);
	tw_workspace_release(successor);
	tw_workspace_release(workspace);
	tw_traceset_become_with_additions(workspace->traceset, g_steal_pointer(&successor->traceset));

	g_array_unref(workspace->settings);
	workspace->settings = g_array_ref(successor->settings);
	while (successor->warnings->len > 0)
		g_ptr_array_add(workspace->warnings, g_ptr_array_steal_index(successor->warnings, 0));
	workspace->saved_index = tw_saved_index_open(workspace->traceset);
	if (workspace->listener)
		tw_workspace_start(workspace, workspace->listener);
	return true;
}

/* So that an offset for a traceset still replaces what it was given, and a trace added to it follows. */
static void carry_traceset_offsets(TwTraceset *traceset, const TwTraceset *model)
{
	const TwMember *root = tw_traceset_root(traceset);
	for (size_t i = 0; i < tw_member_child_count(root); i++) {
		const TwMember *inner = tw_member_child(root, i);
		for (size_t j = 0; j < tw_member_child_count(inner); j++) {
			const TwTrace *before =
				tw_traceset_counterpart(model, tw_member_trace(tw_member_child(inner, j)));
			const TwDuration offset =
				before ? tw_member_offset(tw_member_parent(tw_traceset_member(model, before))) : 0;
			if (before && offset != tw_member_offset(inner))
				tw_traceset_set_member_offset(traceset, inner, offset, NULL);
		}
	}
}

static bool carry_alignments(TwWorkspace *workspace, const TwTraceset *model, GError **error)
{
	TwTraceset *traceset = workspace->traceset;
	tw_position_free(tw_workspace_restore(workspace));
	carry_traceset_offsets(traceset, model);
	g_autofree TwAlignment *alignments = tw_traceset_list_alignments(traceset);
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		const TwTrace *before = tw_traceset_counterpart(model, tw_traceset_trace(traceset, i));
		if (before)
			alignments[i] = tw_traceset_alignment(model, before);
	}
	return tw_workspace_align(workspace, alignments, error);
}

TwWorkspace *tw_workspace_open_like(const TwWorkspace *model, const char *const *paths,
                                    const TwOpenOptions *options, GError **error)
{
	g_autoptr(TwWorkspace) workspace = tw_workspace_open(paths, options, NULL, model->zone, error);
	g_auto(TwAdditions) additions = tw_additions_of(model->traceset);
	if (!workspace || !tw_additions_give(&additions, workspace->traceset, error) ||
	    !carry_alignments(workspace, model->traceset, error))
		return NULL;
	inherit_settings(workspace, model);
	return g_steal_pointer(&workspace);
}
