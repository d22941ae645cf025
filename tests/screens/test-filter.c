/* Narrowing the list. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/screens/needles.h"
#include "workspace/position.h"

#define BLOCKED "state(\"threads/203/status\") == \"blocked\""

static Screen *open_needles(const char *filter)
{
	return screen_open((ScreenOptions){ .path = write_needles("sharp"), .filter = filter });
}

Test(filter, narrows_counts_and_clears)
{
	g_autoptr(Screen) screen = open_needles(NULL);
	screen_run(screen, "jfname == \"needle\"<enter>");
	cr_expect_eq(screen_needle_number(screen), 100);
	cr_expect_eq(browser_time(screen_browser(screen)), 100000);
	screen_expect(screen, "filter name == \"needle\"   400 matches");
	screen_expect_no(screen, " hay    n=");
	screen_keys(screen, "f");
	cr_expect_str_eq(screen_line(screen, -1), ":filter name == \"needle\"");
	screen_keys(screen, "<ctrl-u>");
	cr_expect_str_eq(screen_line(screen, -1), ":filter");
	screen_keys(screen, "<ctrl-u>");
	cr_expect_str_eq(screen_line(screen, -1), ":");
	screen_keys(screen, "find a b c<ctrl-u>");
	cr_expect_str_eq(screen_line(screen, -1), ":");
	screen_run(screen, "filter<enter>j");
	cr_expect_eq(screen_needle_number(screen), 101);
	screen_expect(screen, " hay    n=");
	screen_expect_no(screen, "matches");
}

Test(filter, every_match_is_a_step_away_both_ways)
{
	g_autoptr(Screen) screen = open_needles("needle");
	for (int pass = 0; pass < 2; pass++) {
		int notices = 0;
		for (int i = 1; i < NEEDLE_COUNT; i++) {
			screen_run(screen, pass == 0 ? "j" : "k");
			if (tw_event_notice(browser_event(screen_browser(screen)))) {
				notices++;
				screen_run(screen, pass == 0 ? "j" : "k");
			}
			cr_assert_eq(screen_needle_number(screen),
			             (pass == 0 ? i : NEEDLE_COUNT - 1 - i) * NEEDLE_SPACING);
		}
		cr_expect_eq(notices, 1);
	}
	screen_run(screen, "k<pgdn><pgdn><pgup><pgup>");
	cr_expect_eq(screen_needle_number(screen), 0);
}

Test(filter, rare_matches_and_notices_share_the_screen)
{
	g_autoptr(Screen) screen = open_needles("n in (3, 39990)");
	const int first = screen_find(screen, ">00:00:00.000003000").y;
	cr_expect(strstr(screen_line(screen, first + 1), "5 events lost"));
	cr_expect(strstr(screen_line(screen, first + 2), " 00:00:00.039990000"));
	cr_expect(strstr(screen_line(screen, 1), "◇"));
	screen_run(screen, "G");
	cr_expect_eq(browser_time(screen_browser(screen)), 39990000);
	screen_run(screen, "g");
	cr_expect_eq(browser_time(screen_browser(screen)), 3000);
}

Test(filter, no_matches_says_how_to_clear)
{
	g_autoptr(Screen) demo =
		screen_open((ScreenOptions){ .width = 160, .height = 45, .filter = "cpu == 99" });
	screen_expect(demo, "No event matches. f changes the filter, and :filter alone clears it.");
	screen_expect(demo, "0 matches");
	screen_run(demo, "jkGg<pgdn>t50%<enter>[]FYp<enter>=<esc>/futex<enter>");
	screen_expect(demo, "No event in the narrowed list matches futex");
	screen_run(demo, "mhere<enter>");
	screen_expect(demo, "this time");

	g_autoptr(Screen) lossy = open_needles("n == 99999");
	screen_expect(lossy, "5 events lost");
	screen_expect(lossy, "No event matches.");
}

Test(filter, jumps_to_what_is_left_out_land_on_the_next_match)
{
	g_autoptr(Screen) screen = open_needles(NULL);
	screen_run(screen, "t0.000250<enter>mstraw<enter>g:filter needle<enter>t0.001234<enter>");
	cr_expect_eq(screen_needle_number(screen), 1300);
	cr_expect_eq(browser_time(screen_browser(screen)), 1234000);
	screen_run(screen, "'straw<enter>");
	cr_expect_eq(screen_needle_number(screen), 300);
	screen_expect(screen, "The list leaves out the hay here");
	screen_run(screen, "k");
	cr_expect_eq(screen_needle_number(screen), 200);
	screen_run(screen, "[");
	cr_expect_eq(screen_needle_number(screen), 1300);
	screen_run(screen, "tend<enter>");
	cr_expect_eq(screen_needle_number(screen), 39900);
	screen_run(screen, "'straw<enter>:filter<enter>");
	cr_expect_eq(screen_needle_number(screen), 250);
}

Test(filter, a_click_on_the_timeline_keeps_its_time)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .filter = "name == \"shop:request_end\"" });
	Browser *browser = screen_browser(screen);
	screen_mouse(screen, MOUSE_PRESS, 50, screen_find(screen, "worker-0").y);
	screen_finish_work(screen);
	cr_expect_str_eq(tw_event_type_name(tw_event_type(browser_event(browser))), "shop:request_end");
	cr_expect_lt(browser_time(browser), tw_event_sort_time(browser_event(browser)));
}

Test(filter, waits_for_states_and_keys_wait_with_it)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .paused = true });
	screen_keys(screen, "f" BLOCKED " && name == \"syscall_entry_fsync\"<enter>mfirst<enter>");
	screen_expect(screen, "Building states");
	screen_expect(screen, "The filter needs the states");
	screen_finish_work(screen);
	cr_expect(strstr(screen_line_with(screen, ">08:35:25.5"), "syscall_entry_fsync"));
	cr_expect_eq(tw_bookmarks_count(tw_workspace_bookmarks(browser_workspace(screen_browser(screen)))), 1);
}

Test(filter, escape_stops_and_moving_carries_on)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .paused = true });
	screen_run(screen, "f" BLOCKED "<enter><esc>");
	screen_expect(screen, "Stopped before any match was found.");
	screen_expect(screen, "0+ matches");
	screen_run(screen, "j");
	screen_expect(screen, ">08:35:2");
	screen_expect_no(screen, "+ matches");
}

Test(filter, a_bad_one_stays_in_the_prompt)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .filter = "cpu == 1" });
	screen_keys(screen, "f && next_tdi == 3<enter>");
	cr_expect_str_eq(screen_line(screen, -1), ":filter cpu == 1 && next_tdi == 3");
	cr_expect_str_eq(screen_line(screen, -2), "                    ▾▾▾▾▾▾▾▾");
	screen_expect(screen, "column 13");
	screen_expect(screen, "next_tid");
	cr_expect_str_eq(browser_filter_text(screen_browser(screen)), "cpu == 1");
	screen_keys(screen, "<backspace><backspace>id");
	screen_expect_no(screen, "column 13");
	screen_run(screen, "<enter>");
	cr_expect_str_eq(browser_filter_text(screen_browser(screen)), "cpu == 1 && next_tid == 3");
}

Test(filter, the_prompt_completes_at_the_cursor_and_recalls)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_keys(screen, "fnext_co == \"shop\"<ctrl-a><alt-f><alt-f><tab>");
	cr_expect_str_eq(screen_line(screen, -1), ":filter next_comm == \"shop\"");
	screen_run(screen, "<enter>/name == \"shop:request_b<tab>");
	cr_expect_str_eq(screen_line(screen, -1), ":search name == \"shop:request_begin\"");
	screen_run(screen, "<esc>:filter method == \"DEL<tab>");
	cr_expect_str_eq(screen_line(screen, -1), ":filter method == \"DELETE\"");
	screen_run(screen, "<enter>:goto 50%<enter>f<up>");
	cr_expect_str_eq(screen_line(screen, -1), ":filter next_comm == \"shop\"");
}

Test(filter, following_a_thread_toggles)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .go_to = "08:35:25.536644360", .filter = "futex" });
	Browser *browser = screen_browser(screen);
	screen_run(screen, "F");
	cr_expect_str_eq(browser_filter_text(browser), "tid == 203");
	screen_expect(screen, ">08:35:25.536644360");
	screen_run(screen, "<tab>ologrotate<enter>F");
	cr_expect_str_eq(browser_filter_text(browser), "tid == 205");
	cr_expect_eq(browser_time(browser), 1798187725536644360);
	screen_run(screen, "F");
	cr_expect_str_eq(browser_filter_text(browser), "futex");
}

Test(filter, survives_a_change_of_offsets)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .filter = "name == \"shop:request_begin\"" });
	screen_run(screen, ":column id<enter>/id == 184<enter>:offset ust 1ms<enter>");
	screen_expect(screen, ">08:35:25.530407055");
	screen_expect(screen, "300 matches");
	screen_run(screen, "gn");
	screen_expect(screen, ">08:35:25.530407055");
}

Test(filter, reopening_restores_it_with_hidden_types_and_columns)
{
	const ScreenOptions options = { .path = write_needles("sharp") };
	Screen *first = screen_open(options);
	browser_hide_type(screen_browser(first), "hay", true);
	screen_run(first, "fn >= 1000<enter>Cn<enter>j");
	screen_free(first);

	Screen *second = screen_open(options);
	screen_expect(second, "Filter restored: n >= 1000");
	screen_expect(second, "Hidden again: 1 event type");
	screen_expect(second, "Columns restored: n");
	screen_expect(second, "1 type hidden   390 matches");
	cr_expect_eq(screen_needle_number(second), 1100);
	screen_free(second);

	g_autoptr(Screen) third = screen_open((ScreenOptions){ .path = options.path, .filter = "n < 10" });
	screen_expect(third, "filter n < 10   10 matches");
}

Test(filter, what_no_longer_parses_is_dropped)
{
	const char *const paths[] = { write_needles("sharp"), NULL };
	g_autoptr(TwTraceset) traceset = tw_traceset_open(paths, NULL);
	g_autoptr(TwPosition) position = tw_position_new();
	tw_position_set_setting(position, "filter", "gone == 1");
	tw_position_set_setting(position, "events.columns", "lost\nn");
	cr_assert(tw_position_save(position, traceset, NULL));
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = paths[0] });
	screen_expect(screen, "Dropped the filter gone == 1: column 1");
	screen_expect(screen, "Dropped the column lost: column 1");
	screen_expect(screen, "Events with n ");
	cr_expect_str_eq(browser_filter_text(screen_browser(screen)), "");
}

Test(filter, an_empty_list_has_no_thread_to_follow)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_run(screen, ":filter tid == 99999<enter>");
	screen_run(screen, "F");
	screen_expect(screen, "list is empty, so there is no thread to follow");
}
