/* What is learnt of a trace as it grows is what would be learnt of the finished one. */
#include "tests/upkeep/growing.h"

#include "analysis/query/matches.h"
#include "analysis/series.h"
#include "base/file.h"
#include "state/query.h"
#include "traceset/index_private.h"
#include "tracewalk/check.h"
#include "tracewalk/stats.h"

static const TwRange all_time = { TW_TIME_MIN, TW_TIME_MAX };

static void start(Growing *growing, unsigned rounds, double share)
{
	growing_init(growing, rounds);
	growing_write(growing, share);
	growing_open(growing, 0, NULL);
	tw_workspace_start(growing->workspace, &growing->listener);
	growing_settle(growing, NULL);
}

static void grow(Growing *growing, double share, const TwWorker *worker)
{
	growing_write(growing, share);
	growing_await(growing, TW_NEWS_EVENTS);
	growing_settle(growing, worker);
}

static TwTime horizon_of(const Growing *growing)
{
	return tw_traceset_horizon(tw_workspace_traceset(growing->workspace));
}

static void expect_oracles_index(Growing *growing)
{
	const TwIndex *index = tw_workspace_index(growing->workspace);
	const uint64_t events = oracles_count(growing, NULL, horizon_of(growing));
	cr_assert_eq(tw_index_totals(index).events, events);
	TwRange range;
	cr_assert(tw_traceset_range(tw_workspace_traceset(growing->workspace), &range));
	TwDensity halves[2];
	tw_index_density(index, NULL, range, halves, 2);
	cr_assert_float_eq(halves[0].events, (double)events / 2, (double)events / 50 + 10);
	cr_assert_float_eq(halves[0].events + halves[1].events, (double)events, 0.5);
}

Test(catching_up, the_index_and_the_states_follow_the_horizon)
{
	g_auto(Growing) growing = { 0 };
	start(&growing, 3000, 0.1);
	for (int step = 2; step <= 10; step++) {
		grow(&growing, step / 10.0, NULL);
		expect_oracles_index(&growing);
		cr_assert_eq(tw_states_built_until(tw_workspace_states(growing.workspace)), horizon_of(&growing) + 1);
		expect_oracles_states(&growing, "hosts/*", TW_TIME_MIN);
		cr_assert_eq(tw_workspace_progress(growing.workspace, TW_TASK_STATES), 1);
		cr_assert_eq(tw_workspace_progress(growing.workspace, TW_TASK_INDEX), 1);
		cr_assert_not(tw_index_is_complete(tw_workspace_index(growing.workspace)));
	}
	growing_end(&growing);
	growing_settle(&growing, NULL);
	cr_assert(tw_index_is_complete(tw_workspace_index(growing.workspace)));
	cr_assert_eq(tw_index_totals(tw_workspace_index(growing.workspace)).events,
	             UINT64_C(3000) * EVENTS_PER_ROUND);
	cr_assert_eq(tw_states_built_until(tw_workspace_states(growing.workspace)), TW_TIME_MAX);
	cr_assert_not(tw_workspace_states_are_stale(growing.workspace));
	expect_oracles_states(&growing, "hosts/*", TW_TIME_MIN);
}

static void expect_same_matches(TwSearch *search, TwSearch *oracle, uint64_t *count)
{
	for (; tw_search_next(search, TW_NO_DEADLINE) == TW_SEARCH_FOUND; ++*count) {
		if (tw_search_next(oracle, TW_NO_DEADLINE) != TW_SEARCH_FOUND ||
		    tw_place_compare(tw_event_place(tw_search_event(search)),
		                     tw_event_place(tw_search_event(oracle))) != 0)
			cr_assert_fail("match %" PRIu64 " is another", *count);
	}
}

