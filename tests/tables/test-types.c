/* Listing, finding and hiding event types. */
#include "tests/tables/asking.h"

Test(types, a_type_is_found_with_its_count_and_fields)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_run(screen, "T/SCHED_SWITCH<enter>");
	expect_current_row(screen, "[x] sched_switch 2,693");
	expect_words(screen, "next_tid s32");
	screen_run(screen, "/no such thing<enter>");
	screen_expect(screen, "no event type has 'no such thing' in its name");
	screen_expect(screen, "1 of 1");
	screen_run(screen, "a/request_begin<enter>");
	expect_words(screen, "shop:request_begin in demo/ust/uid/0/64-bit, level ");
}

Test(types, counts_arrive_and_those_with_events_come_first)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_jobs(3, "a"), .paused = true });
	screen_keys(screen, "Tj");
	screen_expect(screen, "(counting, 0%)");
	screen_run(screen, "");
	screen_expect_no(screen, "counting");
	expect_current_row(screen, "[x] app:job_end 3");
	screen_run(screen, "G<enter>");
	screen_expect(screen, "there are no app:never events");
}

Test(types, hiding_and_solo_narrow_the_list)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_jobs(3, "a") });
	screen_run(screen, "Tx");
	expect_current_row(screen, "[ ] app:job_begin");
	screen_run(screen, "q");
	screen_expect_no(screen, "id=1 label");
	screen_run(screen, "To");
	screen_expect(screen, "2 hidden");
	expect_current_row(screen, "[x] app:job_begin");
	screen_run(screen, "o");
	cr_assert_eq(browser_hidden_type_count(screen_browser(screen)), 0);
	screen_run(screen, "<space>a");
	cr_assert_eq(browser_hidden_type_count(screen_browser(screen)), 0);
}

Test(types, enter_goes_to_the_next_event_and_round)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_jobs(2, "a") });
	screen_run(screen, "T<enter>");
	cr_assert_eq(browser_time(screen_browser(screen)), 1002);
	screen_run(screen, "T<enter>");
	cr_assert_eq(browser_time(screen_browser(screen)), 1000);
	screen_expect(screen, "No later app:job_begin");
}
