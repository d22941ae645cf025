/* The cursor, window and selection that all views share, and the way back through jumps. */
#include "ui/internal.h"

#include <math.h>

enum {
	LONGEST_HISTORY = 200,
	SHORTEST_WINDOW = 10, /* Nanoseconds. */
	ZOOM_MARGIN_SHARE = 8,
};

void navigation_start(Browser *browser)
{
	browser->navigation.back = g_array_new(FALSE, FALSE, sizeof(Visit));
	browser->navigation.forward = g_array_new(FALSE, FALSE, sizeof(Visit));
	navigation_rewind(browser);
}

void navigation_rewind(Browser *browser)
{
	Navigation *navigation = &browser->navigation;
	*navigation = (Navigation){
		.cursor = tw_cursor_new(browser_traceset(browser)),
		.back = navigation->back,
		.forward = navigation->forward,
	};
	if (tw_cursor_next(navigation->cursor) == TW_STEP_OK)
		navigation->time = tw_event_sort_time(tw_cursor_event(navigation->cursor));
}

void navigation_clear(Navigation *navigation)
{
	g_clear_pointer(&navigation->cursor, tw_cursor_free);
	g_clear_pointer(&navigation->unreached, tw_position_free);
	g_clear_pointer(&navigation->back, g_array_unref);
	g_clear_pointer(&navigation->forward, g_array_unref);
}

TwTime browser_time(const Browser *browser)
{
	return browser->navigation.time;
}

const TwCursor *browser_cursor(const Browser *browser)
{
	return browser->navigation.cursor;
}

static TwRange whole_range(const Browser *browser)
{
	TwRange range;
	return browser_range(browser, &range) ? range : (TwRange){ browser_time(browser), browser_time(browser) };
}

const TwTrace *navigation_exact_trace(const Browser *browser)
{
	const TwEvent *event = tw_cursor_event(browser_cursor(browser));
	return event && tw_event_sort_time(event) == browser_time(browser) ? tw_event_trace(event) : NULL;
}

static void set_time(Browser *browser, TwTime time)
{
	Navigation *navigation = &browser->navigation;
	const TwRange window = browser_window(browser);
	g_clear_pointer(&navigation->unreached, tw_position_free);
	browser->live.is_following = false;
	g_clear_pointer(&browser->live.pending_goto, g_free);
	navigation->time = time;
	navigation->is_selection_fresh = navigation->is_selecting;
	if (navigation->is_selecting) {
		navigation->selection =
			(TwRange){ MIN(navigation->selection_start, time), MAX(navigation->selection_start, time) };
		navigation->selection_traces[1] = navigation_exact_trace(browser);
	}
	if (navigation->is_zoomed && (time < window.begin || time > window.end)) {
		const TwDuration length = tw_time_between(window.begin, window.end);
		const TwTime begin = tw_time_add(time, -length / 2);
		browser_set_window(browser, (TwRange){ begin, tw_time_add(begin, length) });
	}
}

void browser_move_to(Browser *browser, TwTime time)
{
	TwCursor *cursor = browser->navigation.cursor;
	const TwRange range = whole_range(browser);
	time = CLAMP(time, range.begin, range.end);
	tw_cursor_seek(cursor, time);
	while (tw_cursor_next(cursor) == TW_STEP_OK && tw_event_notice(tw_cursor_event(cursor)))
		continue;
	if (!tw_cursor_event(cursor))
		tw_cursor_previous(cursor);
	set_time(browser, time);
	list_follow_cursor(browser);
}

void browser_move_to_event(Browser *browser, const TwCursor *cursor)
{
	if (!tw_cursor_event(cursor))
		return;
	TwCursor *copy = tw_cursor_copy(cursor);
	tw_cursor_free(browser->navigation.cursor);
	browser->navigation.cursor = copy;
	set_time(browser, tw_event_sort_time(tw_cursor_event(copy)));
	list_follow_cursor(browser);
}

void navigation_move_along(Browser *browser)
{
	Navigation *navigation = &browser->navigation;
	const bool was_empty = !tw_cursor_event(navigation->cursor);
	TwRange range;
	if (!browser_range(browser, &range))
		return;
	tw_cursor_seek(navigation->cursor,
	               jump_can_reach(browser, TW_TIME_MAX) ? TW_TIME_MAX : tw_time_add(range.end, 1));
	if (tw_cursor_previous(navigation->cursor) != TW_STEP_OK)
		return;
	const TwDuration length = tw_time_between(navigation->window.begin, navigation->window.end);
	if (navigation->is_zoomed)
		browser_set_window(browser, (TwRange){ tw_time_add(range.end, -length), range.end });
	set_time(browser, MIN(tw_event_sort_time(tw_cursor_event(navigation->cursor)), range.end));
	browser->live.is_following = true;
	if (was_empty)
		list_restart(browser);
}

void browser_move_to_place(Browser *browser, TwPlace place)
{
	g_autoptr(TwCursor) cursor = tw_cursor_copy(browser_cursor(browser));
	tw_cursor_seek_place(cursor, place);
	if (tw_cursor_next(cursor) != TW_STEP_OK)
		tw_cursor_previous(cursor);
	browser_move_to_event(browser, cursor);
	list_arrive(browser, ARRIVE_WITH_EXCUSE);
}

