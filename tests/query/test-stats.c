/* Statistics, against figures that were read with Babeltrace and against a plain scan. */
#include "base/value.h"
#include "tests/query/fixture.h"
#include "tracewalk/error.h"
#include "tracewalk/stats.h"

static TwStats *run_stats(const TwTraceset *traceset, const char *filter, const char *by, TwRange range)
{
	g_autoptr(TwQuery) query = make_query(traceset, NULL, filter);
	TwStats *stats = tw_stats_new(query, by, range, NULL);
	cr_assert_not_null(stats);
	run_job(tw_stats_job(stats));
	return stats;
}

static const TwStatsRow *thread_row(const TwStats *stats, int64_t tid)
{
	for (size_t i = 0; i < tw_stats_row_count(stats); i++) {
		if (tw_stats_row(stats, i)->tid == tid)
			return tw_stats_row(stats, i);
	}
	return NULL;
}

static void expect_row(const TwStats *stats, size_t index, TwValue key, uint64_t events)
{
	cr_expect(tw_value_equal(&tw_stats_row(stats, index)->key, &key), "row %zu", index);
	cr_expect_eq(tw_stats_row(stats, index)->events, events, "row %zu", index);
}

static void expect_thread(const TwStatsRow *row, const char *name, TwDuration cpu_time)
{
	cr_assert_not_null(row, "%s", name);
	cr_assert_eq(row->key.kind, TW_VALUE_STRING, "%s", name);
	cr_expect_str_eq(row->key.bytes.data, name);
	cr_expect_eq(row->cpu_time, cpu_time, "%s has %ld", name, (long)row->cpu_time);
}

Test(stats, of_the_demo)
{
	g_autoptr(TwTraceset) traceset = open_traceset(test_demo());
	g_autoptr(TwStats) names = run_stats(traceset, NULL, "name", ALL_TIME);
	cr_expect_eq(tw_stats_row_count(names), 192);
	cr_expect_eq(tw_stats_events(names), 39154);
	g_autoptr(TwStats) statuses = run_stats(traceset, "name == \"shop:request_end\"", "status", ALL_TIME);
	cr_assert_eq(tw_stats_row_count(statuses), 3);
	expect_row(statuses, 0, tw_value_signed(200), 257);
	expect_row(statuses, 1, tw_value_signed(201), 35);
	expect_row(statuses, 2, tw_value_signed(404), 8);
	cr_expect_not_null(tw_stats_row(statuses, 0)->key_type);

	g_autoptr(TwQuery) query = make_query(traceset, NULL, NULL);
	g_autoptr(GError) error = NULL;
	cr_expect_null(tw_stats_new(query, "next_tdi", ALL_TIME, &error));
	cr_expect(g_error_matches(error, TW_ERROR, TW_ERROR_USAGE));
}

Test(stats, name_threads_by_their_context_without_a_kernel)
{
	g_autoptr(TwTraceset) traceset = open_traceset(test_path(test_demo(), "ust"));
	g_autoptr(TwStats) threads = run_stats(traceset, NULL, "thread", ALL_TIME);
	expect_thread(thread_row(threads, 203), "worker-2", 0);
	cr_expect_not(tw_stats_has_cpu_time(threads));
}

Test(stats, of_a_busy_kernel)
{
	g_autoptr(TwTraceset) traceset = open_traceset(test_recorded("kernel-busy"));
	g_autoptr(TwStats) threads = run_stats(traceset, NULL, "thread", ALL_TIME);
	cr_expect(tw_stats_has_cpu_time(threads));
	expect_thread(tw_stats_row(threads, 0), "hog-roam", 35344400789);
	expect_thread(thread_row(threads, 188), "hog-burst", 14455537824);
	expect_thread(thread_row(threads, 191), "ping", 9970590263);
	expect_thread(thread_row(threads, 192), "pong", 8988570472);
	expect_thread(thread_row(threads, 189), "hog-nice", 5213785895);
	expect_thread(thread_row(threads, 0), "swapper", 0);
	cr_expect_str_eq(thread_row(threads, 190)->key.bytes.data, "stage-done");
	g_autoptr(TwStats) cpus = run_stats(traceset, NULL, "cpu", ALL_TIME);
	expect_row(cpus, 0, tw_value_signed(1), 211159);
	expect_row(cpus, 3, tw_value_signed(3), 186361);
}

