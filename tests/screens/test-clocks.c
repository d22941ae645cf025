/* Aligning clocks in the browser, and showing how well they agree. */
#include <criterion/criterion.h>

#include "tests/screens/hosts.h"
#include "tests/support/files.h"
#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"

static Screen *open_wide(const char *path)
{
	return screen_open((ScreenOptions){ .path = path, .width = 200, .height = 60 });
}

Test(clocks, a_nudge_follows_the_zoom_and_keeps_the_window)
{
	g_autoptr(Screen) screen = open_wide(write_two_hosts());
	Browser *browser = screen_browser(screen);
	screen_run(screen, "t1.0052<enter>>>");
	cr_expect_eq(screen_offset(screen, 1), 100 * MICROSECOND);
	cr_expect_eq(screen_offset(screen, 0), 0);
	cr_expect_eq(browser_time(browser), 1005300000);
	screen_keys(screen, "www");
	const TwRange window = browser_window(browser);
	screen_run(screen, "<lt>");
	screen_expect(screen, "Moved both/b earlier by 10 µs; the offset is 90us");
	cr_expect_eq(browser_window(browser).begin, window.begin);
	screen_run(screen, "I:nudge-later 1s<enter>");
	cr_expect_eq(screen_offset(screen, 0), TW_SECOND);
	screen_run(screen, "Gu");
	cr_expect(screen_offset(screen, 0) == TW_SECOND && screen_offset(screen, 1) == 0);
	screen_run(screen, "o3ms<enter>");
	cr_expect_eq(screen_offset(screen, 1), 3 * MILLISECOND);
	screen_run(screen, "U");
	cr_expect(screen_offset(screen, 0) == 0 && screen_offset(screen, 1) == 0);
}

Test(clocks, two_events_become_one_moment)
{
	g_autoptr(Screen) screen = open_wide(write_two_hosts());
	screen_run(screen, "&&");
	screen_expect_no(screen, "moment in");
	screen_run(screen, "&");
	screen_expect(screen, "moment in a");
	screen_run(screen, "jjj&");
	cr_expect_eq(screen_offset(screen, 1), -700 * MICROSECOND);
	cr_expect_eq(browser_time(screen_browser(screen)), TW_SECOND);
	screen_expect_no(screen, "moment in");
	screen_expect(screen, "00:00:01.000000000 ±3 µs");
	screen_expect(screen, "delta 0 ns ±4 µs");
	screen_expect(screen, "~0 ns");
}

Test(clocks, only_a_duration_between_two_traces_is_in_doubt)
{
	g_autoptr(Screen) screen = open_wide(write_two_hosts());
	screen_keys(screen, "vj");
	screen_expect(screen, "selecting 200 µs ±2 µs");
	screen_keys(screen, "jv");
	screen_expect(screen, "selected 500 µs   ");
}

Test(clocks, hosts_are_synced_with_one_key_and_stay_so)
{
	const char *path = test_shared("traces/public/synctraces");
	Screen *first = screen_open((ScreenOptions){ .path = path, .paused = true });
	screen_expect(first, "A aligns them by traffic");
	screen_expect(first, ".525090092  VM1 0 ");
	screen_run(first, "A");
	screen_expect(first, "Sync: aligned");
	screen_free(first);
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = path, .paused = true });
	screen_expect_no(screen, "A aligns them by traffic");
	cr_expect_neq(screen_offset(screen, 0), screen_offset(screen, 1));
}

#define BOOT (1700000000 * TW_SECOND)

/* A tick each second, for ten, of a clock that began at `zero`. */
static void write_ticks(const char *folder, TwTime zero)
{
	TestTrace *trace = test_trace_new(folder, &(TestTraceOptions){ .clock_offset = zero });
	test_trace_declare(trace, "tick", "");
	TestStream *stream = test_trace_add_stream(trace, 0);
	for (uint64_t second = 1; second <= 10; second++)
		test_stream_event(stream, second * TW_SECOND, "tick", "%s", "");
	test_trace_finish(trace);
	if (zero)
		describe_clock(folder, "uuid = \"0b5c9a52-7d5e-4b0e-9f0a-3c1d2e4f5a6b\";");
}

Test(clocks, each_doubt_is_told_and_mended_in_turn)
{
	const char *folder = test_folder();
	write_ticks(test_path(folder, "a"), BOOT);
	write_ticks(test_path(folder, "b"), BOOT + 4 * TW_SECOND);
	write_ticks(test_path(folder, "c"), 0);
	g_autoptr(Screen) screen = open_wide(folder);
	screen_expect(screen, "of the same boot; A gives them one offset");
	screen_run(screen, "A");
	cr_expect_eq(screen_offset(screen, 0) - screen_offset(screen, 1), 4 * TW_SECOND);
	screen_expect(screen, "from 1970; A aligns their starts");
	screen_run(screen, "A");
	cr_expect_eq(screen_offset(screen, 2), BOOT + screen_offset(screen, 0));
	screen_expect_no(screen, "; A ");
}

