/* Offsets and drifts, and keeping the background work in step with them. */
#include "workspace/workspace_private.h"

#include <string.h>

#include "traceset/successor.h"
#include "workspace/alignment_text.h"

static void clear_setting(gpointer setting)
{
	g_free(((TwClockSetting *)setting)->text);
}

GArray *tw_clock_settings_new(void)
{
	GArray *settings = g_array_new(FALSE, FALSE, sizeof(TwClockSetting));
	g_array_set_clear_func(settings, clear_setting);
	return settings;
}

static bool is_early(const TwWorkspace *workspace, const TwClockSetting *setting)
{
	return setting->is_drift ? tw_drift_setting_is_early(workspace->traceset, setting->text)
	                         : tw_offset_setting_is_early(workspace->traceset, setting->text);
}

static bool apply(TwWorkspace *workspace, const TwClockSetting *setting, GError **error)
{
	const TwWorkspaceTimes times = tw_workspace_times(workspace, NULL);
	if (setting->is_drift)
		return tw_drift_setting_apply(workspace->traceset, setting->text, &times.base, workspace->aligned,
		                              error);
	return tw_offset_setting_apply(workspace->traceset, setting->text, workspace->aligned, error);
}

static bool add_setting(TwWorkspace *workspace, const char *text, bool is_drift, GError **error)
{
	TwClockSetting setting = { .text = g_strdup(text), .is_drift = is_drift };
	const bool is_live = tw_traceset_is_live(workspace->traceset);
	setting.is_waiting = is_live && is_early(workspace, &setting);
	const bool is_taken = setting.is_waiting || apply(workspace, &setting, error);
	if (is_taken && is_live)
		g_array_append_val(workspace->settings, setting);
	else
		clear_setting(&setting);
	return is_taken;
}

bool tw_workspace_add_offset(TwWorkspace *workspace, const char *setting, GError **error)
{
	return add_setting(workspace, setting, false, error);
}

bool tw_workspace_add_drift(TwWorkspace *workspace, const char *setting, GError **error)
{
	return add_setting(workspace, setting, true, error);
}

bool *tw_traceset_list_known(const TwTraceset *traceset, const TwTraceset *model)
{
	bool *known = g_new(bool, traceset->traces->len);
	for (guint i = 0; i < traceset->traces->len; i++)
		known[i] = tw_traceset_counterpart(model, tw_traceset_trace(traceset, i)) != NULL;
	return known;
}

void tw_workspace_apply_settings(TwWorkspace *workspace, const bool *known)
{
	TwTraceset *traceset = workspace->traceset;
	const bool has_new = traceset->traces->len > 0 && memchr(known, false, traceset->traces->len);
	for (guint i = 0; i < workspace->settings->len; i++) {
		TwClockSetting *setting = &g_array_index(workspace->settings, TwClockSetting, i);
		if ((!has_new && !setting->is_waiting) || is_early(workspace, setting))
			continue;
		g_autofree TwAlignment *before = tw_traceset_list_alignments(traceset);
		g_autoptr(GError) error = NULL;
		if (!apply(workspace, setting, &error) && setting->is_waiting)
			g_ptr_array_add(workspace->warnings, g_strdup(error->message));
		/* What the user has done to the known traces since must stand. */
		g_autofree TwAlignment *after = tw_traceset_list_alignments(traceset);
		for (guint t = 0; t < traceset->traces->len; t++)
			after[t] = known[t] && !setting->is_waiting ? before[t] : after[t];
		tw_traceset_set_alignments(traceset, after, NULL);
		setting->is_waiting = false;
	}
}

bool tw_workspace_has_ripe_setting(const TwWorkspace *workspace)
{
	for (guint i = 0; i < workspace->settings->len; i++) {
		const TwClockSetting *setting = &g_array_index(workspace->settings, TwClockSetting, i);
		if (setting->is_waiting && !is_early(workspace, setting))
			return true;
	}
	return false;
}

bool tw_workspace_check_offset(const TwWorkspace *workspace, const char *name, TwDuration offset,
                               GError **error)
{
	g_autoptr(GPtrArray) members = tw_traceset_find_members(workspace->traceset, name, error);
	return members && tw_traceset_check_member_offsets(workspace->traceset, members, offset, error);
}

static void begin_aligning(TwWorkspace *workspace)
{
	tw_workspace_stop_workers(workspace);
	/* States depend on the order between traces; the index does not. */
	tw_workspace_drop_states(workspace);
}

static void end_aligning(TwWorkspace *workspace)
{
	if (workspace->bookmarks)
		tw_bookmarks_refresh(workspace->bookmarks);
	if (workspace->listener)
		tw_workspace_start(workspace, workspace->listener);
}

bool tw_workspace_set_offset(TwWorkspace *workspace, const char *name, TwDuration offset, GError **error)
{
	g_autoptr(GPtrArray) members = tw_traceset_find_members(workspace->traceset, name, error);
	if (!members || !tw_traceset_check_member_offsets(workspace->traceset, members, offset, error))
		return false;
	begin_aligning(workspace);
	const bool is_set = tw_traceset_set_member_offsets(workspace->traceset, members, offset, error);
	if (is_set && tw_traceset_is_live(workspace->traceset)) {
		const TwClockSetting setting = { .text = g_strconcat(name, "=", tw_format_duration_exact(offset).text,
			                                                 NULL) };
		g_array_append_val(workspace->settings, setting);
	}
	end_aligning(workspace);
	return is_set;
}

bool tw_workspace_align(TwWorkspace *workspace, const TwAlignment *by_trace, GError **error)
{
	if (!tw_traceset_check_alignments(workspace->traceset, by_trace, error))
		return false;
	begin_aligning(workspace);
	const bool is_set = tw_traceset_set_alignments(workspace->traceset, by_trace, error);
	g_ptr_array_set_size(workspace->aligned, 0);
	g_ptr_array_extend(workspace->aligned, workspace->traceset->traces, NULL, NULL);
	end_aligning(workspace);
	return is_set;
}

TwPosition *tw_workspace_restore(TwWorkspace *workspace)
{
	return tw_position_restore(workspace->traceset, workspace->aligned);
}
