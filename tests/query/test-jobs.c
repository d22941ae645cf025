/* Scans on several threads: their results are those of one, and they keep a job's promises. */
#include "analysis/query/matches.h"
#include "base/value.h"
#include "tests/query/fixture.h"
#include "traceset/crew.h"
#include "tracewalk/check.h"
#include "tracewalk/stats.h"

enum {
	SEEDS = 6,
	SMALL_CHUNK_BYTES = 2048, /* So that small streams divide. */
	DENSITY_SLICES = 50,
};

static const unsigned job_counts[] = { 2, 7 };

static TwTraceset *open_for(const char *path, unsigned jobs)
{
	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_jobs(options, jobs);
	TwTraceset *traceset = tw_traceset_open_with((const char *[]){ path, NULL }, options, NULL);
	cr_assert_not_null(traceset);
	for (guint i = 0; i < traceset->streams->len; i++)
		tw_traceset_stream(traceset, i)->chunk_bytes = SMALL_CHUNK_BYTES;
	return traceset;
}

/* Garbles events, and with small packets the start of one. */
static const char *write_damaged_session(guint32 seed)
{
	const char *folder = write_random_session(seed);
	const char *path = test_path(folder, "kernel/channel0_0");
	g_autoptr(GRand) random = g_rand_new_with_seed(seed);
	uint8_t garbage[40];
	for (guint32 i = 0; i < seed; i++) {
		for (size_t b = 0; b < sizeof garbage; b++)
			garbage[b] = (uint8_t)g_rand_int(random);
		const uint64_t offset =
			(uint64_t)g_rand_int_range(random, 4096, (gint32)(test_file_size(path) - sizeof garbage));
		test_patch(path, i % 2 ? offset / 4096 * 4096 : offset, garbage, sizeof garbage);
	}
	return folder;
}

/* Backwards, which compares as well and is far quicker than printf. */
static void add_number(GString *text, uint64_t number)
{
	do
		g_string_append_c(text, (char)('0' + number % 10));
	while (number /= 10);
	g_string_append_c(text, ' ');
}

static void describe_matches(GString *text, const TwQuery *query, TwRange range)
{
	g_autoptr(TwMatches) matches = tw_matches_new(query, range);
	run_job(tw_matches_job(matches));
	const TwTotals totals = tw_matches_totals(matches);
	add_number(text, totals.events);
	add_number(text, totals.lost_events);
	add_number(text, totals.lost_packets);
	add_number(text, totals.damaged_places);
	double slices[DENSITY_SLICES];
	tw_matches_density(matches, range, slices, DENSITY_SLICES);
	for (size_t i = 0; i < DENSITY_SLICES; i++)
		g_string_append_printf(text, "%a ", slices[i]);
}

static void describe_stats(GString *text, const TwQuery *query, const char *by, TwRange range)
{
	g_autoptr(TwStats) stats = tw_stats_new(query, by, range, NULL);
	run_job(tw_stats_job(stats));
	add_number(text, tw_stats_events(stats));
	add_number(text, tw_stats_unlisted_events(stats));
	add_number(text, tw_stats_lost_events(stats));
	for (size_t i = 0; i < tw_stats_row_count(stats); i++) {
		const TwStatsRow *row = tw_stats_row(stats, i);
		if (row->key.kind == TW_VALUE_STRING)
			g_string_append_len(text, row->key.bytes.data, (gssize)row->key.bytes.length);
		add_number(text, tw_value_is_integer(&row->key) ? row->key.unsigned_int : 0);
		add_number(text, row->events);
		add_number(text, (uint64_t)row->cpu_time);
		add_number(text, row->first.position + row->first.stream);
		add_number(text, row->last.position + row->last.stream);
	}
}

static void describe_check(GString *text, const TwTraceset *traceset)
{
	g_autoptr(TwCheck) check = tw_check_new(traceset);
	run_job(tw_check_job(check));
	add_number(text, tw_check_events(check));
	for (size_t i = 0; i < tw_check_notice_count(check); i++) {
		g_autofree char *description = tw_notice_describe(tw_check_notice(check, i));
		g_string_append(text, description);
	}
}

