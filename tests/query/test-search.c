/* Searches and counts of matches, against a plain scan. */
#include <string.h>

#include "analysis/query/matches.h"
#include "tests/query/fixture.h"
#include "trace/stream.h"
#include "traceset/traceset.h"
#include "workspace/workspace.h"

typedef struct {
	const char *filter;
	const char *name; /* NULL for any. */
	int64_t tid;      /* TW_NO_ID for any. */
} Case;

static const Case cases[] = {
	{ "", NULL, TW_NO_ID },
	{ "tid == 3", NULL, 3 },
	{ "name == \"irq_handler_exit\"", "irq_handler_exit", TW_NO_ID },
	{ "name == \"app:tick\" && tid == 2", "app:tick", 2 },
	{ "name == \"sched_waking\"", "sched_waking", TW_NO_ID },
};

static GArray *expected_stops(const GArray *scanned, const Case *wanted, TwSearchStops stops)
{
	GArray *places = g_array_new(FALSE, FALSE, sizeof(TwPlace));
	for (guint i = 0; i < scanned->len; i++) {
		const Scanned *row = &g_array_index(scanned, Scanned, i);
		const bool matches = row->type && (!wanted->name || strcmp(row->type->name, wanted->name) == 0) &&
		                     (wanted->tid == TW_NO_ID || row->tid == wanted->tid);
		if (matches || (!row->type && stops == TW_SEARCH_WITH_NOTICES))
			g_array_append_val(places, row->place);
	}
	return places;
}

/* Steps with a deadline that has passed, and expects the place at `index`, or the end if there is none. */
static void expect_step(TwSearch *search, bool is_forward, const GArray *places, int index)
{
	TwSearchStatus status = TW_SEARCH_NOT_YET;
	while (status == TW_SEARCH_NOT_YET)
		status = is_forward ? tw_search_next(search, 0) : tw_search_previous(search, 0);
	const bool is_right =
		index < 0 || index >= (int)places->len
			? status == TW_SEARCH_END && !tw_search_event(search)
			: status == TW_SEARCH_FOUND && tw_place_compare(tw_event_place(tw_search_event(search)),
	                                                        g_array_index(places, TwPlace, index)) == 0;
	if (!is_right)
		cr_assert_fail("wrong step to %d of %u, %s", index, places->len, is_forward ? "on" : "back");
}

static void wander(TwSearch *search, const GArray *scanned, const GArray *places, GRand *random)
{
	const TwPlace start =
		g_array_index(scanned, Scanned, g_rand_int_range(random, 0, (gint32)scanned->len)).place;
	const bool is_past = g_rand_boolean(random);
	(is_past ? tw_search_seek_past : tw_search_seek_place)(search, start);
	int next = 0;
	while (next < (int)places->len && tw_place_compare(g_array_index(places, TwPlace, next), start) < is_past)
		next++;
	int previous = next - 1;
	for (int step = 0; step < 12; step++) {
		const bool is_forward = g_rand_boolean(random);
		const int index = CLAMP(is_forward ? next : previous, -1, (int)places->len);
		expect_step(search, is_forward, places, index);
		next = index + 1;
		previous = index - 1;
	}
}

static void compare_search(const TwQuery *query, const GArray *scanned, const Case *wanted,
                           TwSearchStops stops)
{
	g_autoptr(GArray) places = expected_stops(scanned, wanted, stops);
	g_autoptr(TwSearch) search = tw_search_new(query, stops);
	for (int i = 0; i <= (int)places->len; i++)
		expect_step(search, true, places, i);
	for (int i = (int)places->len - 1; i >= -1; i--)
		expect_step(search, false, places, i);
	g_autoptr(GRand) random = g_rand_new_with_seed(places->len);
	for (int seek = 0; seek < 8; seek++)
		wander(search, scanned, places, random);
}