Test(stats, tell_what_was_lost)
{
	g_autoptr(TwTraceset) traceset = open_traceset(test_recorded("lossy"));
	g_autoptr(TwStats) stats = run_stats(traceset, "name == \"shop:request_begin\"", "name", ALL_TIME);
	cr_expect_eq(tw_stats_events(stats), 351);
	cr_expect_eq(tw_stats_lost_events(stats), 51730);
}

static TwDuration naive_cpu_time(const TwTraceset *traceset, int64_t tid, TwRange range)
{
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	TwTime since[] = { TW_TIME_MAX, TW_TIME_MAX };
	TwDuration total = 0;
	while (tw_cursor_next(cursor) == TW_STEP_OK) {
		const TwEvent *event = tw_cursor_event(cursor);
		const TwTime time = CLAMP(tw_event_sort_time(event), range.begin, range.end);
		uint32_t cpu = 0;
		tw_event_cpu(event, &cpu);
		if (!tw_event_type(event)) {
			total += since[cpu] == TW_TIME_MAX ? 0 : time - since[cpu];
			since[cpu] = TW_TIME_MAX;
		} else if (strcmp(tw_event_type_name(tw_event_type(event)), "sched_switch") == 0) {
			total += since[cpu] == TW_TIME_MAX ? 0 : time - since[cpu];
			since[cpu] = read_number(event, TW_SCOPE_PAYLOAD, "next_tid") == tid ? time : TW_TIME_MAX;
		}
	}
	TwRange whole;
	cr_assert(tw_traceset_trace_range(traceset, tw_traceset_trace(traceset, 0), &whole));
	for (size_t cpu = 0; cpu < G_N_ELEMENTS(since); cpu++)
		total += since[cpu] == TW_TIME_MAX ? 0 : CLAMP(whole.end, range.begin, range.end) - since[cpu];
	return total;
}

static void compare_thread(const TwStatsRow *row, const GArray *scanned, int64_t tid, TwRange range)
{
	TwStatsRow wanted = { 0 };
	for (guint i = 0; i < scanned->len; i++) {
		const Scanned *event = &g_array_index(scanned, Scanned, i);
		if (!event->type || event->tid != tid || event->place.time < range.begin ||
		    event->place.time > range.end)
			continue;
		if (wanted.events++ == 0)
			wanted.first = event->place;
		wanted.last = event->place;
	}
	cr_expect_eq(row ? row->events : 0, wanted.events);
	if (row && wanted.events > 0) {
		cr_expect_eq(tw_place_compare(row->first, wanted.first), 0);
		cr_expect_eq(tw_place_compare(row->last, wanted.last), 0);
	}
}

Test(stats, of_a_range_agree_with_a_scan)
{
	for (guint32 seed = 0; seed < 3; seed++) {
		g_autoptr(TwTraceset) traceset = open_traceset(write_random_session(seed));
		g_autoptr(GArray) scanned = scan_naively(traceset);
		const TwRange range = { 3000 * (TwTime)seed, 5000 + 4000 * (TwTime)seed };
		g_autoptr(TwStats) stats = run_stats(traceset, NULL, "thread", range);
		for (int64_t tid = TW_NO_ID; tid < 6; tid++) {
			const TwStatsRow *row = thread_row(stats, tid);
			compare_thread(row, scanned, tid, range);
			cr_expect_eq(row ? row->cpu_time : 0, tid > 0 ? naive_cpu_time(traceset, tid, range) : 0);
		}
	}
}

Test(stats, count_time_across_a_rotation_and_once_if_recorded_twice)
{
	const char *folder = test_folder();
	static const char *const names[] = { "first", "copy", "second" };
	for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
		TestTrace *trace = new_kernel_trace(test_path(folder, names[i]), NULL);
		TestStream *cpu = test_trace_add_stream(trace, 0);
		write_switch(cpu, i < 2 ? 100 : 1000, i < 2 ? 1 : 3, 2);
		write_switch(cpu, i < 2 ? 110 : 1005, 2, 3);
		test_trace_finish(trace);
	}
	g_autoptr(TwTraceset) traceset = open_traceset(folder);
	g_autoptr(TwStats) whole = run_stats(traceset, NULL, "thread", ALL_TIME);
	expect_thread(thread_row(whole, 2), "t2", 15);
	expect_thread(thread_row(whole, 3), "t3", 890);
	g_autoptr(TwStats) between = run_stats(traceset, NULL, "thread", (TwRange){ 500, 600 });
	cr_assert_eq(tw_stats_row_count(between), 1);
	expect_thread(thread_row(between, 3), "t3", 100);
}

