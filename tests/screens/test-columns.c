/* The thread's column, the user's own, and what the fields do with a value. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/screens/needles.h"

#define STALL "08:35:25.536644360"

/* Moves down the fields to the row that starts with `name`. */
static void pick_field(Screen *screen, const char *name)
{
	g_autofree char *row = g_strconcat("│   ", name, " ", NULL);
	screen_keys(screen, ":view fields<enter>g");
	const Rect found = screen_find(screen, row);
	for (int steps = 0; screen_cell(screen, found.x + 1, found.y).overlay != ROLE_CURRENT_ROW; steps++) {
		cr_assert_lt(steps, found.y);
		screen_keys(screen, "j");
	}
}

Test(columns, the_thread_shows_at_any_width)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = STALL });
	cr_expect(strstr(screen_line_with(screen, ">" STALL), "syscall_entry_futex  worker-2"), "%s",
	          screen_text(screen));
	screen_resize(screen, 160, 60);
	cr_expect(
		g_regex_match_simple(" worker-2 +203 syscall_entry_futex", screen_line_with(screen, ">08:35"), 0, 0));
	screen_expect(screen, "│   comm  worker-2");
	screen_expect(screen, "│   tid   203");
	screen_expect(screen, "│   pid   198");
}

Test(columns, come_and_go)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .filter = "id == 184", .width = 100, .height = 30 });
	screen_run(screen, "Cmethod<enter>Cpath<enter>");
	screen_expect(screen, "Events with method, path");
	cr_expect(strstr(screen_line_with(screen, ">08:35"), "(POST) \"/checkout\""), "%s", screen_text(screen));
	screen_run(screen, "Cmethod<enter>");
	screen_expect(screen, "Events with path ");
	screen_run(screen, "Cmethd<enter>");
	cr_expect_str_eq(screen_line(screen, -1), ":column methd");
	screen_expect(screen, "method");
}

Test(columns, a_value_filters_excludes_finds_and_becomes_one)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .path = write_needles("a*\"b"), .width = 120, .height = 40 });
	Browser *browser = screen_browser(screen);
	screen_run(screen, "<enter>=");
	screen_expect(screen, "move to one first");
	pick_field(screen, "text");
	screen_run(screen, "**");
	cr_expect_eq(screen_needle_number(screen), 200);
	screen_run(screen, "c");
	screen_expect(screen, "Events with text");
	screen_run(screen, "c=");
	screen_expect_no(screen, "Events with");
	screen_expect(screen, "400 matches");
	pick_field(screen, "n");
	screen_run(screen, "!");
	screen_expect(screen, "399 matches");
	cr_expect_eq(screen_needle_number(screen), 300);

	screen_run(screen, ":filter<enter>");
	pick_field(screen, "name");
	screen_run(screen, "!");
	screen_expect(screen, "39,600 matches");
	screen_run(screen, ":filter<enter>");
	pick_field(screen, "tid");
	screen_run(screen, "=");
	cr_expect_str_eq(browser_filter_text(browser), "tid == 8");
}
