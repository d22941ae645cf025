/* Carrying the user's position from one run to the next, and across a change of offsets. */
#include "ui/internal.h"

static TwPosition *capture(Browser *browser)
{
	const Navigation *navigation = &browser->navigation;
	TwPosition *position = tw_position_new();
	const TwEvent *event = tw_cursor_event(navigation->cursor);
	position->has_cursor = event != NULL;
	position->cursor = navigation->time;
	position->has_window = navigation->is_zoomed;
	position->window = navigation->window;
	position->has_selection = browser_selection(browser, &position->selection);
	if (position->has_cursor)
		tw_position_set_event(position, event);
	return position;
}

bool browser_save_position(Browser *browser, GError **error)
{
	g_autoptr(TwPosition) present = capture(browser);
	TwPosition *position = browser->navigation.unreached ? browser->navigation.unreached : present;
	for (guint i = 0; i < browser->panes.views->len; i++) {
		View *view = browser->panes.views->pdata[i];
		if (view->type->save)
			view->type->save(view, position);
	}
	narrowing_save(browser, position);
	return tw_position_save(position, browser_traceset(browser), error);
}

static void apply_ranges(Browser *browser, const TwPosition *position)
{
	if (position->has_window)
		browser_set_window(browser, position->window);
	if (position->has_selection)
		browser_select(browser, position->selection.begin, position->selection.end);
	browser->navigation.is_selection_fresh = false;
}

/* The cursor may have been between events, so its time is kept if that still leads to its event. */
static void apply(Browser *browser, const TwPosition *position)
{
	TwPlace place;
	if (position->has_cursor)
		browser_move_to(browser, position->cursor);
	apply_ranges(browser, position);
	const TwEvent *event = tw_cursor_event(browser_cursor(browser));
	if (event && tw_position_find_event(position, browser_traceset(browser), &place) &&
	    tw_place_compare(place, tw_event_place(event)) != 0)
		browser_move_to_place(browser, place);
}

static bool poll_resume(Wait *wait, Browser *browser)
{
	const TwPosition *position = browser->navigation.unreached;
	wait->progress = tw_workspace_progress(browser->workspace, TW_TASK_PREPARE);
	if ((position->has_cursor && !jump_can_reach(browser, position->cursor)) ||
	    (position->has_window && !jump_can_reach(browser, position->window.end)))
		return false;
	g_autoptr(TwPosition) reached = g_steal_pointer(&browser->navigation.unreached);
	apply(browser, reached);
	return true;
}

static void free_resume(Wait *wait)
{
	g_free(wait);
}

static void resume(Browser *browser, TwPosition *position)
{
	const Wait pending = { .activity = READING_ACTIVITY, .poll = poll_resume, .free = free_resume };
	browser->navigation.unreached = position;
	browser_wait(browser, g_memdup2(&pending, sizeof pending));
}

/* perf gives no time to its records of what was already running, so they fall long before the samples. */
static void skip_timeless_start(Browser *browser, TwPosition *position)
{
	const TwEvent *first = tw_cursor_event(browser_cursor(browser));
	uint64_t cycles = 0;
	TwRange range;
	if (!first || tw_event_notice(first) ||
	    !g_str_has_prefix(tw_event_type_name(tw_event_type(first)), "perf_") ||
	    !tw_event_cycles(first, &cycles) || cycles != 0 || !browser_range(browser, &range) ||
	    !jump_can_reach(browser, range.end))
		return;
	g_autoptr(TwCursor) cursor = tw_cursor_new(browser_traceset(browser));
	tw_cursor_seek(cursor, tw_time_add(tw_event_sort_time(first), 1));
	if (tw_cursor_next(cursor) != TW_STEP_OK)
		return;
	position->has_cursor = position->has_window = true;
	position->cursor = tw_event_sort_time(tw_cursor_event(cursor));
	position->window = (TwRange){ position->cursor, range.end };
}

bool resume_position(Browser *browser, TwPosition *position, const char *go_to, GError **error)
{
	for (guint i = 0; i < browser->panes.views->len; i++) {
		View *view = browser->panes.views->pdata[i];
		if (view->type->restore)
			view->type->restore(view, position);
	}
	if (!go_to) {
		if (!position->has_cursor && !position->has_window)
			skip_timeless_start(browser, position);
		resume(browser, position);
		return true;
	}
	apply_ranges(browser, position);
	browser->navigation.unreached = position;
	return jump_to_text(browser, go_to, NULL, error);
}

static TwRange shifted(TwRange range, TwDuration shift)
{
	return (TwRange){ tw_time_add(range.begin, shift), tw_time_add(range.end, shift) };
}

/* How far `trace`, which may be NULL, has moved since the traces had the offsets `before`. */
static TwDuration shift_of(const TwTraceset *traceset, const TwTrace *trace, const TwDuration *before)
{
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		if (tw_traceset_trace(traceset, i) == trace)
			return tw_time_between(before[i], tw_traceset_offset(traceset, trace));
	}
	return 0;
}

static void shift_visits(GArray *visits, const TwTraceset *traceset, const TwDuration *before)
{
	for (guint i = 0; i < visits->len; i++) {
		Visit *visit = &g_array_index(visits, Visit, i);
		const TwDuration shift = shift_of(traceset, visit->trace, before);
		visit->time = tw_time_add(visit->time, shift);
		visit->place.time = tw_time_add(visit->place.time, shift);
		visit->window = shifted(visit->window, shift);
	}
}

TwDuration *resume_list_offsets(const TwTraceset *traceset)
{
	TwDuration *offsets = g_new0(TwDuration, tw_traceset_trace_count(traceset));
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++)
		offsets[i] = tw_traceset_offset(traceset, tw_traceset_trace(traceset, i));
	return offsets;
}

bool resume_with_offset(Browser *browser, const char *name, TwDuration offset, GError **error)
{
	if (!tw_workspace_check_offset(browser->workspace, name, offset, error))
		return false;
	const TwTraceset *traceset = browser_traceset(browser);
	Navigation *navigation = &browser->navigation;
	g_autofree TwDuration *before = resume_list_offsets(traceset);
	TwPosition *position = navigation->unreached ? g_steal_pointer(&navigation->unreached) : capture(browser);
	for (guint i = 0; i < browser->panes.views->len; i++) {
		View *view = browser->panes.views->pdata[i];
		if (view->type->release)
			view->type->release(view);
	}
	browser_release(browser);
	tw_cursor_free(navigation->cursor);
	const bool changed = tw_workspace_set_offset(browser->workspace, name, offset, error);
	navigation_rewind(browser);
	narrowing_rebind(browser);

	/* The cursor stays on its event, and takes the window and the selection along. So does each jump. */
	const TwDuration shift = shift_of(traceset, position->event_trace, before);
	position->cursor = tw_time_add(position->cursor, shift);
	position->window = shifted(position->window, shift);
	position->selection = shifted(position->selection, shift);
	shift_visits(navigation->back, traceset, before);
	shift_visits(navigation->forward, traceset, before);
	resume(browser, position);
	return changed;
}
