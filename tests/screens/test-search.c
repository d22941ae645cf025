/* Searching the list. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/screens/needles.h"

Test(search, goes_both_ways_and_wraps)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_needles("sharp") });
	screen_keys(screen, "n");
	screen_expect(screen, "nothing has been searched for; / searches");
	screen_run(screen, "/n in (5, 30000)<enter>");
	cr_expect_eq(screen_needle_number(screen), 5);
	screen_run(screen, "n");
	cr_expect_eq(screen_needle_number(screen), 30000);
	screen_expect_no(screen, "wrapped");
	screen_run(screen, "n");
	cr_expect_eq(screen_needle_number(screen), 5);
	screen_expect(screen, "wrapped round to the first");
	screen_run(screen, "N");
	cr_expect_eq(screen_needle_number(screen), 30000);
	screen_expect(screen, "wrapped round to the last");
	screen_run(screen, "\\needle<enter>nnN");
	cr_expect_eq(screen_needle_number(screen), 29800);
	screen_run(screen, "[");
	cr_expect_eq(screen_needle_number(screen), 29700);
	screen_run(screen, "/n == 29700<enter>");
	screen_expect(screen, "This is the only match");
	screen_run(screen, "/thimble<enter>");
	screen_expect(screen, "No event matches thimble");
	cr_expect_eq(screen_needle_number(screen), 29700);
}

Test(search, keeps_within_the_filter_as_that_changes)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .path = write_needles("sharp"), .filter = "hay" });
	screen_run(screen, "/n in (100, 101, 200, 201)<enter>");
	cr_expect_eq(screen_needle_number(screen), 101);
	screen_expect(screen, "search: 2 matches");
	screen_run(screen, ":filter<enter>n");
	cr_expect_eq(screen_needle_number(screen), 200);
	screen_expect(screen, "search: 4 matches");
}

Test(search, stays_when_an_offset_changes)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_needles("sharp") });
	screen_run(screen, "/n in (100, 200)<enter>");
	g_autofree char *keys =
		g_strdup_printf(":offset %s 1s<enter>",
	                    tw_trace_name(tw_traceset_trace(browser_traceset(screen_browser(screen)), 0)));
	screen_run(screen, keys);
	screen_expect(screen, ">00:00:01.000100000");
	screen_expect(screen, "search: 2 matches");
}

Test(search, highlights_rows_text_and_the_overview)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .path = write_needles("a Sharp one"), .width = 160, .height = 30 });
	screen_run(screen, "/Sharp<enter>j");
	const Rect row = screen_find(screen, "*00:00:00.000 100 000");
	const Rect text = screen_find(screen, "Sharp one");
	cr_expect_eq(text.y, row.y);
	cr_expect_eq(screen_cell(screen, 1, row.y).role, ROLE_MATCH);
	cr_expect_eq(screen_cell(screen, 1, row.y - 1).role, ROLE_TIME);
	cr_expect_eq(screen_cell(screen, text.x - 1, row.y).role, ROLE_STRING);
	cr_expect_eq(screen_cell(screen, text.x, row.y).role, ROLE_MATCH);
	cr_expect_eq(screen_cell(screen, text.x + 4, row.y).role, ROLE_MATCH);
	cr_expect_eq(screen_cell(screen, text.x + 5, row.y).role, ROLE_STRING);

	screen_run(screen, "/n == 10100<enter>g");
	cr_expect_eq(screen_find(screen, "◆").x, 40);
	screen_run(screen, "<esc>");
	screen_expect_no(screen, "◆");
	screen_run(screen, "n");
	cr_expect_eq(screen_needle_number(screen), 10100);
}

Test(search, shows_progress_and_escape_stops_it)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .paused = true });
	const TwTime start = browser_time(screen_browser(screen));
	screen_keys(screen, "/state(\"threads/203/status\") == \"blocked\"<enter>");
	screen_expect(screen, "0%  Esc cancels");
	screen_run(screen, "<esc>");
	cr_expect_eq(browser_time(screen_browser(screen)), start);
	screen_run(screen, "n");
	cr_expect_gt(browser_time(screen_browser(screen)), start);
}
