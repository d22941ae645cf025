/* The states view. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/screens/screen.h"

#define IN_THE_STALL "08:35:25.7"

Test(states, the_stall_is_found_bookmarked_and_followed_to_its_end)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .go_to = IN_THE_STALL, .width = 160, .height = 45 });
	screen_run(screen, ":find-state threads/203/status<enter>");
	const char *line = screen_line_with(screen, "310.1 ms  08:35:25.536667042");
	cr_expect(line[0] == '>' && strstr(line, "blocked"), "%s", line);
	screen_run(screen, "Mstall<enter>");
	screen_expect(screen, "Marked threads/203/status = blocked");
	screen_run(screen, "x");
	screen_expect(screen, "selected 310.1 ms");
	screen_run(screen, ",");
	const TwTime begin = browser_time(screen_browser(screen));
	cr_expect_eq(begin % 1000000000, 536667042);
	screen_run(screen, ".");
	cr_expect_eq((browser_time(screen_browser(screen)) - begin) / 1000000, 310);
}

Test(states, a_search_typed_while_building_waits_and_folders_fold)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .go_to = IN_THE_STALL, .paused = true, .height = 45 });
	screen_run(screen, ":view states<enter>/WORKER-2<enter>");
	screen_expect(screen, "States matching WORKER-2");
	screen_expect(screen, "\"worker-2\"");
	screen_expect_no(screen, "▸ cpus");
	screen_run(screen, "<backspace>g");
	screen_expect(screen, "▸ cpus");
	screen_run(screen, "/threads/203/pid<enter>hh");
	screen_expect(screen, ">  ▸ 203");
	screen_run(screen, "/no such thing<enter>");
	screen_expect(screen, "No key, and no value at the cursor, matches");
}

Test(states, one_that_the_user_sets_is_there_after_a_restart)
{
	Screen *first = screen_open((ScreenOptions){ .go_to = IN_THE_STALL });
	screen_run(first, ":set-state test/phase slow disk<enter>");
	screen_free(first);
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_run(screen, ":view states<enter>");
	cr_expect(strstr(screen_line_with(screen, " phase"), "\"slow disk\""));
	screen_run(screen, "gj<delete><enter>");
	screen_expect(screen, "Unset test/phase");
	screen_expect_no(screen, "slow disk");
}

Test(states, threads_are_listed_only_while_they_exist)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .width = 160, .height = 120 });
	screen_run(screen, ":find-state threads/203/pid<enter><backspace>:maximise<enter>hh");
	screen_expect(screen, ">  ▸ 203");
	screen_expect_no(screen, "▸ 204");
	screen_run(screen, ":goto " IN_THE_STALL "<enter>jjkk");
	screen_expect(screen, "▸ 204");
	screen_run(screen, "j:goto 0%<enter>");
	screen_expect(screen, ">  ▸ 204");
	screen_expect_no(screen, "▸ 203");
}

Test(states, an_endless_interval_has_the_length_that_is_selected)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = "50%", .width = 160, .height = 45 });
	screen_run(screen, ":set-state load 5<enter>:view states<enter>x");
	screen_expect(screen, ">1.224 s");
	screen_expect(screen, "selected 1.224 s");
}
