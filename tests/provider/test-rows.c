/* The order of the demo's rows, and finding them. */
#include <criterion/criterion.h>

#include "provider/rows.h"
#include "tests/provider/expect.h"
#include "tests/support/sandbox.h"

#define STALL ((TwRange){ 1798187725600000000, 1798187725800000000 })

static TwRows *thread_rows(const TwStates *states)
{
	g_autoptr(TwTraceset) traceset = open_traceset(test_demo());
	g_autoptr(GPtrArray) groups = tw_row_groups_for(traceset);
	TwRows *rows = tw_rows_new(states, groups->pdata[0]);
	tw_rows_update(rows);
	return rows;
}

static void expect_first_rows(const TwRows *rows, const char *expected)
{
	g_autoptr(GString) names = g_string_new(NULL);
	for (size_t i = 0; i < tw_rows_count(rows) && names->len < strlen(expected); i++) {
		g_autofree char *name = tw_row_name(rows, tw_rows_key(rows, i), TW_TIME_MAX);
		g_string_append_printf(names, "%s%s", i > 0 ? " " : "", name);
	}
	cr_expect_str_eq(names->str, expected);
}

Test(rows, the_traced_program_comes_first_while_building_and_after)
{
	static const char first[] = "shop worker-0 worker-1 worker-2 worker-3 logrotate acceptor";
	g_autoptr(TwTraceset) traceset = open_traceset(test_demo());
	g_autoptr(TwStates) states = tw_states_new();
	g_autoptr(TwRows) rows = thread_rows(states);
	g_autoptr(TwJob) job = tw_states_build(states, traceset, TW_TIME_MAX);
	cr_expect_eq(tw_rows_count(rows), 0);
	for (bool goes_on = true; goes_on;) {
		goes_on = tw_job_step(job, 0) == TW_JOB_RUNNING;
		tw_rows_update(rows);
		if (tw_states_built_until(states) > STALL.end)
			expect_first_rows(rows, first);
	}
	cr_expect_gt(tw_rows_count(rows), 50);
}

Test(rows, are_found_by_id_or_name_or_part_of_one)
{
	g_autoptr(TwStates) states = build_states(test_demo());
	g_autoptr(TwRows) rows = thread_rows(states);
	const TwKey *worker = tw_rows_find(rows, "203", NULL, TW_TIME_MAX);
	cr_assert_eq(worker, only_key(states, "threads/203/status"));
	cr_expect_str_eq(tw_row_id(tw_rows_find(rows, "Worker-", worker, TW_TIME_MAX)), "204");
	cr_expect_str_eq(tw_row_id(tw_rows_find(rows, "shop", worker, TW_TIME_MAX)), "198");
	cr_expect_null(tw_rows_find(rows, "nobody", NULL, TW_TIME_MAX));
}

Test(rows, a_row_that_stays_blocked_is_idle)
{
	g_autoptr(TwStates) states = build_states(test_demo());
	g_autoptr(TwRows) rows = thread_rows(states);
	cr_expect(tw_row_is_idle(rows, only_key(states, "threads/203/status"), STALL));
	cr_expect_not(tw_row_is_idle(rows, only_key(states, "threads/205/status"), STALL));
}
