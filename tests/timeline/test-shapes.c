/* Edges, labels, wake-ups, flame charts and graphs, on traces in which a column is exactly a millisecond. */
#include <criterion/criterion.h>

#include "tests/screens/screen.h"
#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"
#include "ui/theme.h"

#define MS INT64_C(1000000)
#define START (3600 * TW_SECOND)
#define FIRST_COLUMN 19
#define COLUMNS 61

static void switch_to(TestStream *cpu, TwDuration after, int previous, int state, int next)
{
	test_stream_event(cpu, START + after, "sched_switch",
	                  "prev_tid=%d prev_state=%d prev_comm=t%d next_tid=%d next_comm=t%d", previous, state,
	                  previous, next, next);
}

static Screen *open_maximised(const char *folder, bool ascii)
{
	Screen *screen = screen_open((ScreenOptions){ .path = folder, .ascii = ascii });
	screen_keys(screen, ":view timeline<enter>:maximise<enter>");
	return screen;
}

static Screen *open_kernel(void)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare_kernel(trace);
	test_trace_declare(trace, "power_cpu_frequency", "u32 state, u32 cpu_id");
	TestStream *cpu = test_trace_add_stream(trace, 0);
	test_stream_event(cpu, START, "power_cpu_frequency", "state=1000000 cpu_id=0");
	switch_to(cpu, 0, 0, 0, 7);
	switch_to(cpu, 4 * MS + MS / 4, 7, 1, 8);
	test_stream_event(cpu, START + 10 * MS + 10, "power_cpu_frequency", "state=4000000 cpu_id=0");
	test_stream_event(cpu, START + 10 * MS + 1010, "power_cpu_frequency", "state=1000000 cpu_id=0");
	test_stream_event(cpu, START + 20 * MS, "sched_waking", "tid=7 comm=t7");
	switch_to(cpu, 24 * MS, 8, 0, 7);
	switch_to(cpu, 50 * MS, 7, 1, 8);
	test_stream_event(cpu, START + COLUMNS * MS - 1, "irq_softirq_raise", "vec=1");
	test_trace_finish(trace);
	return open_maximised(folder, false);
}

/* In the row whose id, before the tracks, is `id`. */
static Cell cell_of(Screen *screen, const char *id, int column)
{
	g_autofree char *label = g_strdup_printf("   %s ", id);
	int y = screen_find(screen, "Timeline").y + 2;
	while (y < 23 && !strstr(screen_line(screen, y), label))
		y++;
	return screen_cell(screen, FIRST_COLUMN + column, y);
}

Test(shapes, an_edge_is_placed_within_its_cell)
{
	g_autoptr(Screen) screen = open_kernel();
	const Cell end = cell_of(screen, "7", 4);
	cr_expect_str_eq(end.text, "▎", "%s", screen_text(screen));
	cr_expect(end.role == ROLE_USER && !end.is_inverse);
	screen_expect(screen, "░ preempted ░");
}

Test(shapes, a_wake_up_joins_waker_and_woken)
{
	g_autoptr(Screen) screen = open_kernel();
	screen_keys(screen, ":find-row t7<enter>");
	const Cell from = cell_of(screen, "8", 20);
	const Cell to = cell_of(screen, "7", 20);
	cr_expect_str_eq(from.text, "●", "%s", screen_text(screen));
	cr_expect(strcmp(to.text, "▲") == 0 || strcmp(to.text, "▼") == 0);
	screen_expect(screen, "wakes");
}

Test(shapes, a_graph_keeps_a_spike_and_gives_its_scale)
{
	g_autoptr(Screen) screen = open_kernel();
	const int top = screen_find(screen, "4 GHz").y;
	cr_expect_eq(screen_cell(screen, FIRST_COLUMN + 10, top).role, ROLE_GRAPH_RANGE, "%s",
	             screen_text(screen));
	cr_expect_str_eq(screen_cell(screen, FIRST_COLUMN + 11, top).text, " ");
	cr_expect_eq(screen_find(screen, "1 GHz").y, top + 1);
	screen_expect(screen, "0 Hz");
}

static Screen *open_calls(bool ascii)
{
	static const struct {
		TwDuration after;
		const char *name;
	} events[] = {
		{ 0, "app:serve_begin" },
		{ 10 * MS, "app:parse_begin" },
		{ 30 * MS + MS / 2, "app:parse_end" },
		{ 30 * MS + MS / 2 + 9, "app:parse_begin" },
		{ 45 * MS, "app:parse_end" },
		{ 50 * MS + 1000, "app:parse_begin" },
		{ 50 * MS + 2000, "app:parse_end" },
		{ COLUMNS * MS - 1, "app:serve_end" },
	};
	const char *folder = test_folder();
	TestTrace *trace =
		test_trace_new(folder, &(TestTraceOptions){ .user_space = true, .context = "s32 vtid" });
	static const char *const names[] = { "app:serve_begin", "app:serve_end", "app:parse_begin",
		                                 "app:parse_end" };
	for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
		test_trace_declare(trace, names[i], "u32 size");
	TestStream *cpu = test_trace_add_stream(trace, 0);
	for (size_t i = 0; i < G_N_ELEMENTS(events); i++)
		test_stream_event(cpu, START + events[i].after, events[i].name, "context.vtid=7 size=%zu", i);
	test_trace_finish(trace);
	return open_maximised(folder, ascii);
}

Test(shapes, a_flame_chart_names_calls_parts_them_and_marks_brief_ones)
{
	g_autoptr(Screen) screen = open_calls(false);
	const Rect label = screen_find(screen, "parse  20.5 ms");
	cr_expect(screen_cell(screen, label.x, label.y).is_inverse);
	cr_expect_str_eq(screen_cell(screen, FIRST_COLUMN + 50, label.y).text, "─");

	/* The same function twice has one colour, so a gap must part the calls. */
	Theme theme;
	const char *shown;
	const Cell between = screen_cell(screen, FIRST_COLUMN + 30, label.y);
	cr_assert(theme_load(&theme, "dark", NULL));
	theme_cell(&theme, &between, true, &shown);
	cr_expect_str_eq(between.text, "▌");
	cr_expect_str_eq(shown, "▊");
}

Test(shapes, a_flame_chart_reads_in_ascii)
{
	g_autoptr(Screen) screen = open_calls(true);
	const int y = screen_find(screen, "parse  20.5 ms").y;
	cr_expect_str_eq(screen_cell(screen, FIRST_COLUMN + 30, y).text, "[");
	cr_expect(g_str_is_ascii(screen_text(screen)));
}