Test(stats, a_last_stint_runs_to_the_end_of_its_recording)
{
	const char *folder = test_folder();
	for (int i = 0; i < 2; i++) {
		TestTrace *trace = new_kernel_trace(test_path(folder, i == 0 ? "first" : "second"), NULL);
		write_switch(test_trace_add_stream(trace, 0), 1000 * i + 100, 1, 2 + i);
		write_switch(test_trace_add_stream(trace, 1), 1000 * i + 130 + i, 4, 0);
		test_trace_finish(trace);
	}
	g_autoptr(TwTraceset) traceset = open_traceset(folder);
	g_autoptr(TwStats) whole = run_stats(traceset, NULL, "thread", ALL_TIME);
	expect_thread(thread_row(whole, 2), "t2", 30);
	expect_thread(thread_row(whole, 3), "t3", 31);
	g_autoptr(TwStats) part = run_stats(traceset, NULL, "thread", (TwRange){ 1110, 1120 });
	expect_thread(thread_row(part, 3), "t3", 10);
}

Test(stats, keep_a_bounded_number_of_rows)
{
	const char *folder = test_folder();
	TestTrace *trace = new_user_trace(folder, NULL);
	TestStream *cpu = test_trace_add_stream(trace, 0);
	for (int n = 0; n < TW_STATS_MOST_ROWS + 5; n++)
		test_stream_event(cpu, n, "app:tick", "n=%d", n);
	test_stream_event(cpu, TW_SECOND, "app:tick", "n=9");
	test_trace_finish(trace);
	g_autoptr(TwTraceset) traceset = open_traceset(folder);
	g_autoptr(TwStats) stats = run_stats(traceset, NULL, "n", ALL_TIME);
	cr_expect_eq(tw_stats_row_count(stats), TW_STATS_MOST_ROWS);
	cr_expect_eq(tw_stats_unlisted_events(stats), 5);
	expect_row(stats, 0, tw_value_signed(9), 2);
	expect_row(stats, 1, tw_value_signed(0), 1);
}

/* As early converters of perf wrote it. */
static const char *write_mixed_cpus(void)
{
	static const uint8_t switches[][4] = {
		/* Time, CPU, out, in. */
		{ 10, 0, 0, 7 }, { 20, 1, 0, 8 }, { 25, 1, 8, 9 }, { 30, 1, 9, 0 }, { 50, 0, 7, 0 },
	};
	g_autoptr(TestBits) bits = test_bits_new(TEST_LITTLE_ENDIAN);
	for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
		for (size_t field = 0; field < 4; field++)
			test_bits_put(bits, switches[i][field], 8);
	const char *folder = test_folder();
	test_write_raw_trace(folder,
	                     "/* CTF 1.8 */ typealias integer { size = 8; } := u8;"
	                     "trace { major = 1; minor = 8; byte_order = le; };"
	                     "stream { event.header := struct { u8 timestamp; }; };"
	                     "event { name = \"sched:sched_switch\";"
	                     " fields := struct { u8 perf_cpu; u8 prev_pid; u8 next_pid; }; };",
	                     bits);
	return folder;
}

Test(stats, cpus_may_be_mixed_in_one_stream)
{
	g_autoptr(TwTraceset) traceset = open_traceset(write_mixed_cpus());
	g_autoptr(TwStats) cpus = run_stats(traceset, NULL, "cpu", ALL_TIME);
	expect_row(cpus, 0, tw_value_unsigned(1), 3);
	expect_row(cpus, 1, tw_value_unsigned(0), 2);
	g_autoptr(TwStats) threads = run_stats(traceset, NULL, "thread", ALL_TIME);
	cr_expect_eq(thread_row(threads, 7)->cpu_time, 40);
	cr_expect_eq(thread_row(threads, 8)->cpu_time, 5);
	g_autoptr(TwStats) within = run_stats(traceset, NULL, "thread", (TwRange){ 26, 28 });
	cr_expect_eq(thread_row(within, 7)->cpu_time, 2);
	cr_expect_eq(thread_row(within, 9)->cpu_time, 2);
}