static char *describe_scans(const char *path, unsigned jobs)
{
	g_autoptr(TwTraceset) traceset = open_for(path, jobs);
	g_autoptr(GArray) stretches = tw_stretches_new(traceset, ALL_TIME, jobs);
	cr_assert_eq(stretches->len > traceset->streams->len, jobs > 1);
	TwRange all = { 0, 0 };
	tw_traceset_range(traceset, &all);
	const TwDuration quarter = (all.end - all.begin) / 4;
	const TwRange middle = { all.begin + quarter, all.end - quarter };

	GString *text = g_string_new(NULL);
	describe_check(text, traceset);
	for (const char *const *filter = (const char *[]){ "", "tid == 3", "next_tid > 2", NULL }; *filter;
	     filter++) {
		g_autoptr(TwQuery) query = make_query(traceset, NULL, *filter);
		describe_matches(text, query, all);
		describe_matches(text, query, middle);
		describe_stats(text, query, "thread", middle);
	}
	g_autoptr(TwQuery) everything = make_query(traceset, NULL, "");
	for (const char *const *by = (const char *[]){ "name", "thread", "cpu", "next_tid", NULL }; *by; by++)
		describe_stats(text, everything, *by, ALL_TIME);
	return g_string_free(text, FALSE);
}

Test(jobs, results_do_not_depend_on_their_number)
{
	for (guint32 seed = 0; seed < SEEDS; seed++) {
		const char *path = write_damaged_session(seed);
		g_autofree char *alone = describe_scans(path, 1);
		for (size_t i = 0; i < G_N_ELEMENTS(job_counts); i++) {
			g_autofree char *together = describe_scans(path, job_counts[i]);
			cr_assert(g_str_equal(alone, together), "seed %u differs with %u jobs", seed, job_counts[i]);
		}
	}
}

static const char *write_ticks(int count, int values)
{
	const char *folder = test_folder();
	TestTrace *trace = new_user_trace(folder, NULL);
	TestStream *stream = test_trace_add_stream(trace, 0);
	g_autoptr(TestBits) body = test_bits_new(TEST_LITTLE_ENDIAN);
	for (int i = 0; i < count; i++) {
		test_bits_clear(body);
		test_bits_put(body, (uint64_t)(i % values), 32);
		test_stream_raw_event(stream, 1000 + (uint64_t)i, 0, body);
	}
	test_trace_finish(trace);
	return folder;
}

Test(jobs, a_packet_from_the_future_does_not_end_a_range)
{
	/* Too many packets for opening to look at each, so it does not see time step back after the odd one. */
	const uint64_t packets = 17000;
	const uint64_t odd = 6001;
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, &(TestTraceOptions){ .padding = 1 });
	test_trace_declare(trace, "tick", "u8 n");
	TestStream *stream = test_trace_add_stream(trace, 0);
	for (uint64_t i = 1; i <= packets; i++) {
		const uint64_t time = (i == odd ? packets : i) * 1000;
		test_stream_event(stream, time, "tick", "n=1");
		test_stream_end_packet(stream, time);
	}
	test_trace_finish(trace);
	for (unsigned jobs = 1; jobs <= 7; jobs += 3) {
		g_autoptr(TwTraceset) traceset = open_for(folder, jobs);
		cr_assert_eq(traceset->streams->len, 1);
		g_autoptr(TwQuery) query = make_query(traceset, NULL, "");
		g_autoptr(TwMatches) matches = tw_matches_new_totals_only(query, (TwRange){ 5000000, 12000000 });
		run_job(tw_matches_job(matches));
		cr_expect_eq(tw_matches_totals(matches).events, 7000, "%u jobs", jobs);
	}
}

static char *describe_values(const char *path, unsigned jobs)
{
	g_autoptr(TwTraceset) traceset = open_for(path, jobs);
	g_autoptr(TwQuery) query = make_query(traceset, NULL, "");
	GString *text = g_string_new(NULL);
	describe_stats(text, query, "n", ALL_TIME);
	return g_string_free(text, FALSE);
}

