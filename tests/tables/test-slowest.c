/* The kinds of span, and their spans. */
#include "tests/screens/hosts.h"
#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"
#include "tests/tables/asking.h"

Test(slowest, kinds_lead_to_spans_and_back)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_run(screen, "L");
	expect_words(screen, "kind count total median p99 maximum histogram");
	expect_current_row(screen, "shop:request 300");
	screen_run(screen, "<enter>");
	expect_current_row(screen, "317.9 ms 184 worker-2 203");
	screen_run(screen, "j");
	expect_current_row(screen, "10.58 ms 100");
	screen_run(screen, ":slowest wakeup<enter>h");
	expect_current_row(screen, "wakeup");
	screen_run(screen, "<enter><esc>");
	expect_current_row(screen, "wakeup");
	screen_run(screen, "<esc>");
	screen_expect_no(screen, "Slowest");
}

Test(slowest, a_span_is_selected_and_shown)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	const Browser *browser = screen_browser(screen);
	TwRange selection;
	screen_run(screen, ":slowest shop:request<enter><enter>");
	cr_assert(browser_selection(browser, &selection));
	cr_assert_eq(selection.begin, 1798187725529407055);
	cr_assert_eq(selection.end, 1798187725847314837);
	cr_assert_eq(browser_time(browser), selection.begin);
	cr_assert_lt(browser_window(browser).end - browser_window(browser).begin, TW_SECOND / 2);
	screen_expect(screen, "> worker-2");
}

Test(slowest, the_thread_is_shown_once_it_has_a_row)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .paused = true });
	screen_keys(screen, "L<enter><enter>");
	while (browser_is_waiting(screen_browser(screen)))
		g_main_context_iteration(NULL, TRUE);
	screen_expect(screen, "selected 317.9 ms");
	screen_finish_work(screen);
	screen_expect(screen, "> worker-2");
}

Test(slowest, the_filter_applies)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_jobs(10, "a") });
	screen_run(screen, "L");
	expect_current_row(screen, "app:job 10 55 ns");
	cr_assert(browser_set_filter(screen_browser(screen), "id < 4", NULL));
	screen_expect(screen, "L uses the new filter");
	screen_run(screen, "L");
	screen_expect(screen, "Slowest, where id < 4");
	expect_current_row(screen, "app:job 4 10 ns");
}

Test(slowest, a_pair_may_hold_a_semicolon_in_a_string)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_jobs(10, "a;b") });
	screen_run(screen, ":pair label == \"a;b\" ; name == \"app:job_end\" ; id<enter>");
	screen_expect(screen, "Slowest: pair");
	expect_current_row(screen, "10 ns 9");
}

Test(slowest, a_mistake_leaves_the_table_alone)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_jobs(10, "a") });
	screen_run(screen, "L:pair id == 1<enter>");
	screen_expect(screen, "give two filters");
	screen_run(screen, ":pair id == 1 ; lable == 2<enter>");
	screen_expect(screen, "label");
	screen_run(screen, ":slowest jobs-of-mine<enter>");
	screen_expect(screen, "jobs-of-mine");
	expect_current_row(screen, "app:job 10");
}

Test(slowest, approximate_quantiles_are_marked)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_jobs(100001, "a") });
	screen_run(screen, "L");
	screen_expect(screen, "~ is within 1%");
	screen_run(screen, "<enter>");
	screen_expect(screen, "Longest 10,000 of 100,001 spans: median ~");
}

Test(slowest, a_span_across_a_loss_is_flagged)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, &(TestTraceOptions){ .user_space = true });
	test_trace_declare(trace, "job_begin", "u32 id");
	test_trace_declare(trace, "job_end", "u32 id");
	TestStream *stream = test_trace_add_stream(trace, 0);
	test_stream_event(stream, 100, "job_begin", "id=1");
	test_stream_end_packet(stream, 200);
	test_stream_set_discarded(stream, 5);
	test_stream_event(stream, 600, "job_end", "id=1");
	test_trace_finish(trace);
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = folder });
	screen_run(screen, "L<enter>");
	expect_current_row(screen, "500 ns ! 1");
	screen_expect(screen, "1 across losses");
}

Test(slowest, with_no_spans_it_says_what_it_needs)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare(trace, "tick", "u32 id");
	test_stream_event(test_trace_add_stream(trace, 0), 100, "tick", "id=1");
	test_trace_finish(trace);
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = folder });
	screen_run(screen, "L");
	expect_words(screen, ":pair name == \"send\" ; name == \"reply\" ; id");
}

Test(slowest, times_in_filters_are_the_list_s)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_run(screen, ":filter time > 08:35:25<enter>L");
	expect_current_row(screen, "shop:request 196");
	screen_run(screen, ":filter<enter>");
	screen_run(screen, ":pair time > 08:35:25 && name == \"shop:request_begin\" && comm == \"worker-*\" ; "
	                   "name == \"shop:request_end\" ; id<enter>h");
	expect_current_row(screen, "pair 196");
}

Test(slowest, spans_of_several_hosts_say_whose_they_are)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .path = write_two_hosts(), .width = 100, .height = 60 });
	screen_run(screen, ":pair next_tid == 7 ; prev_tid == 7 ; cpu<enter>");
	expect_words(screen, " web ");
	expect_words(screen, " host ");
}
