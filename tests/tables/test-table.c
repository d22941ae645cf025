/* What all tables do: sorting, the mouse, any size, and letting go of results. */
#include "tests/tables/asking.h"

Test(table, keys_sort_by_any_column)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_jobs(12, "a") });
	screen_run(screen, "L<enter>");
	screen_expect(screen, "duration▾");
	expect_current_row(screen, "12 ns 11");
	screen_run(screen, "r");
	expect_current_row(screen, "1 ns 0");
	screen_run(screen, "sr");
	screen_expect(screen, "id▾");
	/* By value: as text, 9 would be the greatest. */
	expect_current_row(screen, "12 ns 11");
	screen_run(screen, ":sort BEGIN<enter>");
	expect_current_row(screen, "1 ns 0");
	screen_run(screen, ":sort durtion<enter>");
	screen_expect(screen, "duration");
	screen_expect(screen, "unknown column");
	screen_run(screen, "q:sort<enter>");
	screen_expect(screen, "there is no table to sort");
}

static void click(Screen *screen, const char *text)
{
	const Rect at = screen_find(screen, text);
	screen_mouse(screen, MOUSE_PRESS, at.x, at.y);
	screen_mouse(screen, MOUSE_RELEASE, at.x, at.y);
}

Test(table, the_mouse_sorts_picks_and_opens)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_jobs(12, "a") });
	screen_run(screen, "L<enter>");
	click(screen, "duration");
	expect_current_row(screen, "1 ns 0");
	click(screen, "12 spans");
	expect_current_row(screen, "1 ns 0");
	click(screen, " 3 ns");
	expect_current_row(screen, "3 ns 2");
	const Rect row = screen_find(screen, " 3 ns");
	screen_mouse(screen, MOUSE_DOUBLE_CLICK, row.x, row.y);
	cr_assert_eq(browser_time(screen_browser(screen)), 1005);
	screen_mouse(screen, MOUSE_WHEEL_DOWN, row.x, row.y);
	expect_current_row(screen, "6 ns 5");
}

Test(table, every_table_survives_any_size)
{
	static const char *const questions[] = { "T", "Sb", "L", "<enter>", "y" };
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	for (size_t i = 0; i < G_N_ELEMENTS(questions); i++) {
		screen_run(screen, questions[i]);
		g_autofree char *before = g_strdup(screen_line_with(screen, "1 of "));
		for (int size = 1; size < 40; size += 1 + size / 8) {
			screen_resize(screen, size * 3 - 2, size);
			screen_keys(screen, "G<pgup>g");
			screen_text(screen);
		}
		screen_resize(screen, 80, 24);
		screen_expect(screen, before);
	}
}

Test(table, results_go_when_offsets_change)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_run(screen, "SL<enter>yL:offset ust 1ms<enter>");
	screen_expect(screen, "Enter finds what took longest");
	screen_run(screen, "<enter><enter><enter>");
	cr_assert_eq(browser_time(screen_browser(screen)), 1798187725530407055);
}

Test(table, each_has_its_command_line)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .width = 300, .height = 40 });
	screen_run(screen, ":stats cpu<enter>p");
	screen_expect(screen, "--by cpu");
	screen_run(screen, "L<enter>p");
	screen_expect(screen, "--spans shop:request");
	screen_run(screen, "yp");
	screen_expect(screen, "--thread 203 --begin 1798187725.529407055 --end 1798187725.847314837");
	screen_run(screen, ":pair id == 1 ; id == 2 ; cpu<enter>p");
	screen_expect(screen, "--from 'id == 1' --to 'id == 2' --key cpu");
	screen_run(screen, "Tp");
	screen_expect(screen, "tracewalk types");
}
