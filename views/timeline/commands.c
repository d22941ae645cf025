/* Commands on rows and their states. One that needs states that are not built yet waits for them. */
#include "views/timeline/commands.h"

#include <string.h>

#include "state/query.h"
#include "tracewalk/error.h"
#include "workspace/workspace.h"

#define MAX_COMPLETIONS 2000

/* Returns false to be tried again. `is_final` says that the states were complete before it was called. */
typedef bool Attempt(Timeline *timeline, const char *argument, bool is_final);

typedef struct {
	Wait wait;
	Timeline *timeline;
	Attempt *attempt;
	char *argument;
} StatesWait;

static bool poll_states(Wait *wait, Browser *browser)
{
	StatesWait *self = (StatesWait *)wait;
	const bool is_final = timeline_is_complete(self->timeline);
	wait->progress = tw_workspace_progress(browser_workspace(browser), TW_TASK_STATES);
	timeline_update(self->timeline);
	if (self->attempt(self->timeline, self->argument, is_final))
		return true;
	if (is_final)
		browser_say(browser, MESSAGE_WARNING, "The timeline has no rows here");
	return is_final;
}

static void free_states_wait(Wait *wait)
{
	StatesWait *self = (StatesWait *)wait;
	g_free(self->argument);
	g_free(self);
}

static bool show_timeline(Timeline *timeline, GError **error)
{
	if (timeline->groups->len == 0) {
		g_autofree char *needs = tw_states_describe_needs();
		g_set_error(error, TW_ERROR, TW_ERROR_NOT_FOUND, "This trace has no states. %s", needs);
		return false;
	}
	browser_show(timeline->view.browser, &timeline->view);
	return true;
}

static bool when_built(Timeline *timeline, Attempt *attempt, const char *argument, GError **error)
{
	if (!show_timeline(timeline, error))
		return false;
	StatesWait *self = g_new(StatesWait, 1);
	*self = (StatesWait){
		.wait = { .activity = "Building states", .poll = poll_states, .free = free_states_wait },
		.timeline = timeline,
		.attempt = attempt,
		.argument = g_strdup(argument),
	};
	browser_wait(timeline->view.browser, &self->wait);
	return true;
}

/* Rows are sorted again as the states are built, so the one that the user sees is pinned first. */
static bool on_current_row(Timeline *timeline, Attempt *attempt, GError **error)
{
	timeline_choose(timeline, timeline->current);
	return when_built(timeline, attempt, NULL, error);
}

/* The interval at the cursor, once its end is known. */
static bool whole_interval(const Timeline *timeline, bool is_final, TwInterval *interval)
{
	return timeline_interval(timeline, interval) &&
	       (is_final || interval->end < tw_states_built_until(timeline->states));
}

static void go_to_change(Timeline *timeline, TwTime change)
{
	/* The row must stay current if the window moves on and rows come and go. */
	timeline_choose(timeline, timeline->current);
	if (change == TW_TIME_MIN || change == TW_TIME_MAX)
		browser_say(timeline->view.browser, MESSAGE_INFO, "This row has no %s change",
		            change == TW_TIME_MIN ? "earlier" : "later");
	else
		browser_move_to(timeline->view.browser, change);
}

static bool try_next_change(Timeline *timeline, G_GNUC_UNUSED const char *argument, bool is_final)
{
	TwInterval interval;
	if (!whole_interval(timeline, is_final, &interval))
		return false;
	go_to_change(timeline, interval.end);
	return true;
}

static bool try_previous_change(Timeline *timeline, G_GNUC_UNUSED const char *argument,
                                G_GNUC_UNUSED bool is_final)
{
	TwInterval interval;
	if (!timeline_interval(timeline, &interval))
		return false;
	if (interval.begin == browser_time(timeline->view.browser))
		interval =
			tw_states_at(timeline->states, timeline_row(timeline, timeline->current), interval.begin - 1);
	go_to_change(timeline, interval.begin);
	return true;
}

static bool try_select_state(Timeline *timeline, G_GNUC_UNUSED const char *argument, bool is_final)
{
	TwInterval interval;
	if (!whole_interval(timeline, is_final, &interval))
		return false;
	const TwRange range = timeline_interval_range(timeline, &interval);
	browser_select(timeline->view.browser, range.begin, range.end);
	return true;
}

static bool try_zoom_to_state(Timeline *timeline, G_GNUC_UNUSED const char *argument, bool is_final)
{
	TwInterval interval;
	if (!whole_interval(timeline, is_final, &interval))
		return false;
	timeline_choose(timeline, timeline->current);
	browser_remember_place(timeline->view.browser);
	browser_zoom_to(timeline->view.browser, timeline_interval_range(timeline, &interval));
	return true;
}