static void follow_filter(const char *filter, unsigned rounds)
{
	g_auto(Growing) growing = { 0 };
	start(&growing, rounds, 0.1);
	g_autoptr(TwQuery) query = tw_workspace_query(growing.workspace, filter, NULL, NULL, NULL);
	g_autoptr(TwQuery) right = tw_workspace_query(growing.oracle, filter, NULL, NULL, NULL);
	cr_assert(tw_query_is_ready(query));
	g_autoptr(TwSearch) search = tw_search_new(query, TW_SEARCH_EVENTS_ONLY);
	g_autoptr(TwSearch) oracle = tw_search_new(right, TW_SEARCH_EVENTS_ONLY);
	g_autoptr(TwMatches) matches = tw_matches_new(query, all_time);
	g_autoptr(TwWorker) worker = tw_worker_start(tw_matches_job(matches), &growing.listener);
	uint64_t found = 0;
	for (int step = 2; step <= 11; step++) {
		if (step <= 10)
			growing_write(&growing, step / 10.0);
		else
			tw_workspace_stop(growing.workspace);
		growing_await(&growing, step <= 10 ? TW_NEWS_EVENTS : TW_NEWS_END);
		growing_settle(&growing, worker);
		const uint64_t count = oracles_count(&growing, filter, horizon_of(&growing));
		expect_same_matches(search, oracle, &found);
		cr_assert_eq(found, count, "step %d: %" PRIu64 " found of %" PRIu64, step, found, count);
		cr_assert_eq(tw_matches_totals(matches).events, count);
	}
	cr_assert(tw_worker_is_done(worker));
	cr_assert_gt(found, 1);
	double last_tenth = 0;
	const TwRange late = { rounds * ROUND_NS / 10 * 9, rounds * ROUND_NS + ROUND_NS };
	tw_matches_density(matches, late, &last_tenth, 1);
	cr_assert_float_eq(last_tenth, (double)(found - oracles_count(&growing, filter, late.begin - 1)), 4);
}

Test(catching_up, matches_of_a_rare_type)
{
	follow_filter("name == \"syscall_exit_write\"", 12000);
}

Test(catching_up, matches_by_an_owner_from_another_stream)
{
	follow_filter("tid == 101", 3000);
}

Test(catching_up, matches_by_a_state)
{
	follow_filter("state(\"threads/111/status\") == \"blocked\"", 3000);
}

Test(catching_up, a_search_from_the_end_sees_nothing_beyond_the_horizon)
{
	g_auto(Growing) growing = { 0 };
	start(&growing, 3000, 0.2);
	growing_write_stream(&growing, STREAM_USER, 1);
	growing_settle(&growing, NULL);
	g_autoptr(TwQuery) query =
		tw_workspace_query(growing.workspace, "name == \"app:step\"", NULL, NULL, NULL);
	g_autoptr(TwSearch) search = tw_search_new(query, TW_SEARCH_EVENTS_ONLY);
	tw_search_seek(search, TW_TIME_MAX);
	cr_assert_eq(tw_search_next(search, TW_NO_DEADLINE), TW_SEARCH_END);
	cr_assert_eq(tw_search_previous(search, TW_NO_DEADLINE), TW_SEARCH_FOUND);
	const TwTime last = tw_event_sort_time(tw_search_event(search));
	cr_assert(last <= horizon_of(&growing) && last > horizon_of(&growing) - ROUND_NS);
	grow(&growing, 1, NULL);
	cr_assert_eq(tw_search_next(search, TW_NO_DEADLINE), TW_SEARCH_FOUND);
	cr_assert_eq(tw_event_sort_time(tw_search_event(search)), last + ROUND_NS);
}

Test(catching_up, a_graph_grows)
{
	g_auto(Growing) growing = { 0 };
	start(&growing, 3000, 0.3);
	g_autoptr(TwQuery) query = tw_workspace_query(growing.workspace, NULL, NULL, NULL, NULL);
	g_autoptr(TwStates) series = tw_states_new();
	const TwKey *key = tw_series_add_key(series, "graphs", "value");
	g_autoptr(TwJob) job = tw_series_build(
		series, key, query, tw_workspace_reader(growing.workspace, "n", TW_OWNERS_EXACT, NULL, NULL));
	cr_assert_eq(tw_job_run(job), TW_JOB_RUNNING);
	cr_assert(tw_job_is_caught_up(job));
	cr_assert_eq(tw_states_built_until(series), horizon_of(&growing) + 1);
	growing_write(&growing, 1);
	growing_end(&growing);
	cr_assert_eq(tw_job_run(job), TW_JOB_DONE);
	cr_assert_eq(tw_states_change_count(series, key), 3000);
}

