/* Making rows of the current event and its neighbours: nothing here knows an event's number. */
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

/* `earlier` holds what comes before the cursor's event, the nearest first; `above` of those are rows. */
static void set_deltas(GArray *rows, const TwTraceset *traceset, const GPtrArray *earlier, guint above)
{
	TwTime previous = 0;
	const TwTrace *previous_trace = NULL;
	for (guint i = above; i < earlier->len && !previous_trace; i++) {
		if (!tw_event_notice(earlier->pdata[i]) && tw_event_time(earlier->pdata[i], &previous))
			previous_trace = tw_event_trace(earlier->pdata[i]);
	}
	for (guint i = 0; i < rows->len; i++) {
		EventRow *row = &g_array_index(rows, EventRow, i);
		const TwTrace *trace = tw_event_trace(row->event);
		TwTime time = 0;
		if (tw_event_notice(row->event) || !tw_event_time(row->event, &time))
			continue;
		row->has_delta = previous_trace != NULL;
		row->delta = tw_time_between(previous, time);
		if (previous_trace && previous_trace != trace)
			row->delta_uncertainty = tw_traceset_uncertainty_between(traceset, previous_trace, trace);
		previous = time;
		previous_trace = trace;
	}
}

static void add_row(GArray *rows, const TwEvent *event, GArray *old)
{
	const int known = event_rows_find(old, tw_event_place(event));
	const EventRow row = {
		.event = tw_event_copy(event),
		.fields = known < 0 ? NULL : g_steal_pointer(&g_array_index(old, EventRow, known).fields),
	};
	g_array_append_val(rows, row);
}

GArray *event_rows_load(const Browser *browser, int height, int *current, GArray *old)
{
	GArray *rows = g_array_new(FALSE, FALSE, sizeof(EventRow));
	g_array_set_clear_func(rows, clear_row);
	if (!browser_event(browser))
		return rows;
	bool ends_soon = false;
	g_autoptr(GPtrArray) later = browser_neighbours(browser, height - 1, &ends_soon);
	const int wanted = ends_soon ? MAX(*current, height - 1 - (int)later->len) : *current;
	g_autoptr(GPtrArray) earlier = browser_neighbours(browser, -(wanted + MOST_NOTICES_SKIPPED), NULL);
	*current = MIN(wanted, (int)earlier->len);
	for (int i = *current; i-- > 0;)
		add_row(rows, earlier->pdata[i], old);
	add_row(rows, browser_event(browser), old);
	for (guint i = 0; i < later->len && (int)rows->len < height; i++)
		add_row(rows, later->pdata[i], old);
	set_deltas(rows, browser_traceset(browser), earlier, (guint)*current);
	return rows;
}