static bool try_find_row(Timeline *timeline, const char *text, bool is_final)
{
	Browser *browser = timeline->view.browser;
	const TwKey *after =
		timeline->pages[timeline->group_index].chosen ? timeline_row(timeline, timeline->current) : NULL;
	const TwKey *row = tw_rows_find(timeline_rows(timeline), text, after, browser_window(browser).end);
	/* A better match may still turn up. */
	if (row && !is_final &&
	    !tw_row_is_called(timeline_rows(timeline), row, text, browser_window(browser).end))
		return false;
	if (row)
		timeline_reveal(timeline, row);
	else if (is_final)
		browser_say(browser, MESSAGE_ERROR, "None of the %s has the name or id \"%s\"",
		            timeline_group(timeline)->title, text);
	return row || is_final;
}

/* `folder` is "threads/203" or "hosts/NAME/threads/203". */
static bool try_reveal(Timeline *timeline, const char *folder, bool is_final)
{
	const TwRows *rows = timeline_rows(timeline);
	g_autofree char *id = g_path_get_basename(folder);
	for (size_t i = 0; i < tw_rows_count(rows); i++) {
		const TwKey *row = tw_rows_key(rows, i);
		g_autofree char *path = strcmp(tw_row_id(row), id) == 0 ? tw_key_path(tw_key_parent(row)) : NULL;
		if (path && g_str_has_suffix(path, folder)) {
			timeline_reveal(timeline, row);
			return true;
		}
	}
	if (is_final)
		browser_say(timeline->view.browser, MESSAGE_INFO, "The timeline has no row for %s", folder);
	return is_final;
}

void timeline_reveal_state(View *view, const char *key)
{
	Timeline *timeline = (Timeline *)view;
	g_autofree char *folder = g_path_get_dirname(key);
	g_autofree char *above = g_path_get_dirname(folder);
	g_autofree char *group_folder = g_path_get_basename(above);
	for (guint i = 0; i < timeline->groups->len; i++) {
		const TwRowGroup *group = timeline->groups->pdata[i];
		if (strcmp(group->folder, group_folder) == 0) {
			timeline_show_group(timeline, i);
			when_built(timeline, try_reveal, folder, NULL);
			return;
		}
	}
}

bool timeline_await_state(View *view)
{
	Timeline *timeline = (Timeline *)view;
	TwInterval interval;
	if (timeline->groups->len == 0)
		return false;
	timeline_choose(timeline, timeline->current);
	return !timeline_is_complete(timeline) && !whole_interval(timeline, false, &interval);
}

bool timeline_select_state(Timeline *timeline, GError **error)
{
	return on_current_row(timeline, try_select_state, error);
}

bool timeline_zoom_to_state(Timeline *timeline, GError **error)
{
	return on_current_row(timeline, try_zoom_to_state, error);
}

static bool next_change(const Call *call, GError **error)
{
	return on_current_row((Timeline *)call->view, try_next_change, error);
}

static bool previous_change(const Call *call, GError **error)
{
	return on_current_row((Timeline *)call->view, try_previous_change, error);
}

static bool select_state(const Call *call, GError **error)
{
	return timeline_select_state((Timeline *)call->view, error);
}

static bool zoom_to_state(const Call *call, GError **error)
{
	return timeline_zoom_to_state((Timeline *)call->view, error);
}

static bool find_row(const Call *call, GError **error)
{
	return when_built((Timeline *)call->view, try_find_row, call->argument, error);
}

static void complete_row(const Call *call, GPtrArray *candidates)
{
	const Timeline *timeline = (Timeline *)call->view;
	g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	const TwRows *rows = timeline->groups->len > 0 ? timeline_rows(timeline) : NULL;
	for (size_t i = 0; rows && i < tw_rows_count(rows) && g_hash_table_size(seen) < MAX_COMPLETIONS; i++) {
		g_autofree char *name = tw_row_name(rows, tw_rows_key(rows, i), TW_TIME_MAX);
		if (g_hash_table_add(seen, g_strdup(name)))
			g_ptr_array_add(candidates, g_steal_pointer(&name));
	}
}

static bool next_rows(const Call *call, GError **error)
{
	Timeline *timeline = (Timeline *)call->view;
	if (!show_timeline(timeline, error))
		return false;
	timeline_show_group(timeline, (timeline->group_index + 1) % timeline->groups->len);
	return true;
}

static bool toggle_idle_rows(const Call *call, GError **error)
{
	Timeline *timeline = (Timeline *)call->view;
	if (!show_timeline(timeline, error))
		return false;
	timeline_hide_idle_rows(timeline, !timeline->hides_idle_rows);
	return true;
}

const Command timeline_commands[] = {
	{ "next-change", NULL, "Go to the row's next change of state", next_change, NULL },
	{ "previous-change", NULL, "Go to the row's previous change of state", previous_change, NULL },
	{ "select-state", NULL, "Select the state under the cursor", select_state, NULL },
	{ "zoom-to-state", NULL, "Zoom to the state under the cursor", zoom_to_state, NULL },
	{ "next-rows", NULL, "Show the next kind of rows, such as threads or CPUs", next_rows, NULL },
	{ "find-row", "NAME", "Go to the next row with this name or id", find_row, complete_row },
	{ "toggle-idle-rows", NULL, "Hide or show the rows that are idle in the window", toggle_idle_rows, NULL },
	{ 0 },
};