Test(catching_up, other_jobs_cover_what_there_is)
{
	g_auto(Growing) growing = { 0 };
	start(&growing, 3000, 0.3);
	growing_write_stream(&growing, STREAM_CPU0, 1);
	growing_settle(&growing, NULL);
	const TwTraceset *traceset = tw_workspace_traceset(growing.workspace);
	const uint64_t events = oracles_count(&growing, NULL, horizon_of(&growing));
	g_autoptr(TwStates) states = tw_states_new();
	g_autoptr(TwJob) build = tw_states_build(states, traceset, TW_TIME_MAX);
	cr_assert_eq(tw_job_run(build), TW_JOB_DONE);
	cr_assert_eq(tw_states_built_until(states), horizon_of(&growing) + 1);
	g_autoptr(TwQuery) query = tw_query_new(traceset, states, "comm != \"none\" || cpu >= 0", NULL);
	cr_assert(tw_query_needs_states(query) && tw_query_is_ready(query));
	g_autoptr(TwStats) stats = tw_stats_new(query, "thread", all_time, NULL);
	g_autoptr(TwJob) counting = tw_stats_job(stats);
	cr_assert_eq(tw_job_run(counting), TW_JOB_DONE);
	cr_assert_eq(tw_stats_events(stats), events);
	g_autoptr(TwCheck) check = tw_check_new(traceset);
	g_autoptr(TwJob) checking = tw_check_job(check);
	cr_assert_eq(tw_job_run(checking), TW_JOB_DONE);
	cr_assert_eq(tw_check_events(check), events);
}

Test(catching_up, a_late_stream_has_the_states_built_again)
{
	g_auto(Growing) growing = { 0 };
	start(&growing, 3000, 0.2);
	g_autoptr(TwQuery) query = tw_workspace_query(growing.workspace, "fd > 0", NULL, NULL, NULL);
	g_autoptr(TwMatches) matches = tw_matches_new(query, all_time);
	TwWorker *worker = tw_worker_start(tw_matches_job(matches), &growing.listener);
	growing_set_patience(&growing, 1);
	growing_write_stream(&growing, STREAM_CPU0, 1);
	growing_write_stream(&growing, STREAM_USER, 1);
	while (horizon_of(&growing) < 2900 * ROUND_NS)
		growing_await(&growing, TW_NEWS_EVENTS);
	growing_settle(&growing, worker);
	cr_assert_not(tw_states_are_misled(tw_workspace_states(growing.workspace)));

	growing_write_stream(&growing, STREAM_CPU1, 1);
	growing_await(&growing, TW_NEWS_LATE_EVENTS);
	growing_settle(&growing, worker);
	expect_oracles_index(&growing);
	cr_assert_eq(tw_matches_totals(matches).events, oracles_count(&growing, "fd > 0", horizon_of(&growing)));
	tw_worker_free(worker);
	cr_assert(tw_states_are_misled(tw_workspace_states(growing.workspace)));
	while (!tw_workspace_states_are_stale(growing.workspace))
		growing_settle(&growing, NULL);
	tw_workspace_rebuild_states(growing.workspace);
	growing_settle(&growing, NULL);
	cr_assert_not(tw_workspace_states_are_stale(growing.workspace));
	cr_assert_gt(tw_states_built_until(tw_workspace_states(growing.workspace)), 2900 * ROUND_NS);
	expect_oracles_states(&growing, "hosts/*", TW_TIME_MIN);
}

Test(catching_up, only_what_is_new_is_read_and_the_index_stays_small)
{
	g_auto(Growing) growing = { 0 };
	start(&growing, 40000, 0.004);
	grow(&growing, 0.98, NULL);
	g_autoptr(TwQuery) query = tw_workspace_query(growing.workspace, "tid == 101", NULL, NULL, NULL);
	g_autoptr(TwMatches) matches = tw_matches_new(query, all_time);
	g_autoptr(TwWorker) worker = tw_worker_start(tw_matches_job(matches), &growing.listener);
	growing_settle(&growing, worker);

	const uint64_t before = tw_file_bytes_read();
	for (int count = 0; count < 10; count++)
		growing_settle(&growing, worker);
	cr_assert_lt(tw_file_bytes_read() - before, UINT64_C(65536));
	const uint64_t size =
		growing.copied[STREAM_CPU0] + growing.copied[STREAM_CPU1] + growing.copied[STREAM_USER];
	grow(&growing, 0.99, worker);
	cr_assert_lt(tw_file_bytes_read() - before, size / 6, "%" PRIu64 " of %" PRIu64,
	             tw_file_bytes_read() - before, size);

	expect_oracles_index(&growing);
	const TwIndex *index = tw_workspace_index(growing.workspace);
	size_t blocks = 0;
	for (GrowingStream stream = 0; stream < STREAM_COUNT; stream++)
		blocks += index->streams[stream]->blocks->len;
	cr_assert(blocks > 16384 && blocks < 70000, "%zu", blocks);
}
