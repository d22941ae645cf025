/* The browser on damaged copies of the demo, and on traces that lost packets. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/screens/screen.h"
#include "tests/support/files.h"
#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"
#include "ui/browser.h"

/* The demo's kernel packets are of this size, but for the last of a stream. */
enum {
	PACKET = 65536
};

static const char *copy_demo(void)
{
	const char *copy = test_path(test_folder(), "demo");
	test_copy(test_demo(), copy);
	return copy;
}

static void go_to_notice(Screen *screen, TwNoticeKind kind)
{
	g_autoptr(TwCursor) cursor = tw_cursor_new(browser_traceset(screen_browser(screen)));
	const TwNotice *notice = NULL;
	while (!notice || tw_notice_kind(notice) != kind) {
		cr_assert_eq(tw_cursor_next(cursor), TW_STEP_OK);
		notice = tw_event_notice(tw_cursor_event(cursor));
	}
	browser_move_to_event(screen_browser(screen), cursor);
}

static void expect_damage_shown(const char *path)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = path });
	go_to_notice(screen, TW_NOTICE_DAMAGE);
	const Rect row = screen_find(screen, "── damage in kchan_3: ");
	cr_expect_eq(screen_cell(screen, row.x, row.y).role, ROLE_DAMAGE);
	cr_expect(strstr(screen_line(screen, 0), "1 damaged place"));
	cr_expect(strstr(screen_line(screen, 1), "✗"), "the overview");
	cr_expect(strstr(screen_line(screen, 3), "✗"), "the timeline");
	cr_expect(strstr(screen_line(screen, 3), "▏08:35:25"), "the times beside the marks");
	cr_expect_null(strstr(screen_line(screen, 1), "✗✗"), "the density beside the marks");
	cr_expect(strstr(screen_line_with(screen, "│   file "), "kchan_3"));
	screen_expect(screen, "│   byte ");
	screen_expect(screen, "│   cause");
}

Test(damage, a_stream_cut_within_a_packet)
{
	const char *path = copy_demo();
	test_truncate(test_path(path, "kernel/kchan_3"), (uint64_t)3 * PACKET + 5000);
	expect_damage_shown(path);
}

Test(damage, a_garbled_packet_header)
{
	static const uint8_t garbage[64] = { 0xde, 0xad, 0xbe, 0xef };
	const char *path = copy_demo();
	test_patch(test_path(path, "kernel/kchan_3"), (uint64_t)2 * PACKET, garbage, sizeof garbage);
	expect_damage_shown(path);
}

Test(damage, a_tail_of_zeros)
{
	const char *path = copy_demo();
	const char *stream = test_path(path, "kernel/kchan_3");
	const uint64_t size = test_file_size(stream);
	test_truncate(stream, (uint64_t)3 * PACKET);
	test_truncate(stream, size);
	expect_damage_shown(path);
}

Test(damage, what_was_skipped_on_opening_is_told_and_kept_in_the_messages)
{
	const char *path = copy_demo();
	test_write_text(test_path(path, "broken/metadata"), "/* CTF 1.8 */ trace {");
	test_write_text(test_path(path, "kernel/README"), "Recorded on the staging machine.\n");
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = path, .width = 200, .height = 40 });
	screen_expect(screen, "39,154 events");
	screen_expect(screen, "Could not read ");
	screen_expect(screen, "README: not a stream");
	screen_expect(screen, "broken");
	screen_keys(screen, ":view messages<enter>");
	screen_expect(screen, "broken");
}

/* Ticks 0 to 599, with two events lost between each and the next. */
static const char *write_many_losses(void)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare(trace, "tick", "u32 n");
	TestStream *stream = test_trace_add_stream(trace, 1);
	for (uint64_t n = 0; n < 600; n++) {
		test_stream_set_discarded(stream, 2 * n);
		test_stream_event(stream, 1000 * n + 10, "tick", "n=%d", (int)n);
		test_stream_end_packet(stream, 1000 * n + 500);
	}
	test_trace_finish(trace);
	return folder;
}

Test(damage, losses_between_two_matches_are_one_row)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .path = write_many_losses(), .filter = "n in (100, 500)" });
	const Browser *browser = screen_browser(screen);
	const int first = screen_find(screen, ">00:00:00.000100010").y;
	cr_expect(strstr(screen_line(screen, first + 1), "800 events lost in 400 places"), "%s",
	          screen_text(screen));
	cr_expect(strstr(screen_line(screen, first + 2), " 00:00:00.000500010"));
	screen_run(screen, "jj");
	cr_expect_eq(browser_time(browser), 500010);
	screen_run(screen, "k");
	screen_expect(screen, ">── 800 events lost");
	screen_run(screen, "k");
	cr_expect_eq(browser_time(browser), 100010);
}

Test(damage, a_run_of_losses_is_whole_when_it_is_entered_midway)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_many_losses(), .go_to = "50%" });
	screen_run(screen, "kfn in (100, 500)<enter>");
	screen_expect(screen, "800 events lost in 400 places");
	screen_run(screen, "f<ctrl-u>n == 1000<enter>");
	screen_expect(screen, "1,198 events lost in 599 places");
}

Test(damage, lost_packets_are_a_loss_and_not_damage)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare(trace, "tick", "u32 n");
	TestStream *stream = test_trace_add_stream(trace, 1);
	test_stream_event(stream, 1000, "tick", "n=1");
	test_stream_end_packet(stream, 900000);
	test_stream_set_sequence_number(stream, 3);
	test_stream_event(stream, 1000000, "tick", "n=2");
	test_trace_finish(trace);

	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = folder });
	const Rect row = screen_find(screen, "── 2 packets lost on cpu 1");
	cr_expect_eq(screen_cell(screen, row.x, row.y).role, ROLE_LOSS);
	cr_expect(strchr(screen_line(screen, 1), '!'));
	screen_expect_no(screen, "✗");
}

Test(damage, a_notice_has_no_graph)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare(trace, "tick", "u32 n");
	TestStream *stream = test_trace_add_stream(trace, 1);
	test_stream_event(stream, 1000, "tick", "n=1");
	test_stream_end_packet(stream, 2000);
	test_stream_set_discarded(stream, 3);
	test_stream_event(stream, 3000, "tick", "n=2");
	test_trace_finish(trace);

	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = folder, .width = 120, .height = 40 });
	go_to_notice(screen, TW_NOTICE_LOST_EVENTS);
	const Rect cpu = screen_find(screen, "  cpu  ");
	screen_mouse(screen, MOUSE_PRESS, cpu.x + 2, cpu.y);
	screen_run(screen, "#");
	screen_expect(screen, "is no event, so its cpu has no graph");
}
