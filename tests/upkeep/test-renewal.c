/* What a workspace carries over when its traceset is outgrown, and what it does before there is one trace. */
#include "tests/upkeep/growing.h"

#include "analysis/query/matches.h"
#include "provider/replay.h"
#include "tracewalk/check.h"
#include "tracewalk/spans.h"
#include "tracewalk/stats.h"
#include "workspace/bookmark_holds.h"

static const char provider_text[] = "version: 1\nrules:\n  - on: app:step\n    set:\n      step: \"{n}\"\n";

static const TwTraceset *traceset_of(const Growing *growing)
{
	return tw_workspace_traceset(growing->workspace);
}

static void replace(Growing *growing)
{
	growing_await(growing, TW_NEWS_OUTGROWN);
	TwWorkspace *successor = tw_workspace_open_successor(growing->workspace, NULL);
	cr_assert(successor);
	tw_workspace_free(growing->workspace);
	growing->workspace = successor;
	tw_workspace_start(successor, &growing->listener);
	growing_set_patience(growing, TW_TIME_MAX);
}

static void renew(Growing *growing)
{
	growing_await(growing, TW_NEWS_OUTGROWN);
	cr_assert(tw_workspace_renew(growing->workspace, NULL));
	growing_set_patience(growing, TW_TIME_MAX);
}

static TwAlignment alignment_of(const Growing *growing, const char *name)
{
	g_autoptr(GPtrArray) traces = tw_traceset_find_traces(traceset_of(growing), name, NULL);
	cr_assert(traces);
	return tw_traceset_alignment(traceset_of(growing), traces->pdata[0]);
}

static void run(TwJob *job)
{
	cr_assert_eq(tw_job_run(job), TW_JOB_DONE);
	tw_job_free(job);
}

static bool add_bookmark(TwWorkspace *workspace, const char *name, TwTime time, GError **error)
{
	g_autoptr(TwBookmark) bookmark = tw_bookmark_new_time(name, time);
	return tw_bookmarks_add(tw_workspace_bookmarks(workspace), bookmark, TW_BOOKMARK_REFUSE, error);
}

Test(renewal, nothing_breaks_before_the_first_trace)
{
	g_auto(Growing) growing = { 0 };
	growing_init(&growing, 100);
	growing_open(&growing, 0, NULL);
	const TwRange all_time = { TW_TIME_MIN, TW_TIME_MAX };
	for (TwTask task = 0; task < TW_TASK_COUNT; task++)
		run(tw_workspace_job(growing.workspace, task));
	g_autoptr(TwQuery) query = tw_workspace_query(growing.workspace, "tid == 3", NULL, NULL, NULL);
	g_autoptr(TwSearch) search = tw_search_new(query, TW_SEARCH_WITH_NOTICES);
	cr_assert_eq(tw_search_next(search, TW_NO_DEADLINE), TW_SEARCH_END);
	cr_assert_eq(tw_search_previous(search, TW_NO_DEADLINE), TW_SEARCH_END);
	g_autoptr(TwStats) stats = tw_stats_new(query, "thread", all_time, NULL);
	run(tw_stats_job(stats));
	cr_assert_eq(tw_stats_row_count(stats), 0);
	g_autoptr(TwCheck) check = tw_check_new(traceset_of(&growing));
	run(tw_check_job(check));
	g_autoptr(TwSync) sync = tw_workspace_sync(growing.workspace);
	run(tw_sync_job(sync));
	g_autoptr(TwPosition) position = tw_workspace_restore(growing.workspace);
	cr_assert(tw_position_save(position, traceset_of(&growing), NULL));

	g_autoptr(GError) error = NULL;
	cr_assert_not(add_bookmark(growing.workspace, "soon", 5, &error));
	cr_assert_str_eq(error->message, "bookmarks cannot be changed until an event has come");
	tw_workspace_start(growing.workspace, &growing.listener);
	growing_settle(&growing, NULL);
	cr_assert_eq(tw_workspace_progress(growing.workspace, TW_TASK_INDEX), 1);
}

static void expect_settings_to_wait(void (*change_over)(Growing *growing))
{
	g_auto(Growing) growing = { 0 };
	growing_init(&growing, 1000);
	growing_open(&growing, 0, "ust=50ns");
	const char *provider = test_path(test_folder(), "steps.yaml");
	test_write_text(provider, provider_text);
	g_autoptr(GError) error = NULL;
	cr_assert(tw_workspace_add_provider(growing.workspace, provider, &error), "%s",
	          error ? error->message : "");
	cr_assert(tw_workspace_add_drift(growing.workspace, "ust=2", NULL));
	cr_assert_not(tw_workspace_add_drift(growing.workspace, "ust=fast", NULL));
	tw_workspace_start(growing.workspace, &growing.listener);

	growing_write_stream(&growing, STREAM_CPU0, 1);
	growing_write_stream(&growing, STREAM_CPU1, 1);
	while (tw_traceset_trace_count(traceset_of(&growing)) < 1)
		change_over(&growing);
	cr_assert(tw_workspace_set_offset(growing.workspace, "kernel", 7, NULL));
	growing_write_stream(&growing, STREAM_USER, 0);
	while (tw_traceset_trace_count(traceset_of(&growing)) < 2)
		change_over(&growing);
	cr_assert_eq(alignment_of(&growing, "ust").offset, 50);
	cr_assert_eq(alignment_of(&growing, "ust").drift, 0);

	growing_write_stream(&growing, STREAM_USER, 1);
	while (alignment_of(&growing, "ust").drift == 0)
		change_over(&growing);
	cr_assert_eq(alignment_of(&growing, "ust").pivot, ROUND_NS + 300);
	cr_assert_eq(alignment_of(&growing, "ust").offset, 50);
	cr_assert_eq(alignment_of(&growing, "kernel").offset, 7);
	growing_end(&growing);
	growing_settle(&growing, NULL);
	const TwStates *states = tw_workspace_states(growing.workspace);
	g_autoptr(GPtrArray) keys = tw_states_find_keys(states, "step");
	cr_assert_eq(keys->len, 1);
	cr_assert_eq(tw_states_at(states, keys->pdata[0], 2000 * ROUND_NS).value.unsigned_int, 999);
	cr_assert_null(tw_workspace_take_warning(growing.workspace));
}

