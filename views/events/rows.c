/* Finding the neighbours of the current event by stepping a cursor: nothing here knows an event's number. */
#include "views/events/rows.h"

enum {
	MOST_NOTICES_SKIPPED = 16
};

static void clear_row(gpointer data)
{
	EventRow *row = data;
	tw_event_free(row->event);
	phrase_free(row->fields);
}

int event_rows_find(const GArray *rows, TwPlace place)
{
	for (guint i = 0; rows && i < rows->len; i++) {
		if (tw_place_compare(tw_event_place(g_array_index(rows, EventRow, i).event), place) == 0)
			return (int)i;
	}
	return -1;
}

static EventRow make_row(const TwEvent *event, GArray *old)
{
	const int known = event_rows_find(old, tw_event_place(event));
	return (EventRow){ .event = tw_event_copy(event),
		               .fields =
		                   known < 0 ? NULL : g_steal_pointer(&g_array_index(old, EventRow, known).fields) };
}

/* `cursor` is on the first row, or before all events. */
static void set_deltas(GArray *rows, TwCursor *cursor)
{
	TwTime previous = 0;
	bool has_previous = false;
	for (int i = 0; i < MOST_NOTICES_SKIPPED && !has_previous && tw_cursor_previous(cursor) == TW_STEP_OK;
	     i++)
		has_previous =
			!tw_event_notice(tw_cursor_event(cursor)) && tw_event_time(tw_cursor_event(cursor), &previous);
	for (guint i = 0; i < rows->len; i++) {
		EventRow *row = &g_array_index(rows, EventRow, i);
		TwTime time = 0;
		if (tw_event_notice(row->event) || !tw_event_time(row->event, &time))
			continue;
		row->has_delta = has_previous;
		row->delta = tw_time_between(previous, time);
		previous = time;
		has_previous = true;
	}
}

GArray *event_rows_load(const Browser *browser, int height, int *current, GArray *old)
{
	GArray *rows = g_array_new(FALSE, FALSE, sizeof(EventRow));
	g_array_set_clear_func(rows, clear_row);
	if (!browser_event(browser))
		return rows;
	g_autoptr(TwCursor) earlier = tw_cursor_copy(browser_cursor(browser));
	g_autoptr(TwCursor) later = tw_cursor_copy(browser_cursor(browser));
	EventRow row = make_row(browser_event(browser), old);
	g_array_append_val(rows, row);
	int above = 0;
	bool has_earlier = true;
	bool has_later = true;
	while ((int)rows->len < height && (has_earlier || has_later)) {
		if (has_earlier && (above < *current || !has_later)) {
			has_earlier = tw_cursor_previous(earlier) == TW_STEP_OK;
			if (!has_earlier)
				continue;
			row = make_row(tw_cursor_event(earlier), old);
			g_array_prepend_val(rows, row);
			above++;
		} else if (tw_cursor_next(later) == TW_STEP_OK) {
			row = make_row(tw_cursor_event(later), old);
			g_array_append_val(rows, row);
		} else {
			has_later = false;
		}
	}
	set_deltas(rows, earlier);
	*current = above;
	return rows;
}
