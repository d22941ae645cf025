/* Finding rows and making sense of them: search, the margin, the ruler and the legend. */
#include <criterion/criterion.h>

#include "tests/screens/screen.h"
#include "tests/support/files.h"
#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"
#include "ui/browser.h"

#define START (3600 * TW_SECOND)
#define LONG_NAME "the_left_front_wheel_controller_has_ticked"

/* An event of `first` at `begin`, then one of `rest` at START and one `length` later. */
static const char *write_three(const char *first, TwTime begin, const char *rest, TwDuration length)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, &(TestTraceOptions){ .user_space = true });
	test_trace_declare(trace, first, "u32 n");
	test_trace_declare(trace, rest, "u32 n");
	TestStream *cpu = test_trace_add_stream(trace, 0);
	test_stream_event(cpu, begin, first, "n=0");
	test_stream_event(cpu, START, rest, "n=1");
	test_stream_event(cpu, START + length, rest, "n=2");
	test_trace_finish(trace);
	return folder;
}

/* 0x401000 calls 40 functions, of which only 0x402170 is neither long nor the briefest. */
static const char *write_calls(const char *folder)
{
	static const char entry[] = "lttng_ust_cyg_profile:func_entry";
	static const char leave[] = "lttng_ust_cyg_profile:func_exit";
	TestTrace *trace =
		test_trace_new(folder, &(TestTraceOptions){ .user_space = true, .context = "s32 vtid" });
	test_trace_declare(trace, entry, "u64 addr");
	test_trace_declare(trace, leave, "u64 addr");
	TestStream *cpu = test_trace_add_stream(trace, 0);
	test_stream_event(cpu, START, entry, "context.vtid=7 addr=%d", 0x401000);
	for (int i = 0; i < 40; i++) {
		const TwTime begin = START + (TwDuration)1000 * (i + 1);
		const TwDuration length = i == 23 ? 50 : i == 5 ? 1 : 900;
		test_stream_event(cpu, begin, entry, "context.vtid=7 addr=%d", 0x402000 + 16 * i);
		test_stream_event(cpu, begin + length, leave, "context.vtid=7 addr=%d", 0x402000 + 16 * i);
	}
	test_stream_event(cpu, START + 42000, leave, "context.vtid=7 addr=%d", 0x401000);
	test_trace_finish(trace);
	return folder;
}

Test(reading, a_found_row_is_the_thread_that_commands_mean)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = "50%", .width = 160, .height = 40 });
	screen_run(screen, "ologrotate<enter>B");
	screen_expect(screen, "threads/205/status");
}

Test(reading, rows_are_found_by_the_title_of_their_group)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .width = 160, .height = 40 });
	screen_run(screen, "oworkers<enter>");
	screen_expect(screen, "Timeline: workers · worker-0");
	screen_run(screen, "Oworkers<enter>");
	screen_expect(screen, " worker-3  ");
	screen_expect_no(screen, " acceptor   ");
}

Test(reading, a_brief_call_among_many_is_found_by_name)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_calls(test_folder()) });
	screen_run(screen, "o0x402170<enter>");
	screen_expect(screen, " in 0x402170 for 50 ns");
	cr_expect_eq(browser_time(screen_browser(screen)), START + 24000);
	screen_run(screen, "O0x402170<enter>");
	screen_expect_no(screen, "No row");
	screen_run(screen, ":row-filter 0x402171<enter>");
	screen_expect(screen, "No row");
}

Test(reading, bare_addresses_lead_to_symbols_and_no_call_has_its_callers_colour)
{
	const char *folder = test_folder();
	test_write_text(test_path(folder, "names.txt"), "0000000000401000 T main\n");
	g_autoptr(Screen) screen = screen_open(
		(ScreenOptions){ .path = write_calls(test_path(folder, "trace")), .width = 200, .height = 40 });
	screen_expect(screen, "try --symbols with names.txt");
	const int y = screen_find(screen, ">▾").y;
	for (int x = 40; x < 190; x++)
		cr_expect_neq(screen_cell(screen, x, y).role, screen_cell(screen, x, y + 1).role, "column %d", x);
}

Test(reading, the_rows_of_a_provider_that_is_asked_for_come_first)
{
	const char *path = test_path(test_folder(), "mine.yaml");
	test_write_text(path,
	                "version: 1\nrules:\n  - on: shop:state\n    set:\n      moods/all/mood: \"{state}\"\n"
	                "rows:\n  - states: moods/*/mood\n");
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .provider = path });
	screen_expect(screen, "Timeline: moods");
}

Test(reading, the_margin_fits_long_names_and_the_cursor_shows_a_mark_under_it)
{
	const char *path = write_three(LONG_NAME, START - TW_SECOND, "robot:stop", TW_SECOND);
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = path, .width = 160, .height = 40 });
	screen_expect(screen, LONG_NAME "  ╋");
	screen_resize(screen, 90, 40);
	cr_expect_eq(screen_find(screen, "╋").x, 30);
}

Test(reading, a_ruler_over_days_has_dates)
{
	const char *path = write_three("a:start", START - 1, "a:stop", TW_SECOND * 3600 * 72);
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = path, .width = 160, .height = 40 });
	screen_expect(screen, "▏01-02 00:00");
	screen_expect(screen, "▏01-03 12:00");
}

Test(reading, perf_opens_on_its_samples)
{
	const char *path = write_three("perf_mmap", 0, "cycles", TW_SECOND);
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = path });
	cr_expect_eq(browser_window(screen_browser(screen)).begin, START);
	screen_expect(screen, " 1 s across");
}

Test(reading, without_a_clock_nothing_is_a_time)
{
	const char *folder = test_folder();
	g_autoptr(TestBits) bits = test_bits_new(TEST_LITTLE_ENDIAN);
	for (uint64_t i = 0; i < 6; i++)
		test_bits_put(bits, i % 2, 8);
	test_write_raw_trace(folder,
	                     "/* CTF 1.8 */ typealias integer { size = 8; align = 8; } := u8;\n"
	                     "trace { major = 1; minor = 8; byte_order = le; };\n"
	                     "stream { event.header := struct { u8 id; }; };\n"
	                     "event { name = job_begin; id = 0; }; event { name = job_end; id = 1; };\n",
	                     bits);
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = folder, .width = 160, .height = 40 });
	screen_run(screen, "xB");
	screen_expect(screen, "order of events (no clock)");
	screen_expect(screen, " in job");
	screen_expect_no(screen, " ns");
	screen_expect_no(screen, "00:00");
}

Test(reading, pins_stay_in_a_low_pane_and_graphs_stay_apart)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_run(screen, "#bytes<enter>#ret<enter>#prio<enter>oworker-1<enter>Pologrotate<enter>");
	static const char *const shown[] = { "•▾bytes", "•▾ret", "•▾prio", "•worker-1", "> logrotate" };
	for (size_t i = 0; i < G_N_ELEMENTS(shown); i++)
		screen_expect(screen, shown[i]);
	const char *line = screen_line_with(screen, "•▾prio");
	cr_expect(strstr(line, "▆") && !strstr(line, "█"), "%s", line);
}

Test(reading, the_legend_explains_the_other_groups_in_sight)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .width = 200, .height = 40 });
	screen_run(screen, "oworkers<enter>");
	cr_expect(strstr(screen_line_with(screen, "█ PARSING"), "softirqs: "), "%s", screen_text(screen));
}
