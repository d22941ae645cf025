/* Counting in the browser. */
#include "tests/screens/hosts.h"
#include "tests/support/sandbox.h"
#include "tests/tables/asking.h"

Test(stats, a_field_is_counted_with_its_labels)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_run(screen, ":stats method<enter>");
	screen_expect(screen, "39,154 events in the whole traceset");
	expect_words(screen, "(GET) 213 71.0%");
	expect_words(screen, "(DELETE) 20 6.7%");
}

Test(stats, it_says_what_it_counted_and_when_that_is_out_of_date)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_jobs(10, "a") });
	screen_run(screen, "S");
	screen_expect(screen, "20 events in the whole traceset");
	browser_select(screen_browser(screen), 1000, 1008);
	screen_expect(screen, "(out of date)");
	screen_run(screen, "S");
	screen_expect(screen, "6 events in the selected 8 ns");
	cr_assert(browser_set_filter(screen_browser(screen), "id > 0", NULL));
	browser_hide_type(screen_browser(screen), "app:job_end", true);
	screen_run(screen, "S");
	screen_expect(screen, "2 events in the selected 8 ns, where id > 0, without the hidden types");
	screen_run(screen, "S");
	screen_expect_no(screen, "Statistics");
}

Test(stats, one_key_goes_through_the_groupings)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_jobs(10, "a") });
	screen_run(screen, "Sb");
	screen_expect(screen, "Statistics by thread");
	screen_expect(screen, "CPU time needs");
	screen_run(screen, "b");
	expect_current_row(screen, "0 20 100.0%");
	screen_run(screen, "b");
	screen_expect(screen, "Statistics by name");
}

Test(stats, a_row_goes_to_its_first_event)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_jobs(10, "a") });
	screen_run(screen, ":stats id<enter>jj<enter>");
	cr_assert_eq(browser_time(screen_browser(screen)), 1005);
	screen_expect_no(screen, "Statistics");
}

Test(stats, threads_are_ranked_by_cpu_time)
{
	const char *path = test_recorded("kernel-busy");
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = path });
	screen_run(screen, ":stats thread<enter>");
	expect_current_row(screen, "hog-roam 187 35.34 s");
}

Test(stats, text_from_the_trace_stays_text)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_jobs(2, "\033[2J") });
	screen_run(screen, ":stats label<enter>");
	expect_current_row(screen, "\"\\x1b[2J\" 2");
}

Test(stats, a_mistyped_field_and_an_empty_answer_are_explained)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_jobs(2, "a") });
	screen_run(screen, ":stats lable<enter>");
	screen_expect(screen, "label");
	screen_expect_no(screen, "Statistics");
	cr_assert(browser_set_filter(screen_browser(screen), "id > 5", NULL));
	screen_run(screen, "S");
	screen_expect(screen, "There are no events in the whole traceset, where id > 5");
}

Test(stats, times_in_a_filter_are_the_list_s)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_run(screen, ":filter time > 1798187725.0<enter>S");
	screen_expect(screen, "16,445 events in the whole traceset");
	screen_run(screen, ":filter time > 08:35:25<enter>S");
	screen_expect(screen, "16,445 events in the whole traceset, where time > 08:35:25");
}

Test(stats, keys_act_while_it_counts)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	Browser *browser = screen_browser(screen);
	screen_keys(screen, "St08:35:25.5<enter>w");
	cr_assert_not(browser_is_waiting(browser));
	screen_expect(screen, "08:35:25.500");
	screen_expect(screen, "Esc cancels; q lets it go on");
	screen_keys(screen, "qfcpu == 1<enter>f<ctrl-u><enter>");
	screen_expect(screen, "Events");
	screen_finish_work(screen);
	screen_expect(screen, "Statistics: ready; S shows the table");
	screen_keys(screen, "S");
	screen_expect(screen, "in the whole traceset");
}

Test(stats, keys_for_its_rows_wait_for_them)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_keys(screen, "Sjj");
	cr_assert(browser_is_waiting(screen_browser(screen)));
	screen_finish_work(screen);
	screen_expect(screen, " 3 of ");
}

Test(stats, esc_stops_the_count_and_q_drops_the_keys_that_wait_for_it)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	const TwTime start = browser_time(screen_browser(screen));
	screen_run(screen, "S<esc>");
	screen_expect(screen, "Cancelled");
	screen_expect_no(screen, "in the whole traceset");
	screen_run(screen, "<enter>jjq");
	screen_expect(screen, "Events");
	cr_expect_eq(browser_time(screen_browser(screen)), start);
}

Test(stats, threads_of_several_hosts_say_whose_they_are)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_two_hosts() });
	screen_run(screen, ":stats thread<enter>");
	expect_words(screen, "nginx 7 web");
	expect_words(screen, "postgres 7 db");
}

Test(stats, in_ascii_the_arrow_is_apart_from_its_title)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .ascii = true });
	screen_run(screen, "S");
	screen_expect(screen, " events v ");
}