Test(clocks, a_selection_stays_on_the_events_of_two_traces)
{
	g_autoptr(Screen) screen = open_wide(write_two_hosts());
	screen_run(screen, "vjv:offset b 100us<enter>");
	screen_expect(screen, "selected 300 µs ±2 µs");
	screen_run(screen, ":offset b -250us<enter>");
	screen_expect(screen, "selected 50 µs ±2 µs");
	screen_run(screen, ":offset a 1ms<enter>");
	screen_expect(screen, "selected 1.05 ms ±2 µs");
}

Test(clocks, an_offset_is_told_with_the_total_and_outlasts_adding_a_trace)
{
	g_autoptr(Screen) screen = open_wide(write_two_hosts());
	screen_run(screen, ":offset both 1s<enter>:offset b 2ms<enter>");
	screen_expect(screen, "The offset of both/b is 2ms, which makes 1.002s in all for b");
	const char *other = test_path(test_folder(), "other");
	write_ticks(other, 0);
	g_autofree char *keys = g_strdup_printf(":add-trace %s<enter>:offset both 0<enter>", other);
	screen_run(screen, keys);
	cr_expect(screen_offset(screen, 0) == 0 && screen_offset(screen, 1) == 2 * MILLISECOND);
}

Test(clocks, a_tracesets_name_picks_its_log_too)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .paused = true });
	g_autofree char *keys =
		g_strdup_printf(":add-trace %s<enter>:offset demo 1s<enter>", test_path(test_demo(), "shop.log"));
	screen_keys(screen, keys);
	cr_expect_eq(screen_offset(screen, 2), TW_SECOND);
}

Test(clocks, alignments_come_back_beside_another_trace_and_with_a_removed_one)
{
	const char *folder = write_two_hosts();
	Screen *first = open_wide(test_path(folder, "b"));
	screen_run(first, ":offset b 5ms<enter>");
	screen_free(first);
	g_autoptr(Screen) screen = open_wide(folder);
	screen_expect(screen, "Offset restored: both/b is shifted by 5ms");
	g_autofree char *keys = g_strdup_printf(":offset b 7ms<enter>:remove-trace b<enter>:add-trace %s<enter>",
	                                        test_path(folder, "b"));
	screen_run(screen, keys);
	screen_expect(screen, "is shifted by 7ms");
	cr_expect(screen_offset(screen, 0) == 0 && screen_offset(screen, 1) == 7 * MILLISECOND);
}

Test(clocks, traffic_is_not_offered_where_none_was_recorded)
{
	g_autoptr(Screen) screen = open_wide(write_two_hosts());
	screen_expect(screen, "may disagree: & aligns them by two events");
}

Test(clocks, the_header_tells_of_a_drift_alone_and_rounds_a_long_offset)
{
	g_autoptr(Screen) screen = open_wide(write_two_hosts());
	const TwAlignment alignments[2] = { [1] = { .drift = TW_DRIFT_SCALE / 100000,
		                                        .by = TW_ALIGNED_BY_HAND } };
	cr_assert(browser_align(screen_browser(screen), alignments, NULL));
	screen_expect(screen, "drift b 10 ppm");
	screen_run(screen, ":offset b 90000.000000001s<enter>");
	screen_expect(screen, "offset b 1 d 1 h");
}

Test(clocks, a_traceset_named_like_its_trace_moves_with_its_log)
{
	const char *folder = test_path(write_two_hosts(), "a");
	test_write_text(test_path(folder, "app.log"), "1970-01-01T00:00:01Z one\n1970-01-01T00:00:02Z two\n");
	g_autofree char *add = g_strdup_printf(":add-trace %s<enter>", test_path(folder, "app.log"));
	g_autoptr(Screen) screen = open_wide(folder);
	screen_run(screen, add);
	screen_run(screen, "Igo3ms<enter>");
	cr_expect(screen_offset(screen, 0) == 3 * MILLISECOND && screen_offset(screen, 1) == 3 * MILLISECOND);
}

Test(clocks, several_restored_offsets_take_one_message)
{
	const char *folder = write_two_hosts();
	Screen *first = open_wide(folder);
	screen_run(first, ":offset both 1s<enter>");
	screen_free(first);
	g_autoptr(Screen) screen = open_wide(folder);
	screen_expect(screen, "Offsets restored for 2 traces");
}

Test(clocks, adding_a_folder_keeps_the_moment_and_the_doubt_and_mentions_its_log)
{
	g_autoptr(Screen) screen = open_wide(write_two_hosts());
	const char *other = test_path(test_folder(), "other");
	write_ticks(test_path(other, "ticks"), 0);
	test_write_text(test_path(other, "app.log"), "1970-01-01T00:00:01Z one\n1970-01-01T00:00:02Z two\n");
	g_autofree char *keys = g_strdup_printf("vjv&:add-trace %s<enter>", other);
	screen_run(screen, keys);
	screen_expect(screen, "selected 200 µs ±2 µs   moment in b");
	screen_expect(screen, "other/app.log opens it");
}
