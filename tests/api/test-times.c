#include "tests/api/fixture.h"

Test(times, ranges_may_be_infinite_or_empty)
{
	const TwRange early = { TW_TIME_MIN, 10 };
	const TwRange late = { 10, TW_TIME_MAX };
	const TwRange none = tw_range_intersect(early, (TwRange){ 20, 30 });
	cr_expect(tw_range_is_empty(none) && !tw_range_is_empty(tw_range_intersect(early, late)));
	cr_expect(tw_range_overlaps(early, late) && !tw_range_overlaps(none, tw_range_all()));
	cr_expect(tw_range_contains(early, 10) && tw_range_contains(late, 10) && !tw_range_contains(late, 9));
	cr_expect(tw_range_cover(early, late).begin == TW_TIME_MIN &&
	          tw_range_cover(early, late).end == TW_TIME_MAX);
	cr_expect_eq(tw_range_cover(none, (TwRange){ 50, 60 }).begin, 50);
	cr_expect_eq(tw_range_cover((TwRange){ 1, 2 }, none).end, 2);
	cr_expect_eq(tw_range_duration((TwRange){ -5, 5 }), 10);
	cr_expect_eq(tw_range_duration(none), 0);
	cr_expect_eq(tw_range_duration(late), INT64_MAX);
}

Test(times, arithmetic_is_exported_and_keeps_clear_of_infinity)
{
	TwTime (*volatile add)(TwTime, TwDuration) = tw_time_add;
	TwDuration (*volatile between)(TwTime, TwTime) = tw_time_between;
	cr_expect_eq(add(TW_TIME_MAX, -1), TW_TIME_MAX);
	cr_expect(tw_time_is_finite(add(1, INT64_MAX)) && !tw_time_is_finite(TW_TIME_MIN));
	cr_expect_eq(between(7, 3), -4);
}

Test(times, a_moment_has_the_uncertainty_of_its_alignment)
{
	const char *folder = test_folder();
	write_ticks(folder, "a", 100, 2);
	g_autoptr(TwTraceset) traceset = open_path(folder);
	const TwAlignment alignment = { .offset = 1000, .uncertainty = 5, .by = TW_ALIGNED_BY_HAND };
	cr_assert(tw_traceset_set_alignment(traceset, tw_traceset_trace(traceset, 0), alignment, NULL));
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	tw_cursor_next(cursor);
	TwMoment moment = { 0, 0 };
	cr_assert(tw_event_moment(tw_cursor_event(cursor), traceset, &moment));
	cr_expect(moment.time == 1100 && moment.uncertainty == 5);
	cr_expect(tw_moment_range(moment).begin == 1095 && tw_moment_range(moment).end == 1105);
	cr_expect_eq(tw_moment_compare(moment, (TwMoment){ 1110, 5 }), 0);
	cr_expect_lt(tw_moment_compare(moment, (TwMoment){ 1111, 5 }), 0);
	cr_expect_gt(tw_moment_compare(moment, (TwMoment){ 1094, 0 }), 0);
}

Test(times, what_is_written_is_read_back)
{
	const TwTime time = INT64_C(1772373727151204117);
	test_set_timezone("CET-1");
	expect_text(tw_time_to_string(time, TW_TIME_DATE, TW_ZONE_UTC), "2026-03-01 14:02:07.151204117");
	expect_text(tw_time_to_string(time, TW_TIME_OF_DAY, TW_ZONE_LOCAL), "15:02:07.151204117");
	const TwTime times[] = { time, -1500, 0, TW_TIME_MIN, TW_TIME_MAX };
	for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
		for (TwTimeStyle style = TW_TIME_DATE; style <= TW_TIME_SECONDS; style++) {
			g_autofree char *text = tw_time_to_string(times[i], style, TW_ZONE_LOCAL);
			TwTime read = 1;
			cr_expect(tw_time_from_string(text, NULL, TW_ZONE_LOCAL, NULL, &read, NULL), "%s", text);
			cr_expect_eq(read, times[i], "%s", text);
		}

	expect_text(tw_duration_to_string(-1500001), "-1.500001ms");
	expect_text(tw_duration_describe(317912345), "317.9 ms");
	TwDuration duration = 0;
	cr_expect(tw_duration_from_string("-1.500001ms", &duration, NULL) && duration == -1500001);
	GError *error = NULL;
	cr_expect_not(tw_duration_from_string("soon", &duration, &error));
	expect_error(&error, TW_ERROR_USAGE, "soon");
}

Test(times, may_go_by_a_traceset_in_text_and_in_filters)
{
	const char *folder = test_folder();
	write_ticks(folder, "a", 100, 11);
	g_autoptr(TwTraceset) traceset = open_path(folder);
	TwTime time = 0;
	GError *error = NULL;
	cr_expect(tw_time_from_string("50%", traceset, TW_ZONE_UTC, NULL, &time, NULL) && time == 150);
	cr_expect(tw_time_from_string("-10ns", traceset, TW_ZONE_UTC, NULL, &time, NULL) && time == 190);
	cr_expect(tw_time_from_string("-10ns", NULL, TW_ZONE_UTC, &(TwTime){ 50 }, &time, NULL) && time == 40);
	cr_expect_not(tw_time_from_string("50%", NULL, TW_ZONE_UTC, NULL, &time, &error));
	expect_error(&error, TW_ERROR_USAGE, "50%");
	cr_expect_not(tw_time_from_string("@stall", traceset, TW_ZONE_UTC, NULL, &time, &error));
	expect_error(&error, TW_ERROR_USAGE, "stall");

	g_autoptr(TwQuery) query = tw_query_new(traceset, NULL, "time > 50%", &error);
	cr_assert(query, "%s", error ? error->message : "");
	g_autoptr(TwSearch) search = tw_search_new(query, TW_SEARCH_EVENTS_ONLY);
	cr_assert_eq(tw_search_next(search, TW_NO_DEADLINE), TW_SEARCH_FOUND);
	cr_expect_eq(tw_event_sort_time(tw_search_event(search)), 160);
}
