#include "tests/upkeep/growing.h"

#include <stdio.h>

#include "analysis/query/matches.h"
#include "state/value_text.h"
#include "tests/support/lttng.h"
#include "trace/trace.h"

#define LONGEST_WAIT_US (30 * G_TIME_SPAN_SECOND)

static const char *const stream_files[STREAM_COUNT] = { "kernel/channel0_0", "kernel/channel0_1",
	                                                    "ust/channel0_0" };

static void ignore_report(G_GNUC_UNUSED TwListener *listener)
{
}

static void write_traces(const char *folder, unsigned rounds)
{
	TestTrace *kernel = test_trace_new(test_path(folder, "kernel"), NULL);
	TestTrace *user = test_trace_new(test_path(folder, "ust"),
	                                 &(TestTraceOptions){ .user_space = true, .packet_size = 512 });
	test_trace_declare_kernel(kernel);
	test_trace_declare(user, "app:step", "u32 n");
	TestStream *cpus[] = { test_trace_add_stream(kernel, 0), test_trace_add_stream(kernel, 1) };
	TestStream *steps = test_trace_add_stream(user, 0);
	unsigned running[] = { 0, 0 };
	for (unsigned round = 0; round < rounds; round++) {
		const uint64_t time = (round + 1) * (uint64_t)ROUND_NS;
		const unsigned cpu = round % 2;
		const unsigned next = 100 + cpu * 10 + round / 2 % 3;
		test_stream_event(cpus[cpu], time, "sched_switch",
		                  "prev_tid=%u prev_comm=t%u prev_state=1 next_tid=%u next_comm=t%u", running[cpu],
		                  running[cpu], next, next);
		running[cpu] = next;
		test_stream_event(cpus[cpu], time + 100, "syscall_entry_read", "fd=%u", round);
		/* One type is rare, so that a sieve has something to skip. */
		test_stream_event(cpus[cpu], time + 200,
		                  round % 5000 == 777 ? "syscall_exit_write" : "syscall_exit_read", "ret=1");
		test_stream_event(steps, time + 300, "app:step", "n=%u", round);
	}
	test_trace_finish(kernel);
	test_trace_finish(user);
}

void growing_init(Growing *growing, unsigned rounds)
{
	const char *folder = test_folder();
	*growing = (Growing){ .listener.changed = ignore_report,
		                  .finished = test_path(folder, "finished/run"),
		                  .copy = test_path(folder, "copy/run") };
	write_traces(growing->finished, rounds);
	g_mkdir_with_parents(growing->copy, 0700);
	growing->oracle =
		tw_workspace_open((const char *const[]){ growing->finished, NULL }, NULL, NULL, TW_ZONE_UTC, NULL);
	for (TwTask task = 0; task < TW_TASK_COUNT; task++) {
		g_autoptr(TwJob) job = tw_workspace_job(growing->oracle, task);
		tw_job_run(job);
	}
}

void growing_clear(Growing *growing)
{
	tw_workspace_free(growing->workspace);
	tw_workspace_free(growing->oracle);
}

void growing_set_patience(Growing *growing, TwDuration patience)
{
	const TwTraceset *traceset = tw_workspace_traceset(growing->workspace);
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++)
		((TwTrace *)tw_traceset_trace(traceset, i))->patience = patience;
}

void growing_open(Growing *growing, TwDuration kept_span, const char *offset)
{
	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_follow(options, true);
	tw_open_options_set_keep(options, kept_span, 0);
	g_autoptr(GError) error = NULL;
	growing->workspace = tw_workspace_open((const char *const[]){ growing->copy, NULL }, options,
	                                       (const char *const[]){ offset, NULL }, TW_ZONE_UTC, &error);
	cr_assert(growing->workspace, "%s", error ? error->message : "");
	growing_set_patience(growing, TW_TIME_MAX);
}

