/* From a slow request to its cause. */
#include "tests/tables/asking.h"

#define WALK_THROUGH "L<enter>y"
#define ANSWER "request 184 took 317.9 ms because worker-2 waited on a futex until logrotate woke it"
#define IN_THE_STALL "08:35:25.7"
#define WAKING 1798187725846732505

Test(why, three_keys_explain_the_slow_request)
{
	const Rect sizes[] = { { .width = 80, .height = 24 },
		                   { .width = 160, .height = 45 },
		                   { .width = 300, .height = 80 } };
	for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
		g_autoptr(Screen) screen =
			screen_open((ScreenOptions){ .width = sizes[i].width, .height = sizes[i].height });
		screen_run(screen, "L");
		screen_run(screen, "<enter>");
		screen_run(screen, "y");
		expect_words(screen, ANSWER);
		screen_expect(screen, "Timeline");
		expect_current_row(screen, "worker-2 203 310.1 ms");
	}
}

Test(why, the_keys_may_be_typed_before_anything_is_read)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .paused = true, .ascii = true });
	screen_run(screen, WALK_THROUGH);
	expect_words(screen, ANSWER);
}

Test(why, a_kind_stands_for_its_longest_span)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_run(screen, "Ly");
	expect_words(screen, ANSWER);
}

Test(why, the_selected_span_is_remembered_after_its_table_closes)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_run(screen, "L<enter><enter>");
	screen_run(screen, "qjjjy");
	expect_words(screen, ANSWER);
}

Test(why, the_sentence_is_whole_in_a_narrow_pane)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .width = 30, .height = 20 });
	screen_run(screen, WALK_THROUGH);
	expect_words(screen, ANSWER);
}

Test(why, a_line_jumps_and_the_table_stays)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_run(screen, WALK_THROUGH "<enter>");
	cr_assert_eq(browser_time(screen_browser(screen)), WAKING);
	expect_words(screen, ANSWER);
	screen_run(screen, "y");
	screen_expect(screen, "Why: logrotate 205");
}

Test(why, the_thread_is_the_one_named_or_picked)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = IN_THE_STALL });
	screen_run(screen, ":why 203<enter>");
	expect_words(screen, "worker-2 waited 310.1 ms on a futex until logrotate woke it");
	screen_run(screen, "q:view timeline<enter>ologrotate<enter>y");
	screen_expect(screen, "Why: logrotate 205 at 08:35:25.700000000");
}

Test(why, the_thread_is_otherwise_the_owner_of_the_event)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = "1798187725536667042" });
	screen_run(screen, "y");
	expect_words(screen, "worker-2 waited 310.1 ms on a futex until logrotate woke it");
}

Test(why, it_waits_for_the_states_and_esc_stops_it)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .paused = true });
	screen_keys(screen, ":why 203<enter>");
	screen_expect(screen, "Working out the states: 0%");
	screen_keys(screen, "<esc>");
	cr_assert_not(browser_is_waiting(screen_browser(screen)));
	screen_expect(screen, "Cancelled");
}

Test(why, a_question_may_fail_only_once_the_states_are_there)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .paused = true, .go_to = "1798187725846796495" });
	screen_keys(screen, "y");
	screen_expect(screen, "Working out the states: 0%");
	screen_finish_work(screen);
	screen_expect(screen, "The CPU was idle here");
}

Test(why, what_is_missing_is_named)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_jobs(3, "a") });
	screen_run(screen, "y");
	screen_expect(screen, "sched_switch");
	screen_run(screen, ":why worker<enter>");
	screen_expect(screen, "'worker' is no thread's id");
}