static void compare_count(const TwQuery *query, const GArray *scanned, const Case *wanted)
{
	g_autoptr(GArray) places = expected_stops(scanned, wanted, TW_SEARCH_EVENTS_ONLY);
	const TwRange range = { g_array_index(scanned, Scanned, scanned->len / 4).place.time,
		                    g_array_index(scanned, Scanned, scanned->len / 2).place.time };
	uint64_t count = 0;
	for (guint i = 0; i < places->len; i++) {
		const TwTime time = g_array_index(places, TwPlace, i).time;
		count += range.begin <= time && time <= range.end;
	}
	g_autoptr(TwMatches) matches = tw_matches_new(query, range);
	run_job(tw_matches_job(matches));
	cr_expect_eq(tw_matches_totals(matches).events, count, "%s", wanted->filter);
	double slices[2];
	tw_matches_density(matches, range, slices, 2);
	cr_expect_float_eq(slices[0] + slices[1], (double)count, 0.01, "%s", wanted->filter);

	g_autoptr(TwSearch) search = tw_search_new(query, TW_SEARCH_EVENTS_ONLY);
	tw_search_set_bounds(search, range);
	tw_search_seek(search, range.begin);
	while (tw_search_next(search, TW_NO_DEADLINE) == TW_SEARCH_FOUND)
		count--;
	cr_expect_eq(count, 0, "%s", wanted->filter);
}

/* Indexes none, a part, or all of the traceset. */
static TwIndex *index_some(const TwTraceset *traceset, guint32 halves)
{
	TwIndex *index = tw_index_new(traceset);
	g_autoptr(TwJob) job = tw_index_build(index);
	while (tw_job_progress(job) < halves / 2.0)
		tw_job_step(job, 0);
	return index;
}

Test(search, agrees_with_a_scan_however_much_is_indexed)
{
	for (guint32 seed = 0; seed < 3; seed++) {
		g_autoptr(TwTraceset) traceset = open_traceset(write_random_session(seed));
		for (guint i = 0; i < traceset->streams->len; i++)
			tw_traceset_stream(traceset, i)->chunk_bytes = 2048;
		g_autoptr(GArray) scanned = scan_naively(traceset);
		g_autoptr(TwIndex) index = index_some(traceset, seed % 3);
		const TwQuerySetting setting = { .traceset = traceset, .index = index };
		for (const Case *wanted = cases; wanted < cases + G_N_ELEMENTS(cases); wanted++) {
			g_autoptr(TwQuery) query = tw_query_new_in(&setting, wanted->filter, NULL, NULL);
			compare_search(query, scanned, wanted, TW_SEARCH_WITH_NOTICES);
			compare_search(query, scanned, wanted, TW_SEARCH_EVENTS_ONLY);
			compare_count(query, scanned, wanted);
		}
	}
}

static int count_pauses(const TwQuerySetting *setting)
{
	g_autoptr(TwQuery) query = tw_query_new_in(setting, "name == \"sched_switch\"", NULL, NULL);
	g_autoptr(TwSearch) search = tw_search_new(query, TW_SEARCH_WITH_NOTICES);
	int pauses = 0;
	for (double progress = 0; tw_search_next(search, 0) == TW_SEARCH_NOT_YET; pauses++) {
		cr_assert_gt(tw_search_progress(search), progress);
		progress = tw_search_progress(search);
	}
	cr_expect_eq(tw_event_sort_time(tw_search_event(search)), 50000);
	return pauses;
}

Test(search, pauses_in_a_long_stretch_unless_the_index_lets_it_jump)
{
	const char *folder = test_folder();
	TestTrace *trace = new_kernel_trace(folder, NULL);
	TestStream *cpu = test_trace_add_stream(trace, 0);
	for (uint64_t time = 0; time < 50000; time++)
		test_stream_event(cpu, time, "syscall_entry_read", "");
	write_switch(cpu, 50000, 1, 2);
	test_trace_finish(trace);
	g_autoptr(TwTraceset) traceset = open_traceset(folder);
	g_autoptr(TwIndex) index = index_some(traceset, 2);
	cr_expect_gt(count_pauses(&(TwQuerySetting){ .traceset = traceset }), 3);
	cr_expect_eq(count_pauses(&(TwQuerySetting){ .traceset = traceset, .index = index }), 0);
}

static uint64_t count_matches(const TwQuery *query)
{
	g_autoptr(TwMatches) matches = tw_matches_new(query, ALL_TIME);
	run_job(tw_matches_job(matches));
	return tw_matches_totals(matches).events;
}

static uint64_t count_filter(const TwTraceset *traceset, const TwStates *states, const char *filter)
{
	g_autoptr(TwQuery) query = make_query(traceset, states, filter);
	return count_matches(query);
}

