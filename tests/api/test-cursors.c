#include <stdio.h>

#include "tests/api/fixture.h"

/* A traceset of "lone" (101, 111) and of the traceset "pair": "a" (102, 112, 122) and "b" (103, 113). */
static TwTraceset *open_nested(void)
{
	const char *folder = test_folder();
	write_ticks(test_path(folder, "lone"), "lone", 101, 2);
	write_ticks(test_path(folder, "pair/a"), "a", 102, 3);
	write_ticks(test_path(folder, "pair/b"), "b", 103, 2);
	TwTraceset *const parts[] = { open_path(test_path(folder, "lone")),
		                          open_path(test_path(folder, "pair")) };
	return tw_traceset_join(parts, (const char *const[]){ "lone", "pair" }, 2);
}

Test(cursors, walk_a_traceset_an_inner_one_or_a_trace)
{
	g_autoptr(TwTraceset) traceset = open_nested();
	const TwMember *pair = tw_member_child(tw_traceset_root(traceset), 1);
	cr_assert(tw_traceset_set_member_offset(traceset, pair, 2, NULL));
	g_autoptr(TwCursor) whole = tw_cursor_new(traceset);
	g_autoptr(TwCursor) inner = tw_cursor_new_for_member(traceset, pair);
	g_autoptr(TwCursor) single =
		tw_cursor_new_for_member(traceset, tw_traceset_member(traceset, tw_traceset_trace(traceset, 2)));
	cr_expect_null(tw_cursor_event(single));
	cr_expect_str_eq(times_ahead(whole), "101 104 105 111 114 115 124 ");
	cr_expect_str_eq(times_ahead(inner), "104 105 114 115 124 ");
	cr_expect_str_eq(times_ahead(single), "105 115 ");
	cr_expect_eq(tw_cursor_next(single), TW_STEP_END);

	cr_assert_eq(tw_cursor_previous(single), TW_STEP_OK);
	cr_expect_str_eq(tw_event_host(tw_cursor_event(single)), "b");
	tw_cursor_seek_place(whole, tw_event_place(tw_cursor_event(single)));
	cr_expect_str_eq(times_ahead(whole), "115 124 ");
	tw_cursor_seek(inner, 106);
	g_autoptr(TwCursor) copy = tw_cursor_copy(inner);
	cr_expect_str_eq(times_ahead(inner), "114 115 124 ");
	cr_expect_str_eq(times_ahead(copy), "114 115 124 ");
}

Test(cursors, a_checked_seek_refuses_a_time_out_of_range)
{
	g_autoptr(TwTraceset) traceset = open_nested();
	g_autoptr(TwCursor) cursor =
		tw_cursor_new_for_member(traceset, tw_member_child(tw_traceset_root(traceset), 0));
	GError *error = NULL;
	cr_expect(tw_cursor_seek_checked(cursor, 101, NULL) && tw_cursor_seek_checked(cursor, 111, NULL));
	cr_expect_not(tw_cursor_seek_checked(cursor, 100, NULL));
	cr_expect_not(tw_cursor_seek_checked(cursor, 112, &error));
	expect_error(&error, TW_ERROR_RANGE, "from 0.000000101 to 0.000000111");
	cr_expect_str_eq(times_ahead(cursor), "111 ");
}

static void await_traces(TwTraceset *traceset, size_t count)
{
	const TwDeadline limit = g_get_monotonic_time() + G_TIME_SPAN_MINUTE;
	while (tw_traceset_trace_count(traceset) != count) {
		cr_assert_lt(g_get_monotonic_time(), limit);
		tw_traceset_wait(traceset, g_get_monotonic_time() + 10000, NULL);
	}
}

static void count_types(G_GNUC_UNUSED TwTraceset *traceset, G_GNUC_UNUSED const TwEventType *const *types,
                        size_t count, void *total)
{
	*(size_t *)total += count;
}

Test(cursors, keep_to_their_member_through_a_renewal)
{
	const char *folder = test_folder();
	const char *const paths[] = { test_path(folder, "lone"), test_path(folder, "pair"), NULL };
	write_ticks(paths[0], "lone", 101, 2);
	write_ticks(test_path(paths[1], "b"), "b", 102, 2);
	write_ticks(test_path(paths[1], "c"), "c", 103, 2);
	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_follow(options, true);
	g_autoptr(TwTraceset) traceset = tw_traceset_open_with(paths, options, NULL);
	const TwMember *pair = tw_member_child(tw_traceset_root(traceset), 1);
	g_autoptr(TwCursor) inner = tw_cursor_new_for_member(traceset, pair);
	g_autoptr(TwCursor) single = tw_cursor_new_for_member(traceset, tw_member_child(pair, 1));
	const TwDeadline limit = g_get_monotonic_time() + G_TIME_SPAN_MINUTE;
	while (tw_cursor_next(single) == TW_STEP_TRY_AGAIN && g_get_monotonic_time() < limit)
		tw_traceset_wait(traceset, g_get_monotonic_time() + 10000, NULL);
	cr_assert_eq(tw_event_sort_time(tw_cursor_event(single)), 103);
	size_t appeared = 0;
	g_autoptr(TwWatch) watch = tw_traceset_watch(traceset, &appeared);
	tw_watch_on_renewed(watch, count_types);

	write_ticks(test_path(folder, "hidden"), "a", 204, 2);
	cr_assert_eq(rename(test_path(folder, "hidden"), test_path(paths[1], "a")), 0);
	await_traces(traceset, 4);
	tw_traceset_stop(traceset);
	while (!(tw_traceset_wait(traceset, limit, NULL) & TW_NEWS_END))
		cr_assert_lt(g_get_monotonic_time(), limit);
	cr_expect_eq(appeared, 1);
	cr_expect_str_eq(times_ahead(single), "113 ");
	cr_expect_str_eq(times_ahead(inner), "102 103 112 113 204 214 ");
}
