/* Cells, the ruler, scrolling and the mouse, on a trace in which a column is exactly a millisecond. */
#include <criterion/criterion.h>

#include "tests/screens/screen.h"
#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"
#include "ui/browser.h"

#define MS INT64_C(1000000)
#define START (3600 * TW_SECOND)
#define FIRST_COLUMN 19
#define COLUMNS 61
#define SLEEPERS 40

static void switch_to(TestStream *cpu, TwDuration after, int previous, int state, int next)
{
	test_stream_event(cpu, START + after, "sched_switch",
	                  "prev_tid=%d prev_state=%d next_tid=%d next_comm='%s'", previous, state, next,
	                  next == 7 ? "main" : "\033[31m漢字");
}

static Screen *open_story(bool ascii)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare_kernel(trace);
	TestStream *cpu = test_trace_add_stream(trace, 0);
	switch_to(cpu, 0, 0, 0, 7);
	for (int i = 0; i < SLEEPERS; i++)
		test_stream_event(cpu, START, "lttng_statedump_process_state", "tid=%d name=sleeper status=5",
		                  100 + i);
	test_stream_event(cpu, START + 2 * MS + 5, "irq_handler_entry", "irq=1");
	test_stream_event(cpu, START + 2 * MS + 9, "irq_handler_exit", "irq=1");
	test_stream_event(cpu, START + 5 * MS, "syscall_entry_read", "fd=1");
	switch_to(cpu, 8 * MS, 7, 1, 0);
	test_stream_event(cpu, START + 25 * MS, "sched_waking", "tid=7");
	switch_to(cpu, 28 * MS, 0, 0, 7);
	test_stream_event(cpu, START + 28 * MS, "syscall_exit_read", "ret=0");
	switch_to(cpu, 30 * MS, 7, 1, 0);
	switch_to(cpu, 40 * MS + 1000, 0, 0, 7);
	switch_to(cpu, 40 * MS + 2000, 7, 1, 8);
	switch_to(cpu, 45 * MS, 8, 1, 7);
	test_stream_event(cpu, START + 50 * MS + 1000, "irq_softirq_raise", "vec=1");
	test_stream_set_discarded(cpu, 3);
	test_stream_end_packet(cpu, START + 55 * MS);
	switch_to(cpu, 55 * MS, 7, 16, 0);
	test_stream_event(cpu, START + COLUMNS * MS - 1, "irq_softirq_raise", "vec=1");
	test_trace_finish(trace);
	return screen_open((ScreenOptions){ .path = folder, .ascii = ascii });
}

Test(drawing, cells_show_the_dominant_state_and_mark_brief_ones)
{
	g_autoptr(Screen) screen = open_story(false);
	cr_expect_str_eq(screen_line_with(screen, ">main"),
	                 ">main            7 ┃█▇██▓▓▓····· read ······░░░██··········─····█████▏????");
	const int y = screen_find(screen, ">main").y;
	cr_expect_eq(screen_cell(screen, FIRST_COLUMN + 50, y).role, ROLE_USER);
	cr_expect_eq(screen_cell(screen, FIRST_COLUMN + 51, y).role, ROLE_UNKNOWN);
}

Test(drawing, ascii_tells_the_same_states_apart)
{
	g_autoptr(Screen) screen = open_story(true);
	cr_expect_str_eq(screen_line_with(screen, ">main"),
	                 ">main            7 |#%##===..... read ......---##..........o....#####?????");
	screen_expect(screen, "# user  = syscall  ! interrupted  - runnable  . blocked  ? unknown  o% mixed");
	cr_expect(g_str_is_ascii(screen_text(screen)));
}

Test(drawing, a_name_with_control_codes_and_wide_characters_keeps_its_columns)
{
	g_autoptr(Screen) screen = open_story(false);
	const Rect name = screen_find(screen, "\\x1b[31m漢字");
	cr_expect_str_eq(screen_cell(screen, FIRST_COLUMN - 2, name.y).text, "8");
	cr_expect_eq(screen_cell(screen, FIRST_COLUMN + 42, name.y).role, ROLE_USER);
}

Test(drawing, the_ruler_has_round_times_and_marks_losses)
{
	g_autoptr(Screen) screen = open_story(false);
	screen_keys(screen, ":view timeline<enter>:maximise<enter>");
	const Rect tick = screen_find(screen, "▏.020");
	cr_expect_eq(tick.x, FIRST_COLUMN + 20);
	cr_expect_eq(screen_cell(screen, FIRST_COLUMN + 52, tick.y + 1).role, ROLE_LOSS);
	cr_expect_neq(screen_cell(screen, FIRST_COLUMN + 58, tick.y + 1).role, ROLE_LOSS);
	browser_set_window(screen_browser(screen), (TwRange){ START + 5 * MS - 30, START + 5 * MS + 30 });
	cr_expect_eq(screen_find(screen, "▏.005 000 000").x, FIRST_COLUMN + 30);
	cr_expect_not_null(strstr(screen_line_with(screen, ">main"), "███▓▓▓"));
}

Test(drawing, keys_and_the_wheel_go_through_the_rows)
{
	g_autoptr(Screen) screen = open_story(false);
	screen_keys(screen, ":view timeline<enter><end>");
	screen_expect(screen, ">TIMER");
	screen_keys(screen, ":find-row 139<enter>");
	screen_expect(screen, ">sleeper       139");
	screen_keys(screen, "<up>");
	screen_expect(screen, ">sleeper       138");
	screen_keys(screen, "<home><down><pgdn>");
	screen_expect(screen, ">sleeper       106");
	screen_mouse(screen, MOUSE_WHEEL_DOWN, 30, screen_find(screen, ">sleeper").y);
	screen_expect(screen, ">sleeper       108");
	screen_keys(screen, "<pgup><pgup><down>");
	screen_expect(screen, ">main");
}

Test(drawing, the_mouse_picks_drags_and_zooms)
{
	g_autoptr(Screen) screen = open_story(false);
	const Browser *browser = screen_browser(screen);
	const int y = screen_find(screen, "sleeper       100").y;
	screen_mouse(screen, MOUSE_PRESS, FIRST_COLUMN + 30, y);
	screen_expect(screen, ">sleeper       100");
	cr_expect_eq(browser_time(browser), START + 30 * MS);
	screen_mouse(screen, MOUSE_DRAG, 0, y);
	screen_mouse(screen, MOUSE_RELEASE, 0, y);
	TwRange selection = { 0 };
	cr_assert(browser_selection(browser, &selection));
	cr_expect(selection.begin == START && selection.end == START + 30 * MS);
	screen_mouse(screen, MOUSE_WHEEL_UP, FIRST_COLUMN + 30, screen_find(screen, ">sleeper").y - 3);
	cr_expect_gt(browser_window(browser).begin, START + 9 * MS);
}