Test(query, hides_types_and_combines)
{
	g_autoptr(TwTraceset) traceset = open_traceset(test_demo());
	g_autoptr(TwIndex) index = index_some(traceset, 2);
	const TwEventType *hidden = NULL;
	for (size_t i = 0; !hidden || strcmp(hidden->name, "sched_switch") != 0; i++)
		hidden = tw_traceset_event_type(traceset, i);
	cr_expect_eq(tw_index_type_count(index, hidden), 2693);

	g_autoptr(TwQuery) all = make_query(traceset, NULL, NULL);
	g_autoptr(TwQuery) shown = tw_query_without(all, &hidden, 1);
	cr_expect_eq(count_matches(shown), 39154 - 2693);
	g_autoptr(TwQuery) thread = make_query(traceset, NULL, "tid == 203");
	g_autoptr(TwQuery) both = tw_query_within(thread, shown);
	cr_expect_str_eq(tw_query_text(both), "tid == 203");
	cr_expect_eq(count_matches(both), count_filter(traceset, NULL, "tid == 203 && name != \"sched_switch\""));
	cr_expect_lt(count_matches(both), count_matches(thread));
	g_autoptr(TwMatcher) matcher = tw_matcher_new(both);
	cr_expect_not(tw_matcher_may_match(matcher, hidden));
}

Test(query, reads_states_and_waits_for_them)
{
	g_autoptr(TwTraceset) traceset = open_traceset(test_demo());
	g_autoptr(TwStates) states = tw_states_new();
	g_autoptr(TwQuery) by_tid = make_query(traceset, states, "tid == 205");
	g_autoptr(TwQuery) query = make_query(
		traceset, states,
		"comm == \"logrotate\" && pid == 198 && op == 129 && state(\"threads/203/status\") == \"blocked\" && "
		"state(\"hosts/demo/threads/203/syscall\") == \"futex\" && uaddr == 0x560c10e2a7c0");
	cr_expect_not(tw_query_needs_states(by_tid));
	cr_expect(tw_query_needs_states(query));
	g_autoptr(TwSearch) search = tw_search_new(query, TW_SEARCH_EVENTS_ONLY);
	cr_expect_eq(tw_search_next(search, 0), TW_SEARCH_NOT_YET);
	run_job(tw_states_build(states, traceset, TW_TIME_MAX));
	cr_assert_eq(tw_search_next(search, TW_NO_DEADLINE), TW_SEARCH_FOUND);
	cr_expect_eq(tw_event_sort_time(tw_search_event(search)), INT64_C(1798187725846716155));
	cr_expect_eq(count_filter(traceset, states, "state(\"threads/99999/name\") == \"*\""), 0);
}

static void ignore_change(G_GNUC_UNUSED TwListener *listener)
{
}

Test(query, in_a_workspace_reads_times_and_runs_after_the_states)
{
	g_autoptr(TwWorkspace) workspace =
		tw_workspace_open((const char *const[]){ test_demo(), NULL }, NULL, NULL, TW_ZONE_UTC, NULL);
	TwListener listener = { ignore_change };
	tw_workspace_start(workspace, &listener);
	g_autoptr(TwQuery) query = tw_workspace_query(
		workspace, "pid == 198 && time == \"08:35:25.846716155\" && comm == \"logrotate\"", NULL, NULL, NULL);
	cr_assert_not_null(query);
	while (!tw_query_is_ready(query))
		g_main_context_iteration(NULL, TRUE);
	g_autoptr(TwMatches) matches = tw_matches_new(query, ALL_TIME);
	g_autoptr(TwWorker) worker = tw_worker_start(tw_matches_job(matches), &listener);
	while (!tw_worker_is_done(worker))
		g_main_context_iteration(NULL, TRUE);
	cr_expect_eq(tw_matches_totals(matches).events, 1);

	g_autoptr(TwSearch) search = tw_search_new(query, TW_SEARCH_EVENTS_ONLY);
	cr_assert_eq(tw_search_next(search, TW_NO_DEADLINE), TW_SEARCH_FOUND);
	g_autoptr(TwValueReader) reader = tw_workspace_reader(workspace, "tid", TW_OWNERS_EXACT, NULL, NULL);
	cr_expect_eq(tw_value_reader_read(reader, tw_search_event(search)).value.signed_int, 205);
}
