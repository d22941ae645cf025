/* A caller's common slips give a critical warning or an error, not a crash. */
#include "tests/api/fixture.h"

static unsigned warnings;

static void count_warning(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                          G_GNUC_UNUSED const char *message, G_GNUC_UNUSED void *data)
{
	warnings++;
}

static void catch_warnings(void)
{
	g_log_set_always_fatal(G_LOG_LEVEL_ERROR);
	g_log_set_default_handler(count_warning, NULL);
}

TestSuite(misuse, .init = catch_warnings);

#define EXPECT_CAUGHT(call) cr_expect((warnings = 0, !(call) && warnings > 0), #call)

Test(misuse, things_of_another_traceset)
{
	const char *folder = test_folder();
	write_ticks(folder, "a", 100, 2);
	g_autoptr(TwTraceset) traceset = open_path(folder);
	g_autoptr(TwTraceset) other = open_path(folder);
	const TwTrace *trace = tw_traceset_trace(other, 0);
	const TwEventType *type = tw_traceset_event_type(other, 0);
	g_autoptr(TwQuery) query = tw_query_new(traceset, NULL, NULL, NULL);
	g_autoptr(TwQuery) foreign = tw_query_new(other, NULL, NULL, NULL);
	TwRange range;
	EXPECT_CAUGHT(tw_traceset_member(traceset, trace));
	EXPECT_CAUGHT(tw_traceset_trace_range(traceset, trace, &range));
	EXPECT_CAUGHT(tw_traceset_set_offset(traceset, trace, 5, NULL));
	EXPECT_CAUGHT(tw_traceset_set_alignment(traceset, trace, (TwAlignment){ .offset = 5 }, NULL));
	EXPECT_CAUGHT(tw_traceset_offset(traceset, trace));
	EXPECT_CAUGHT(tw_cursor_new_for_member(traceset, tw_traceset_root(other)));
	EXPECT_CAUGHT(tw_query_within(query, foreign));
	EXPECT_CAUGHT(tw_query_without(query, &type, 1));
}

Test(misuse, a_result_that_was_not_checked)
{
	const char *folder = test_folder();
	write_ticks(folder, "a", 100, 2);
	g_autoptr(TwTraceset) traceset = open_path(folder);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	g_autoptr(TwStates) states = tw_states_new();
	const TwEventType *missing = tw_traceset_find_event_type(traceset, "tock");
	EXPECT_CAUGHT(tw_event_type(tw_cursor_event(cursor)));
	EXPECT_CAUGHT(tw_event_type_name(missing));
	EXPECT_CAUGHT(tw_field_reader_new(missing, "number", NULL));
	EXPECT_CAUGHT(tw_event_type_scope(tw_traceset_event_type(traceset, 0), (TwScope)TW_SCOPE_COUNT));
	EXPECT_CAUGHT(tw_states_at(states, tw_states_find_key(states, "nothing", NULL), 0).value.kind);
	EXPECT_CAUGHT(tw_cursor_new(NULL));
}

Test(misuse, states_that_were_never_built)
{
	g_autoptr(TwTraceset) traceset = open_path(test_demo());
	g_autoptr(TwStates) states = tw_states_new();
	GError *error = NULL;
	cr_expect_null(tw_query_new_with(traceset, NULL, states, "pid == 198", &error));
	expect_error(&error, TW_ERROR_USAGE, "given no states");

	g_autoptr(TwQuery) query = tw_query_new(traceset, states, "pid == 198", NULL);
	g_autoptr(TwStats) stats = tw_stats_new(query, "name", tw_range_all(), NULL);
	g_autoptr(TwJob) counting = tw_stats_job(stats);
	EXPECT_CAUGHT(tw_job_run(counting) != TW_JOB_DONE);

	g_autoptr(TwQuery) all = tw_query_new(traceset, states, NULL, NULL);
	g_autoptr(TwStats) by_pid = tw_stats_new(all, "pid", tw_range_all(), NULL);
	g_autoptr(TwJob) grouping = tw_stats_job(by_pid);
	EXPECT_CAUGHT(tw_job_run(grouping) != TW_JOB_DONE);

	g_autoptr(TwSpans) spans = tw_spans_new(traceset);
	tw_spans_set_query(spans, query);
	g_autoptr(TwJob) pairing = tw_spans_job(spans);
	EXPECT_CAUGHT(tw_job_run(pairing) != TW_JOB_DONE);

	g_autoptr(TwExport) export =
		tw_export_new(query, tw_range_all(), TW_EXPORT_CTF, test_path(test_folder(), "cut"), 0, NULL);
	g_autoptr(TwJob) writing = tw_export_job(export);
	tw_job_run(writing);
	cr_expect_not(tw_export_commit(export, &error));
	expect_error(&error, TW_ERROR_USAGE, "are not built");
}