Test(jobs, the_same_values_get_rows_when_there_are_many)
{
	/* More than a thread keeps to itself, then more than there are rows. */
	static const int value_counts[] = { 9000, TW_STATS_MOST_ROWS + 500 };
	for (size_t i = 0; i < G_N_ELEMENTS(value_counts); i++) {
		const char *path = write_ticks(value_counts[i] + 30000, value_counts[i]);
		g_autofree char *alone = describe_values(path, 1);
		g_autofree char *together = describe_values(path, 32);
		cr_assert(g_str_equal(alone, together));
	}
}

/* Its readers stand still in their first slice until the gate opens, but for that of the thread that steps.
 */
typedef struct {
	TwCrewTask task;
	GThread *stepper;
	atomic_bool is_open;
	atomic_uint waiting;
	atomic_uint readers;
	atomic_uint foreign_slices;
	atomic_uint records;
} Gate;

typedef struct {
	TwReader reader;
	Gate *gate;
} Visitor;

static TwReader *new_visitor(TwCrewTask *task)
{
	Visitor *visitor = g_new0(Visitor, 1);
	visitor->gate = (Gate *)task;
	visitor->gate->readers++;
	return &visitor->reader;
}

static void visit(TwReader *reader, const TwChunkSlice *slice)
{
	Gate *gate = ((Visitor *)reader)->gate;
	gate->records += slice->end - slice->first;
	if (g_thread_self() == gate->stepper)
		return;
	gate->foreign_slices++;
	gate->waiting++;
	while (!gate->is_open)
		g_usleep(100);
}

static void free_visitor(TwReader *reader)
{
	((Visitor *)reader)->gate->readers--;
	g_free(reader);
}

static TwJob *start_at_gate(Gate *gate, const TwTraceset *traceset)
{
	static const TwCrewOps ops = { .new_reader = new_visitor, .take = visit, .free_reader = free_visitor };
	gate->task = (TwCrewTask){ &ops, traceset, ALL_TIME, traceset->jobs, NULL };
	gate->stepper = g_thread_self();
	TwJob *job = tw_crew_job(&gate->task, NULL);
	cr_assert_eq(tw_job_step(job, 0), TW_JOB_RUNNING);
	while (gate->waiting < traceset->jobs - 1)
		g_usleep(100);
	return job;
}

Test(jobs, one_job_reads_on_the_stepping_thread_alone)
{
	g_autoptr(TwTraceset) traceset = open_for(write_ticks(20000, 1), 1);
	Gate gate = { .is_open = true };
	g_autoptr(TwJob) job = start_at_gate(&gate, traceset);
	cr_assert_eq(tw_job_run(job), TW_JOB_DONE);
	cr_assert_eq(gate.records, 20000);
	cr_assert_eq(gate.foreign_slices, 0);
}

Test(jobs, a_step_does_not_wait_for_a_slow_thread)
{
	g_autoptr(TwTraceset) traceset = open_for(write_ticks(20000, 1), 3);
	Gate gate = { .is_open = false };
	g_autoptr(TwJob) job = start_at_gate(&gate, traceset);
	cr_assert_eq(tw_job_step(job, g_get_monotonic_time() + 50000), TW_JOB_RUNNING);
	cr_assert(tw_job_progress(job) > 0 && tw_job_progress(job) < 1);
	gate.is_open = true;
	cr_assert_eq(tw_job_run(job), TW_JOB_DONE);
	cr_assert_eq(gate.records, 20000);
	cr_assert_eq(gate.readers, 0);
}

Test(jobs, cancelled_threads_read_no_further)
{
	g_autoptr(TwTraceset) traceset = open_for(write_ticks(20000, 1), 3);
	Gate gate = { .is_open = false };
	TwJob *job = start_at_gate(&gate, traceset);
	tw_job_cancel(job);
	gate.is_open = true;
	cr_assert_eq(tw_job_run(job), TW_JOB_CANCELLED);
	tw_job_free(job);
	cr_assert_eq(gate.foreign_slices, 2);
	cr_assert_eq(gate.readers, 0);
}