static void push_visit(Browser *browser, GArray *visits)
{
	const TwEvent *event = tw_cursor_event(browser_cursor(browser));
	if (!event)
		return;
	const Visit visit = { browser_time(browser), tw_event_place(event), tw_event_trace(event),
		                  browser_window(browser) };
	if (visits->len == LONGEST_HISTORY)
		g_array_remove_index(visits, 0);
	g_array_append_val(visits, visit);
}

void browser_remember_place(Browser *browser)
{
	push_visit(browser, browser->navigation.back);
	g_array_set_size(browser->navigation.forward, 0);
}

static bool is_at(const Browser *browser, const Visit *visit)
{
	const TwRange window = browser_window(browser);
	return visit->time == browser_time(browser) &&
	       tw_place_compare(visit->place, tw_event_place(tw_cursor_event(browser_cursor(browser)))) == 0 &&
	       tw_range_equal(visit->window, window);
}

bool navigation_travel(Browser *browser, GArray *from, GArray *to)
{
	while (from->len > 0) {
		const Visit visit = g_array_index(from, Visit, from->len - 1);
		g_array_set_size(from, from->len - 1);
		if (is_at(browser, &visit))
			continue;
		push_visit(browser, to);
		/* A visit between events was to a time, whichever event came next. */
		if (visit.time == visit.place.time)
			browser_move_to_place(browser, visit.place);
		else
			browser_move_to(browser, visit.time);
		browser_set_window(browser, visit.window);
		return true;
	}
	return false;
}

TwRange browser_window(const Browser *browser)
{
	return browser->navigation.is_zoomed ? browser->navigation.window : whole_range(browser);
}

void browser_set_window(Browser *browser, TwRange window)
{
	Navigation *navigation = &browser->navigation;
	const TwRange range = whole_range(browser);
	const TwDuration length = MAX(tw_time_between(window.begin, window.end), SHORTEST_WINDOW);
	navigation->is_zoomed = length < tw_time_between(range.begin, range.end);
	if (!navigation->is_zoomed)
		return;
	const TwTime begin = CLAMP(window.begin, range.begin, range.end - length);
	navigation->window = (TwRange){ begin, begin + length };
}

void browser_zoom_to(Browser *browser, TwRange range)
{
	/* What the user has picked out must not slide away. */
	browser->live.is_following = browser->live.is_window_pinned = false;
	const TwDuration margin =
		MAX(tw_time_between(range.begin, range.end) / ZOOM_MARGIN_SHARE, SHORTEST_WINDOW / 2);
	browser_set_window(browser,
	                   (TwRange){ tw_time_add(range.begin, -margin), tw_time_add(range.end, margin) });
}

static TwDuration scaled(TwDuration duration, double factor)
{
	const double limit = 0x1p63 - 1024;
	return llround(CLAMP((double)duration * factor, -limit, limit));
}

void browser_zoom(Browser *browser, double factor, TwTime pivot)
{
	const TwRange window = browser_window(browser);
	const TwDuration old_length = MAX(tw_time_between(window.begin, window.end), 1);
	const TwDuration length = MAX(scaled(old_length, factor), SHORTEST_WINDOW);
	browser->live.is_window_pinned = false;
	pivot = CLAMP(pivot, window.begin, window.end);
	const double share = (double)tw_time_between(window.begin, pivot) / (double)old_length;
	const TwTime begin = tw_time_add(pivot, -scaled(length, share));
	browser_set_window(browser, (TwRange){ begin, tw_time_add(begin, length) });
}

void browser_pan(Browser *browser, double fraction)
{
	const TwRange window = browser_window(browser);
	const TwDuration length = tw_time_between(window.begin, window.end);
	const TwTime begin = tw_time_add(window.begin, scaled(length, fraction));
	browser->live.is_following &= fraction > 0;
	if (browser->navigation.is_zoomed)
		browser_set_window(browser, (TwRange){ begin, tw_time_add(begin, length) });
}

bool browser_selection(const Browser *browser, TwRange *selection)
{
	*selection = browser->navigation.selection;
	return browser->navigation.has_selection;
}

void navigation_keep_selection_ends(Navigation *navigation, const Navigation *former)
{
	if (!navigation->has_selection || !former->selection_traces[0])
		return;
	navigation->is_selecting = former->is_selecting;
	navigation->selection_start = former->selection_start;
	navigation->selection_traces[0] = former->selection_traces[0];
	navigation->selection_traces[1] = former->selection_traces[1];
}

void browser_select(Browser *browser, TwTime from, TwTime to)
{
	browser->navigation.has_selection = true;
	browser->navigation.is_selection_fresh = true;
	browser->navigation.is_selecting = false;
	browser->navigation.selection_traces[0] = browser->navigation.selection_traces[1] = NULL;
	browser->navigation.selection = (TwRange){ MIN(from, to), MAX(from, to) };
}

bool browser_selection_is_fresh(const Browser *browser)
{
	return browser->navigation.is_selection_fresh;
}