Test(misuse, states_whose_job_was_cut_short)
{
	g_autoptr(TwTraceset) traceset = open_path(test_demo());
	g_autoptr(TwStates) states = tw_states_new();
	tw_job_free(tw_states_load_or_build(states, traceset));
	EXPECT_CAUGHT((tw_job_free(tw_states_load_or_build(states, traceset)), false));
}

Test(misuse, states_that_are_filled_already)
{
	g_autoptr(TwTraceset) traceset = open_path(test_demo());
	g_autoptr(TwStates) states = tw_states_new();
	g_autoptr(TwJob) job = tw_states_build(states, traceset, TW_TIME_MAX);
	tw_job_run(job);
	EXPECT_CAUGHT(tw_states_build(states, traceset, TW_TIME_MAX));
	EXPECT_CAUGHT(tw_states_follow(states, traceset));
}

Test(misuse, nothing_to_open_and_indexes_beyond_the_end)
{
	GError *error = NULL;
	cr_expect_null(tw_traceset_open((const char *const[]){ NULL }, &error));
	expect_error(&error, TW_ERROR_USAGE, "no path");
	g_autoptr(TwTraceset) traceset = open_path(test_demo());
	g_autoptr(TwBookmarks) bookmarks = tw_bookmarks_open(traceset);
	cr_expect_null(tw_bookmarks_get(bookmarks, 0));
	g_autoptr(TwQuery) query = tw_query_new(traceset, NULL, NULL, NULL);
	g_autoptr(TwStats) stats = tw_stats_new(query, "cpu", tw_range_all(), NULL);
	g_autoptr(TwJob) job = tw_stats_job(stats);
	tw_job_run(job);
	cr_expect(tw_stats_row(stats, 3) && !tw_stats_row(stats, 4));
	cr_expect_eq(warnings, 0);
}

Test(misuse, a_filter_that_needs_states_and_is_given_none)
{
	GError *error = NULL;
	g_autoptr(TwTraceset) traceset = open_path(test_demo());
	g_autoptr(TwStates) states = tw_states_new();
	const char *const filters[] = { "pid == 198", "comm == \"sh\"", "state(\"cpus/0/status\") == 1" };
	for (size_t i = 0; i < G_N_ELEMENTS(filters); i++) {
		cr_expect_null(tw_query_new(traceset, NULL, filters[i], &error));
		expect_error(&error, TW_ERROR_USAGE, "given no states");
		g_autoptr(TwQuery) query = tw_query_new(traceset, states, filters[i], NULL);
		cr_expect(query && tw_query_needs_states(query));
	}
	g_autoptr(TwQuery) query = tw_query_new(traceset, NULL, "tid == 198", NULL);
	cr_expect_not_null(query);
}

Test(misuse, a_field_in_the_wrong_scope)
{
	GError *error = NULL;
	g_autoptr(TwTraceset) traceset = open_path(test_demo());
	const TwEventType *type = tw_traceset_find_event_type(traceset, "sched_switch");
	cr_expect_null(tw_field_reader_new_in_scope(type, TW_SCOPE_PACKET_CONTEXT, "prev_tid", &error));
	expect_error(&error, TW_ERROR_NOT_FOUND, "no field 'prev_tid' in that scope");
}
