/* Carrying the user's position from one run to the next, and across a change of alignments. */
#include "ui/internal.h"

#include "traceset/traceset.h"
#include "workspace/alignment_text.h"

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

static void add_settings(Browser *browser, TwPosition *position)
{
	for (guint i = 0; i < browser->panes.views->len; i++) {
		View *view = browser->panes.views->pdata[i];
		if (view->type->save)
			view->type->save(view, position);
	}
	narrowing_save(browser, position);
}

TwPosition *resume_take_place(Browser *browser)
{
	Navigation *navigation = &browser->navigation;
	return navigation->unreached ? g_steal_pointer(&navigation->unreached) : capture(browser);
}

bool browser_save_position(Browser *browser, GError **error)
{
	if (tw_traceset_trace_count(browser_traceset(browser)) == 0)
		return true;
	g_autoptr(TwPosition) present = capture(browser);
	present->has_window &= !browser->live.is_window_pinned;
	TwPosition *position = browser->navigation.unreached ? browser->navigation.unreached : present;
	add_settings(browser, position);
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

void resume_place(Browser *browser, TwPosition *position)
{
	if (browser_is_following(browser)) {
		apply_ranges(browser, position);
		tw_position_free(position);
		live_follow(browser);
		return;
	}
	const Wait pending = { .activity = READING_ACTIVITY, .poll = poll_resume };
	browser->navigation.unreached = position;
	/* A wait that outlasts a renewal is ended only if it must be. */
	Wait trial = pending;
	if (!poll_resume(&trial, browser))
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
		resume_place(browser, position);
		return true;
	}
	apply_ranges(browser, position);
	browser->navigation.unreached = position;
	return jump_to_text(browser, go_to, NULL, error);
}

/* What outlasts a change of alignments. */
typedef struct {
	TwPosition *position;
	TwPlacing *before; /* By trace. */
	bool shows_search;
} Realignment;

/* Where a time that belongs to `trace`, which may be NULL, has gone. */
static TwTime moved(const Browser *browser, const Realignment *change, const TwTrace *trace, TwTime time)
{
	if (!trace)
		return time;
	const TwClockMap *before = &change->before[trace->index].map;
	const TwTime own = tw_clock_to_own(before, time);
	const TwTime after = tw_clock_from_own(tw_traceset_clock(browser_traceset(browser), trace), own);
	return tw_time_add(time, tw_time_between(tw_clock_from_own(before, own), after));
}

static void move_range(const Browser *browser, const Realignment *change, const TwTrace *trace,
                       TwRange *range)
{
	range->begin = moved(browser, change, trace, range->begin);
	range->end = MAX(range->begin, moved(browser, change, trace, range->end));
}

static void move_visits(const Browser *browser, const Realignment *change, GArray *visits)
{
	for (guint i = 0; i < visits->len; i++) {
		Visit *visit = &g_array_index(visits, Visit, i);
		visit->time = moved(browser, change, visit->trace, visit->time);
		visit->place.time = moved(browser, change, visit->trace, visit->place.time);
		move_range(browser, change, visit->trace, &visit->window);
	}
}

/* Lets go of all that depends on the traces' times. */
static Realignment begin_realignment(Browser *browser)
{
	const TwTraceset *traceset = browser_traceset(browser);
	Navigation *navigation = &browser->navigation;
	const Realignment change = {
		.position = resume_take_place(browser),
		.before = g_memdup2(traceset->placings, traceset->traces->len * sizeof *traceset->placings),
		.shows_search = browser->search.matcher != NULL,
	};
	for (guint i = 0; i < browser->panes.views->len; i++) {
		View *view = browser->panes.views->pdata[i];
		if (view->type->release)
			view->type->release(view);
	}
	browser_release(browser);
	tw_cursor_free(navigation->cursor);
	return change;
}

