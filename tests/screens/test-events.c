/* The list of events, the overview and the header. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/screens/screen.h"
#include "tests/support/files.h"
#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"

#define PLAIN_METADATA                                                                                       \
	"/* CTF 1.8 */ trace { major = 1; minor = 8; byte_order = le; };"                                        \
	"event { name = tick; fields := struct { integer { size = 8; } n; }; };"

Test(events, a_row_has_time_delta_trace_cpu_name_and_fields)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .width = 200, .height = 45, .go_to = "08:35:25.536667042" });
	screen_expect(screen,
	              ">08:35:25.536 667 042 +22.68 µs  kernel 0 worker-2  203 sched_switch               "
	              "prev_comm=\"worker-2\" prev_tid=203");
	screen_expect(screen,
	              "ust    0 worker-2  203 shop:state                 state=4 (COMMITTING) · vpid=198");
	screen_expect(screen, "demo   kernel · ust   2.449 s   39,154 events");
	cr_assert_eq(screen_cell(screen, 5, screen_find(screen, ">08:35:25").y).overlay, ROLE_CURRENT_ROW);
}

Test(events, paging_there_and_back_returns_to_the_same_screen)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = "08:35:25.536667042" });
	const char *before = screen_text(screen);
	screen_keys(screen, "<pgdn><pgdn><pgdn>");
	screen_expect_no(screen, "08:35:25.536667042");
	screen_keys(screen, "<pgup><pgup><pgup>");
	cr_assert_str_eq(screen_text(screen), before);
}

Test(events, the_ends_stop_the_cursor_and_the_list_stays_full)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_keys(screen, "Gj<pgdn>");
	cr_assert(g_str_has_prefix(screen_line(screen, -2), ">08:35:26.416522319"));
	screen_keys(screen, "gk<pgup>");
	cr_assert_eq(screen_find(screen, ">08:35:23.967613479").y, screen_find(screen, "─ Events").y + 1);
}

Test(events, scrolling_sideways_keeps_the_times_and_stops_at_the_end)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = "08:35:25.536667042" });
	screen_keys(screen, "|");
	const char *before = screen_text(screen);
	screen_expect_no(screen, "prev_state=");
	screen_keys(screen, "llll");
	cr_assert(strstr(screen_line_with(screen, ">08:35:25.536667042"), "prev_state="));
	screen_keys(screen, "llllllllllllllllllllllllllllllhhhhhhhhhhhh");
	cr_assert_str_eq(screen_text(screen), before);
}

Test(events, a_loss_is_a_row_a_mark_and_a_total)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare(trace, "tick", "u32 n");
	TestStream *stream = test_trace_add_stream(trace, 2);
	test_stream_event(stream, 1000, "tick", "n=1");
	test_stream_end_packet(stream, 500000);
	test_stream_set_discarded(stream, 312);
	test_stream_event(stream, 1000000, "tick", "n=2");
	test_trace_finish(trace);

	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = folder, .width = 120, .height = 30 });
	const Rect row = screen_find(screen, "── 312 events lost on cpu 2");
	cr_assert_eq(screen_cell(screen, row.x, row.y).role, ROLE_LOSS);
	cr_assert(strstr(screen_line(screen, 0), "312 lost"));
	cr_assert(strchr(screen_line(screen, 1), '!'));
	screen_keys(screen, "G");
	screen_expect(screen, "▾ notice");
}

Test(events, text_from_the_trace_is_escaped_and_aligned)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare(trace, "say", "string text");
	TestStream *stream = test_trace_add_stream(trace, 0);
	test_stream_event(stream, 1, "say", "text='\033]0;x\a\xff'");
	test_stream_event(stream, 2, "say", "text='日本e\u0301'");
	test_trace_finish(trace);

	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = folder, .width = 120, .height = 30 });
	screen_expect(screen, "text=\"\\x1b]0;x\\x07\\xff\"");
	cr_assert_str_eq(
		screen_cell(screen, screen_find(screen, "┬").x, screen_find(screen, "text=\"日本e\u0301\"").y).text,
		"│");
}

Test(events, a_trace_with_no_clock_is_browsable)
{
	const char *folder = test_folder();
	test_write_text(test_path(folder, "metadata"), PLAIN_METADATA);
	test_write_text(test_path(folder, "stream"), "\1\2\3");
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = folder });
	screen_expect(screen, "no clock");
	screen_run(screen, "L");
	screen_expect(screen, "No spans: the trace has no clock");
	screen_run(screen, "<esc>");
	screen_keys(screen, "jmtwo<enter>G");
	screen_expect(screen, "> tick n=3");
	screen_keys(screen, ":jump two<enter>");
	screen_expect(screen, "> tick n=2");
}

Test(events, an_empty_trace_says_so_and_takes_any_key)
{
	const char *folder = test_folder();
	test_write_text(test_path(folder, "metadata"), PLAIN_METADATA);
	test_write_text(test_path(folder, "stream"), "");
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = folder });
	screen_keys(screen, "jkGgwsadlhvvV[]t50%<enter>r<tab>jx<tab>jl<enter><tab>mx<enter>");
	screen_expect(screen, "No events were recorded");
	screen_expect(screen, "There are no events, and so no states.");
	screen_expect(screen, "nothing to mark");
}

Test(events, the_first_screen_needs_no_background_work)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .paused = true });
	screen_expect(screen, ">08:35:23.967613479");
	screen_expect(screen, "counting 0%");
	screen_finish_work(screen);
	screen_expect_no(screen, "counting");
}

Test(events, the_c_locale_gets_only_ascii)
{
	static const char *const steps[] = { "t50%<enter>wwvjjvmx<enter>", "b", "?", "q<esc><enter>r", ":" };
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .ascii = true, .width = 160, .height = 45 });
	for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
		screen_keys(screen, steps[i]);
		cr_assert(g_str_is_ascii(screen_text(screen)));
		screen_expect_no(screen, "\\u");
	}
}

Test(events, a_narrow_list_keeps_the_ends_of_names_and_losses_whole)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare(trace, "provider_with_a_very_long_name_indeed_entry", "u32 n");
	TestStream *stream = test_trace_add_stream(trace, 2);
	for (uint64_t i = 0; i < 200; i++) {
		test_stream_set_discarded(stream, i * 1000);
		test_stream_event(stream, i * 1000000, "provider_with_a_very_long_name_indeed_entry", "n=1");
		test_stream_end_packet(stream, i * 1000000 + 500);
	}
	test_trace_finish(trace);

	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = folder, .go_to = "50%" });
	screen_expect(screen, " 2 provider");
	screen_expect(screen, "indeed_entry");
	cr_assert_null(strstr(screen_line_with(screen, "events lost on cpu 2"), "… "));
	/* The losses are dense, and hide neither the density nor the cursor. */
	cr_assert(strstr(screen_line(screen, 1), "┃") && strchr(screen_line(screen, 1), '!'));
	cr_assert_null(strstr(screen_line(screen, 1), "!!"));
	cr_assert_eq(screen_cell(screen, 20, 1).role, ROLE_LOSS);
}

Test(events, without_a_clock_selections_and_bookmarks_are_told_in_events)
{
	const char *folder = test_folder();
	g_autoptr(TestBits) bits = test_bits_new(TEST_LITTLE_ENDIAN);
	test_bits_put(bits, 0x0504030201, 40);
	test_write_raw_trace(folder, PLAIN_METADATA, bits);
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = folder });
	screen_keys(screen, "jmhere<enter>vjjv");
	screen_expect(screen, "selected 3 events");
	screen_keys(screen, "b");
	screen_expect(screen, "event  at tick");
}
