/* How far a live merge may go. The clock is the test's, so nothing here waits. */
#include <criterion/criterion.h>

#include "traceset/horizon.h"

#define AT(seconds) ((TwDeadline)((seconds)*G_TIME_SPAN_SECOND))

/* The stream "busy" has the newest event; "other" vouches for `until`. */
static TwTime round_at(TwHorizon *horizon, TwDeadline now, TwTime newest, TwTime until, TwDuration patience)
{
	tw_horizon_begin(horizon, now, newest);
	tw_horizon_hear(horizon, &(TwVouching){ "busy", newest, patience, now });
	tw_horizon_hear(horizon, &(TwVouching){ "other", until, patience, now });
	return tw_horizon_settle(horizon);
}

Test(horizon, is_the_lowest_promise_but_never_beyond_the_newest_event)
{
	g_autoptr(TwHorizon) horizon = tw_horizon_new();
	cr_expect_eq(round_at(horizon, AT(0), 100, 40, 2 * TW_SECOND), 40);
	cr_expect_eq(round_at(horizon, AT(0.1), 100, 500, 2 * TW_SECOND), 100);
	cr_expect_null(tw_horizon_laggard(horizon));
}

Test(horizon, makes_each_event_wait_only_so_long_for_a_silent_stream)
{
	g_autoptr(TwHorizon) horizon = tw_horizon_new();
	round_at(horizon, AT(0), 10, 10, 2 * TW_SECOND);
	round_at(horizon, AT(10), 100, 10, 2 * TW_SECOND);
	cr_expect_eq(round_at(horizon, AT(11), 200, 10, 2 * TW_SECOND), 10);
	cr_expect_null(tw_horizon_laggard(horizon));
	cr_expect_eq(round_at(horizon, AT(11.9), 200, 10, 2 * TW_SECOND), 10);
	cr_expect_str_eq(tw_horizon_laggard(horizon), "other");
	cr_expect_eq(round_at(horizon, AT(12), 200, 10, 2 * TW_SECOND), 100);
	cr_expect_eq(round_at(horizon, AT(13), 200, 10, 2 * TW_SECOND), 200);
	cr_expect_null(tw_horizon_laggard(horizon));
}

Test(horizon, waits_for_a_stream_that_is_behind_but_moving)
{
	g_autoptr(TwHorizon) horizon = tw_horizon_new();
	for (TwTime second = 0; second < 20; second++)
		cr_expect_eq(round_at(horizon, AT(second), 1000 + second, second, 2 * TW_SECOND), second);
	cr_expect_str_eq(tw_horizon_laggard(horizon), "other");
}

Test(horizon, waits_for_ever_while_data_is_being_fetched)
{
	g_autoptr(TwHorizon) horizon = tw_horizon_new();
	round_at(horizon, AT(0), 100, 10, TW_TIME_MAX);
	cr_expect_eq(round_at(horizon, AT(3600), 100, 10, TW_TIME_MAX), 10);
}

Test(horizon, falls_only_when_clocks_change)
{
	g_autoptr(TwHorizon) horizon = tw_horizon_new();
	round_at(horizon, AT(0), 100, 90, TW_SECOND);
	cr_expect_eq(round_at(horizon, AT(0.1), 100, 20, TW_SECOND), 90);
	tw_horizon_forget_times(horizon);
	cr_expect_eq(round_at(horizon, AT(0.2), 100, 20, TW_SECOND), 20);
}

Test(horizon, passes_over_silent_streams_that_share_a_name)
{
	g_autoptr(TwHorizon) horizon = tw_horizon_new();
	const TwTime expected[] = { 10, 10, 30, 30 };
	for (size_t second = 0; second < G_N_ELEMENTS(expected); second++) {
		tw_horizon_begin(horizon, AT(second), 30);
		for (TwTime until = 10; until <= 30; until += 10)
			tw_horizon_hear(horizon, &(TwVouching){ "app.log", until, 2 * TW_SECOND, AT(second) });
		cr_expect_eq(tw_horizon_settle(horizon), expected[second], "after %zu s", second);
	}
}