/* A selection between two events stays between them. Returns where the end at which it began has gone. */
static TwTime move_selection(const Browser *browser, const Realignment *change, const Navigation *before)
{
	TwRange *range = &change->position->selection;
	const TwTrace *const *ends = before->selection_traces;
	const TwTrace *first = ends[0] ? ends[0] : change->position->event_trace;
	const TwTrace *second = ends[0] && ends[1] ? ends[1] : first;
	const bool is_backwards = ends[0] && before->selection_start > range->begin;
	const TwTime start = moved(browser, change, first, is_backwards ? range->end : range->begin);
	const TwTime stop = moved(browser, change, second, is_backwards ? range->begin : range->end);
	*range = (TwRange){ MIN(start, stop), MAX(start, stop) };
	return start;
}

/* The cursor stays on its event, and takes the window along. So does each jump. */
static void end_realignment(Browser *browser, const Realignment *change)
{
	Navigation *navigation = &browser->navigation;
	Navigation before = *navigation;
	navigation_rewind(browser);
	narrowing_rebind(browser);
	if (change->shows_search)
		search_show(browser);
	TwPosition *position = change->position;
	position->cursor = moved(browser, change, position->event_trace, position->cursor);
	move_range(browser, change, position->event_trace, &position->window);
	before.selection_start = move_selection(browser, change, &before);
	move_visits(browser, change, browser->navigation.back);
	move_visits(browser, change, browser->navigation.forward);
	g_free(change->before);
	resume_place(browser, position);
	navigation_keep_selection_ends(navigation, &before);
}

bool resume_with_offset(Browser *browser, const char *name, TwDuration offset, GError **error)
{
	if (!tw_workspace_check_offset(browser->workspace, name, offset, error))
		return false;
	const Realignment change = begin_realignment(browser);
	const bool is_set = tw_workspace_set_offset(browser->workspace, name, offset, error);
	end_realignment(browser, &change);
	return is_set;
}

bool browser_align(Browser *browser, const TwAlignment *by_trace, GError **error)
{
	if (!tw_traceset_check_alignments(browser_traceset(browser), by_trace, error))
		return false;
	const Realignment change = begin_realignment(browser);
	const bool is_set = tw_workspace_align(browser->workspace, by_trace, error);
	end_realignment(browser, &change);
	return is_set;
}

/* In one message, which leaves room on a small screen for what is wrong with the clocks. */
void resume_tell_of_restored(Browser *browser, const GPtrArray *traces)
{
	if (traces->len > 1)
		browser_say(browser, MESSAGE_WARNING,
		            "Offsets restored for %u traces: see :traces; :reset-all-alignments undoes that",
		            traces->len);
	if (traces->len != 1)
		return;
	const TwTrace *trace = traces->pdata[0];
	const TwAlignment alignment = tw_traceset_alignment(browser_traceset(browser), trace);
	g_autofree char *ppm = tw_drift_spell(alignment.drift);
	g_autofree char *drift = alignment.drift ? g_strdup_printf(" and %s ppm", ppm) : g_strdup("");
	browser_say(browser, MESSAGE_WARNING,
	            "Offset restored: %s is shifted by %s%s; :reset-alignment %s undoes that", trace->name,
	            tw_format_duration_exact(alignment.offset).text, drift, browser_trace_label(browser, trace));
}

TwPosition *resume_restore(Browser *browser)
{
	const TwTraceset *traceset = browser_traceset(browser);
	g_autofree TwAlignment *given = tw_traceset_list_alignments(traceset);
	TwPosition *position = tw_workspace_restore(browser->workspace);
	g_autoptr(GPtrArray) restored = g_ptr_array_new();
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		const TwAlignment alignment = tw_traceset_alignment(traceset, trace);
		if (alignment.offset != given[i].offset || alignment.drift != given[i].drift)
			g_ptr_array_add(restored, (gpointer)trace);
	}
	resume_tell_of_restored(browser, restored);
	return position;
}
