#include "tests/ftrace/walk.h"

#include <criterion/criterion.h>

#include "tracewalk/cursor.h"

void expect_same_both_ways(const char *path, size_t events)
{
	const char *const paths[] = { path, NULL };
	g_autoptr(TwTraceset) first = tw_traceset_open(paths, NULL);
	cr_assert(first);
	g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(TwPlace));
	g_autoptr(TwCursor) forward = tw_cursor_new(first);
	size_t met = 0;
	while (tw_cursor_next(forward) == TW_STEP_OK) {
		const TwPlace place = tw_event_place(tw_cursor_event(forward));
		g_array_append_val(places, place);
		met += tw_event_type(tw_cursor_event(forward)) != NULL;
	}
	cr_expect_eq(met, events, "met %zu", met);

	/* Opened afresh, so that nothing is known from the walk. */
	g_autoptr(TwTraceset) second = tw_traceset_open(paths, NULL);
	g_autoptr(TwCursor) cursor = tw_cursor_new(second);
	const TwPlace *all = &g_array_index(places, TwPlace, 0);
	for (guint i = places->len / 2, tries = 0; tries < 20; i = (i + 7919) % places->len, tries++) {
		while (i > 0 && all[i - 1].time == all[i].time)
			i--;
		tw_cursor_seek(cursor, all[i].time);
		cr_assert_eq(tw_cursor_next(cursor), TW_STEP_OK);
		cr_expect_eq(tw_place_compare(tw_event_place(tw_cursor_event(cursor)), all[i]), 0, "seeking %u", i);
	}
	tw_cursor_seek(cursor, TW_TIME_MAX);
	guint left = places->len;
	while (tw_cursor_previous(cursor) == TW_STEP_OK && left > 0 &&
	       tw_place_compare(tw_event_place(tw_cursor_event(cursor)), all[left - 1]) == 0)
		left--;
	cr_expect_eq(left, 0, "going back differs at %u", left);
}
