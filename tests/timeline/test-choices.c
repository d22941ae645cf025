/* Pins, folds, orders, the row filter and the user's graphs, on the demo. */
#include <criterion/criterion.h>

#include "tests/screens/screen.h"
#include "ui/browser.h"

#define BYTES "bytes ; shop:request_end"

static Screen *open_demo(void)
{
	Screen *screen = screen_open((ScreenOptions){ .width = 160, .height = 40 });
	screen_keys(screen, ":view timeline<enter>");
	return screen;
}

static void expect_above(Screen *screen, const char *upper, const char *lower)
{
	cr_expect_lt(screen_find(screen, upper).y, screen_find(screen, lower).y, "%s", screen_text(screen));
}

Test(choices, a_process_folds_from_any_of_its_threads_and_sums_them_up)
{
	g_autoptr(Screen) screen = open_demo();
	screen_keys(screen, "oworker-2<enter>e");
	screen_expect(screen, ">▸shop");
	screen_expect_no(screen, "  logrotate  ");
	screen_keys(screen, ":goto 08:35:25.7<enter>.");
	cr_expect_lt(browser_time(screen_browser(screen)), 1798187725710000000, "any thread's change counts");
	cr_expect_gt(browser_time(screen_browser(screen)), 1798187725700000000);
	screen_keys(screen, "<enter>");
	screen_expect(screen, ">▾shop");
	screen_keys(screen, "E");
	screen_expect(screen, ">▸shop");
	screen_keys(screen, "ologrotate<enter>");
	screen_expect(screen, "> logrotate");
}

Test(choices, a_group_folds_by_key_or_by_a_click_on_its_mark)
{
	g_autoptr(Screen) screen = open_demo();
	screen_keys(screen, "ge");
	screen_expect(screen, ">▸threads");
	screen_expect(screen, " CPU 3 ");
	const Rect mark = screen_find(screen, "▾CPUs");
	screen_mouse(screen, MOUSE_PRESS, mark.x, mark.y);
	screen_expect(screen, ">▸CPUs");
	screen_expect_no(screen, " CPU 3 ");
	screen_keys(screen, "P");
	screen_expect(screen, "heading cannot be pinned");
}

Test(choices, a_pinned_row_stays_while_the_rest_scroll)
{
	g_autoptr(Screen) screen = open_demo();
	screen_keys(screen, "ologrotate<enter>Pc");
	screen_expect(screen, ">CPU 0");
	expect_above(screen, "•logrotate", "▾CPUs");
	screen_keys(screen, "g");
	screen_expect(screen, ">logrotate");
	screen_keys(screen, "P");
	screen_expect(screen, "> logrotate");
	screen_expect_no(screen, "•");
}

Test(choices, rows_are_filtered_and_sorted)
{
	g_autoptr(Screen) screen = open_demo();
	screen_keys(screen, "Oshop<enter>");
	screen_expect(screen, "  acceptor");
	screen_expect_no(screen, " rcu_preempt  ");
	screen_keys(screen, ":order-rows name<enter>");
	screen_expect(screen, "threads \"shop\" by name");
	expect_above(screen, ">acceptor  ", " logrotate  ");
	expect_above(screen, " logrotate  ", " worker-0    ");
	screen_keys(screen, "R");
	screen_expect(screen, ">shop  ");
	expect_above(screen, " logrotate  ", " acceptor  ");
	screen_keys(screen, ":row-filter worker-<enter>:order-rows window<enter>");
	browser_set_window(screen_browser(screen), (TwRange){ 1798187725600000000, 1798187725800000000 });
	expect_above(screen, "worker-3    ", "worker-2    ");
	screen_keys(screen, ":row-filter nobody<enter>");
	screen_expect(screen, "No row in this window is called \"nobody\". O changes that.");
	screen_keys(screen, ":order-rows size<enter>");
	screen_expect(screen, "nknown order 'size'");
}

Test(choices, a_field_becomes_a_graph_that_commands_work_on)
{
	g_autoptr(Screen) screen = open_demo();
	screen_run(screen, ":goto 08:35:25.703518174<enter>#" BYTES "<enter>");
	screen_expect(screen, "graph · " BYTES " = 920 for ");
	screen_keys(screen, ".,x");
	TwRange selection = { 0 };
	cr_assert(browser_selection(screen_browser(screen), &selection));
	cr_expect_eq(selection.begin, 1798187725703518174);
	screen_keys(screen, "j");
	screen_expect(screen, ">▾threads");
	screen_run(screen, "k:offset ust 1ms<enter>");
	screen_text(screen);
	screen_finish_work(screen);
	screen_expect(screen, "graph · " BYTES " = ");
	screen_keys(screen, "P");
	screen_expect_no(screen, "▾bytes");
}

Test(choices, the_fields_view_makes_graphs_of_numbers_only)
{
	g_autoptr(Screen) screen = open_demo();
	screen_run(screen, ":goto 08:35:25.846732505<enter>:view fields<enter>j#");
	screen_expect(screen, "comm is no number");
	screen_run(screen, "jj#");
	screen_expect(screen, "prio ; sched_waking = 20");
	screen_run(screen, "#");
	screen_expect_no(screen, "prio ; sched_waking");
}

Test(choices, a_graph_that_cannot_be_drawn_says_why)
{
	g_autoptr(Screen) screen = open_demo();
	screen_run(screen, "#next_comm<enter>");
	screen_expect(screen, "No event has a number for next_comm");
	screen_run(screen, "#bytez<enter>");
	screen_expect(screen, "'bytes'");
	screen_run(screen, "<esc>#bytes ; ; 1<enter>");
	screen_expect(screen, "a field, and perhaps");
}

Test(choices, are_there_after_a_restart)
{
	Screen *first = open_demo();
	screen_keys(first, "ologrotate<enter>Pe#" BYTES "<enter>i");
	screen_free(first);
	g_autoptr(Screen) screen = open_demo();
	screen_finish_work(screen);
	expect_above(screen, ">▾bytes", "•logrotate");
	screen_expect(screen, " ▸shop");
	screen_keys(screen, "j");
	screen_expect(screen, "Timeline: active threads");
}