void growing_write_stream(Growing *growing, GrowingStream stream, double share)
{
	const char *metadata = stream == STREAM_USER ? "ust/metadata" : "kernel/metadata";
	if (!g_file_test(test_path(growing->copy, metadata), G_FILE_TEST_EXISTS)) {
		g_autofree char *text = test_read_file(test_path(growing->finished, metadata));
		test_write_text(test_path(growing->copy, metadata), text);
	}
	const char *source = test_path(growing->finished, stream_files[stream]);
	g_autofree char *bytes = test_read_file(source);
	const uint64_t size = (uint64_t)(share * (double)test_file_size(source));
	FILE *file = fopen(test_path(growing->copy, stream_files[stream]), "ab");
	cr_assert(file);
	fwrite(bytes + growing->copied[stream], 1, size - growing->copied[stream], file);
	cr_assert_eq(fclose(file), 0);
	growing->copied[stream] = size;
}

void growing_write(Growing *growing, double share)
{
	for (GrowingStream stream = 0; stream < STREAM_COUNT; stream++)
		growing_write_stream(growing, stream, share);
}

static TwNews poll_once(Growing *growing, TwDeadline start)
{
	cr_assert_lt(g_get_monotonic_time() - start, LONGEST_WAIT_US, "it never happened");
	g_usleep(1000);
	return tw_workspace_poll(growing->workspace);
}

TwNews growing_await(Growing *growing, TwNews wanted)
{
	TwNews news = TW_NEWS_NONE;
	for (const TwDeadline start = g_get_monotonic_time(); !(news & wanted);)
		news |= poll_once(growing, start);
	return news;
}

void growing_settle(Growing *growing, const TwWorker *worker)
{
	/* The last poll must have woken nobody. */
	for (const TwDeadline start = g_get_monotonic_time();;) {
		const bool was_busy =
			tw_workspace_is_busy(growing->workspace) || (worker && tw_worker_is_busy(worker));
		const uint64_t wakings = tw_workers_wakings();
		poll_once(growing, start);
		if (!was_busy && wakings == tw_workers_wakings())
			return;
	}
}

void growing_end(Growing *growing)
{
	tw_workspace_stop(growing->workspace);
	growing_await(growing, TW_NEWS_END);
}

static void expect_same_history(const TwStates *states, const TwStates *oracle, const TwKey *wanted,
                                TwTime since)
{
	g_autofree char *path = tw_key_path(wanted);
	g_autoptr(GPtrArray) found = tw_states_find_keys(states, path);
	const TwTime until = tw_states_built_until(states);
	for (TwTime time = since; time < until;) {
		const TwInterval right = tw_states_at(oracle, wanted, time);
		const TwInterval given =
			found->len ? tw_states_at(states, found->pdata[0], time) : (TwInterval){ .end = TW_TIME_MAX };
		g_autofree char *right_text = tw_value_spell(&right.value);
		g_autofree char *given_text = tw_value_spell(&given.value);
		if (g_strcmp0(right_text, given_text) != 0 || MIN(right.end, until) != MIN(given.end, until))
			cr_assert_fail("%s at %" PRId64 " is %s until %" PRId64 ", not %s until %" PRId64, path, time,
			               given_text, given.end, right_text, right.end);
		time = right.end;
	}
}

void expect_oracles_states(Growing *growing, const char *glob, TwTime since)
{
	const TwStates *oracle = tw_workspace_states(growing->oracle);
	g_autoptr(GPtrArray) keys = tw_states_find_keys(oracle, glob);
	cr_assert_gt(keys->len, 5);
	for (guint i = 0; i < keys->len; i++)
		expect_same_history(tw_workspace_states(growing->workspace), oracle, keys->pdata[i], since);
}

uint64_t oracles_count(Growing *growing, const char *filter, TwTime until)
{
	g_autoptr(TwQuery) query = tw_workspace_query(growing->oracle, filter, NULL, NULL, NULL);
	g_autoptr(TwMatches) matches = tw_matches_new_totals_only(query, (TwRange){ TW_TIME_MIN, until });
	g_autoptr(TwJob) job = tw_matches_job(matches);
	tw_job_run(job);
	return tw_matches_totals(matches).events;
}
