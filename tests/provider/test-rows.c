/* The order of the demo's rows, and finding them. */
#include <criterion/criterion.h>

#include "provider/rows.h"
#include "tests/provider/expect.h"
#include "tests/support/sandbox.h"

#define STALL ((TwRange){ 1798187725600000000, 1798187725800000000 })

static TwRowRequest request_for(const TwStates *states, const GPtrArray *groups)
{
	return (TwRowRequest){
		.states = states,
		.known = { TW_TIME_MIN, tw_states_built_until(states) },
		.is_final = tw_states_built_until(states) == TW_TIME_MAX,
		.groups = groups,
		.whole = { 0, STALL.end * 2 },
		.window = STALL,
	};
}

static TwRows *list(const TwRowRequest *request, const TwRows *previous)
{
	TwRows *rows = tw_rows_new(request);
	g_autoptr(TwJob) job = tw_rows_list(rows, previous);
	tw_job_run(job);
	return rows;
}

static GPtrArray *thread_group(const TwTraceset *traceset)
{
	GPtrArray *groups = tw_row_groups_for(traceset);
	for (guint i = groups->len; i-- > 0;) {
		if (strcmp(((const TwRowGroup *)groups->pdata[i])->title, "threads") != 0)
			g_ptr_array_remove_index(groups, i);
	}
	return groups;
}

static char *names_of(const TwRows *rows, size_t most)
{
	GString *names = g_string_new(NULL);
	for (size_t i = 0; i < rows->rows->len && most > 0; i++) {
		const TwRow *row = tw_rows_get(rows, i);
		if (row->presence != TW_ROW_PRESENT)
			continue;
		g_autofree char *name =
			tw_row_name(tw_rows_group(rows, row), rows->request.states, row->key, TW_TIME_MAX);
		g_string_append_printf(names, "%s%s", names->len > 0 ? " " : "", name);
		most--;
	}
	return g_string_free(names, false);
}

Test(rows, the_traced_program_comes_first_while_building_and_after)
{
	g_autoptr(TwTraceset) traceset = open_traceset(test_demo());
	g_autoptr(GPtrArray) groups = thread_group(traceset);
	g_autoptr(TwStates) states = tw_states_new();
	g_autoptr(TwRows) rows = NULL;
	g_autoptr(TwJob) job = tw_states_build(states, traceset, TW_TIME_MAX);
	for (bool goes_on = true; goes_on;) {
		goes_on = tw_job_step(job, 0) == TW_JOB_RUNNING;
		const TwRowRequest request = request_for(states, groups);
		g_autoptr(TwRows) previous = rows;
		rows = list(&request, previous);
		g_autofree char *names = names_of(rows, 7);
		if (tw_states_built_until(states) > STALL.end)
			cr_expect_str_eq(names, "shop worker-0 worker-1 worker-2 worker-3 logrotate acceptor");
	}
	g_autoptr(GPtrArray) keys = tw_states_find_keys(states, "threads/*/status");
	cr_expect_eq(rows->rows->len, keys->len);
	cr_expect(tw_rows_get(rows, 0)->leads_family && !tw_rows_get(rows, 0)->joins_family);
	cr_expect(!tw_rows_get(rows, 1)->leads_family && tw_rows_get(rows, 1)->joins_family);
}

Test(rows, match_by_id_or_name_or_part_of_one)
{
	g_autoptr(TwTraceset) traceset = open_traceset(test_demo());
	g_autoptr(GPtrArray) groups = thread_group(traceset);
	g_autoptr(TwStates) states = build_states(test_demo());
	const TwRowGroup *group = groups->pdata[0];
	const TwKey *worker = only_key(states, "threads/203/status");
	cr_expect_eq(tw_row_match(group, states, worker, "203", TW_TIME_MAX), TW_ROW_MATCH_WHOLE);
	cr_expect_eq(tw_row_match(group, states, worker, "worker-2", TW_TIME_MAX), TW_ROW_MATCH_WHOLE);
	cr_expect_eq(tw_row_match(group, states, worker, "Worker-", TW_TIME_MAX), TW_ROW_MATCH_PART);
	cr_expect_eq(tw_row_match(group, states, worker, "20", TW_TIME_MAX), TW_ROW_MATCH_NONE);
}

Test(rows, a_row_that_stays_blocked_is_idle)
{
	g_autoptr(TwTraceset) traceset = open_traceset(test_demo());
	g_autoptr(GPtrArray) groups = thread_group(traceset);
	g_autoptr(TwStates) states = build_states(test_demo());
	TwRowRequest request = request_for(states, groups);
	request.finds_idle = true;
	request.text = "WORKER-";
	request.order = TW_ROWS_BY_NAME;
	g_autoptr(TwRows) rows = list(&request, NULL);
	g_autofree char *names = names_of(rows, SIZE_MAX);
	cr_expect_not_null(strstr(names, "worker-1 worker-3"), "%s", names);
	cr_expect_null(strstr(names, "logrotate"));
}

Test(rows, presence_is_exact_though_most_rows_are_read_for_one_window_only)
{
	g_autoptr(TwTraceset) traceset = open_traceset(test_demo());
	g_autoptr(GPtrArray) groups = tw_row_groups_for(traceset);
	g_autoptr(TwStates) states = build_states(test_demo());
	TwRowRequest request = request_for(states, groups);
	request.finds_absent = true;
	g_autoptr(TwRows) rows = NULL;
	size_t absent = 0;
	for (TwTime step = -40; step <= 40; step++) {
		request.window.begin = STALL.begin + step * 50000000;
		request.window.end = request.window.begin + 100000;
		TwRows *next = list(&request, rows);
		tw_rows_free(rows);
		rows = next;
		for (size_t i = 0; i < rows->rows->len; i++) {
			const TwRow *row = tw_rows_get(rows, i);
			cr_assert_eq(row->presence == TW_ROW_PRESENT, tw_row_exists(states, row->key, request.window));
			absent += row->presence == TW_ROW_ABSENT;
		}
	}
	size_t counts[TW_ROW_MAYBE_BROKEN + 1] = { 0 };
	for (size_t i = 0; i < rows->rows->len; i++)
		counts[tw_rows_get(rows, i)->continuity]++;
	cr_expect_gt(absent, 0);
	cr_expect_gt(counts[TW_ROW_MAYBE_BROKEN], 0);
	cr_expect_gt(counts[TW_ROW_UNBROKEN], 2 * counts[TW_ROW_MAYBE_BROKEN]);
}