Test(renewal, settings_wait_for_their_trace_in_a_successor)
{
	expect_settings_to_wait(replace);
}

Test(renewal, settings_wait_for_their_trace_in_place)
{
	expect_settings_to_wait(renew);
}

Test(renewal, a_setting_that_never_applied_is_reported_at_the_end)
{
	g_auto(Growing) growing = { 0 };
	growing_init(&growing, 100);
	growing_write(&growing, 1);
	growing_open(&growing, 0, "kernle=1ms");
	growing_end(&growing);
	g_autofree char *warning = tw_workspace_take_warning(growing.workspace);
	cr_assert_str_eq(warning, "the offset 'kernle=1ms' was not used: no events of such a trace came");
}

Test(renewal, bookmarks_and_user_states_last_and_are_found_on_the_finished_trace)
{
	g_auto(Growing) growing = { 0 };
	growing_init(&growing, 1000);
	growing_write_stream(&growing, STREAM_CPU0, 0.5);
	growing_open(&growing, 0, NULL);
	cr_assert(add_bookmark(growing.workspace, "stall", 5 * ROUND_NS, NULL));
	const TwAssignment phase = {
		.key = "phase", .interval = { { .kind = TW_VALUE_SIGNED, .signed_int = 4 }, ROUND_NS, 9 * ROUND_NS }
	};
	cr_assert(tw_workspace_set_state(growing.workspace, &phase, NULL));
	growing_write(&growing, 1);
	renew(&growing);
	TwWorkspace *const workspaces[] = { growing.workspace, growing.oracle };
	for (size_t i = 0; i < G_N_ELEMENTS(workspaces); i++) {
		const TwBookmark *bookmark = tw_bookmarks_find(tw_workspace_bookmarks(workspaces[i]), "stall", NULL);
		cr_assert(bookmark);
		cr_assert_eq(tw_bookmark_range(bookmark).begin, 5 * ROUND_NS);
		g_autoptr(GPtrArray) keys = tw_states_find_keys(tw_workspace_user_states(workspaces[i]), "phase");
		cr_assert_eq(keys->len, 1);
	}
}

static TwValueKind kind_at(const TwStates *states, const char *name, TwTime time)
{
	g_autoptr(GPtrArray) keys = tw_states_find_keys(states, name);
	cr_assert_eq(keys->len, 1);
	return tw_states_at(states, keys->pdata[0], time).value.kind;
}

Test(renewal, states_and_replays_begin_where_events_are_kept)
{
	g_auto(Growing) growing = { 0 };
	growing_init(&growing, 3000);
	growing_write(&growing, 1);
	growing_open(&growing, 1000 * ROUND_NS, NULL);
	tw_workspace_start(growing.workspace, &growing.listener);
	replace(&growing);
	growing_settle(&growing, NULL);
	const TwTime since = tw_traceset_kept_since(traceset_of(&growing));
	cr_assert_gt(since, 1900 * ROUND_NS);
	cr_assert_eq(kind_at(tw_workspace_states(growing.workspace), "threads/101/status", since - 1),
	             TW_VALUE_NONE);
	expect_oracles_states(&growing, "*/status", since + 20 * ROUND_NS);

	const TwTime horizon = tw_traceset_horizon(traceset_of(&growing));
	TwReplay replay = { 0 };
	run(tw_replay_job(&replay, traceset_of(&growing), horizon, (TwReplaySize){ 20000, 20000 }, NULL));
	g_autoptr(TwStates) states = replay.states;
	cr_assert(replay.range.begin == since && replay.range.end == horizon + 1);
	cr_assert_eq(kind_at(states, "threads/101/status", since - 1), TW_VALUE_NONE);
	cr_assert_eq(kind_at(states, "threads/101/status", horizon), TW_VALUE_STRING);
}

Test(renewal, a_bookmark_of_another_program_holds_its_events_until_it_is_removed)
{
	g_auto(Growing) growing = { 0 };
	growing_init(&growing, 12000);
	growing_write(&growing, 0.7);
	growing_open(&growing, 1000 * ROUND_NS, NULL);
	TwBookmarkHolds *holds = tw_bookmark_holds_new(tw_workspace_own_traceset(growing.workspace));
	cr_assert(add_bookmark(growing.oracle, "stall", 6000 * ROUND_NS, NULL));
	tw_bookmark_holds_refresh(holds);
	growing_await(&growing, TW_NEWS_OUTGROWN);
	g_autoptr(TwWorkspace) held = tw_workspace_open_successor(growing.workspace, NULL);
	cr_assert_eq(tw_traceset_kept_since(tw_workspace_traceset(held)), 6000 * ROUND_NS - TW_BOOKMARK_MARGIN);

	cr_assert(tw_bookmarks_remove(tw_workspace_bookmarks(growing.oracle), "stall", NULL));
	tw_bookmark_holds_refresh(holds);
	TwWorkspace *first = growing.workspace;
	growing.workspace = g_steal_pointer(&held);
	growing_write(&growing, 0.74);
	while (tw_traceset_kept_since(traceset_of(&growing)) < 6000 * ROUND_NS)
		replace(&growing);
	tw_bookmark_holds_free(holds);
	tw_workspace_free(first);
}
