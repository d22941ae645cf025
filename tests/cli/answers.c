/* --filter, types, stats, slowest and why. The figures were read with babeltrace2. */
#include "tests/cli/expect.h"

#define JSON "--format", "json"

Test(filter, narrows_print_and_count)
{
	const char *ticks = write_ticks();
	expect_output(TEST_TRACEWALK("count", ticks, "--filter", "n > 1"), "3\n");
	expect_output(TEST_TRACEWALK("count", ticks, "--filter", "n > 1", "--begin", "2.0", "--end", "2.0"),
	              "2\n");
	expect_output(
		TEST_TRACEWALK("print", ticks, "--filter", "cpu == 0", "--reverse", "--limit", "1", "--no-delta"),
		"[00:00:02.000000000] test tick: { cpu_id = 0 }, { n = 2 }\n");
	expect_output(
		TEST_TRACEWALK("count", test_demo(), "--filter", "name == \"shop:request_end\" && status == 404"),
		"8\n");
}

Test(filter, an_error_points_at_its_column)
{
	const char *const commands[] = { "print", "count", "types", "stats", "slowest" };
	for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
		g_autoptr(TestRun) run =
			TEST_TRACEWALK(commands[i], test_demo(), "--filter", "cpu == 1 && next_tdi == 2");
		cr_expect_eq(run->status, 2);
		cr_expect_str_empty(run->out);
		cr_expect(g_str_has_prefix(run->err, "tracewalk: --filter: column 13: "), "%s", run->err);
		cr_expect(g_str_has_suffix(run->err, "\n  cpu == 1 && next_tdi == 2\n              ^^^^^^^^\n"), "%s",
		          run->err);
	}
}

Test(filter, several_must_all_match)
{
	const char *ticks = write_ticks();
	expect_output(TEST_TRACEWALK("count", ticks, "--filter", "n == 1 || n == 3", "--filter", "tick",
	                             "--filter", "cpu == 1"),
	              "1\n");
	expect_output(TEST_TRACEWALK("count", ticks, "--filter", "no such text", "--filter", "n > 1"), "0\n");
	g_autoptr(TestRun) run = TEST_TRACEWALK("count", ticks, "--filter", "n > 1", "--filter", "cpu == 1)");
	cr_expect_eq(run->status, 2);
	cr_expect_not_null(strstr(run->err, "column 9: "), "%s", run->err);
}

static void expect_slip(const char *trace, const char *filter, const char *warning)
{
	g_autoptr(TestRun) run = TEST_TRACEWALK("count", trace, "--filter", filter);
	cr_expect_str_eq(run->out, "0\n");
	cr_expect_eq(count_lines(run->err), 1, "%s", run->err);
	cr_expect_not_null(strstr(run->err, warning), "%s", run->err);
}

Test(filter, a_part_of_a_traces_name_is_no_slip)
{
	g_autoptr(TestRun) run = TEST_TRACEWALK("count", "--filter=trace == 'kernel'", test_demo());
	g_autoptr(TestRun) alone = TEST_TRACEWALK("count", test_path(test_demo(), "kernel"));
	cr_expect_str_eq(run->out, alone->out);
	cr_expect_str_empty(run->err);
}

Test(why, a_time_outside_is_answered_in_the_zone_asked_for)
{
	expect_failure(TEST_TRACEWALK("why", "--thread=203", "--at=09:00", "--clock-gmt", test_demo()), 2,
	               " 08:35:23.967613479 to ");
}

/* Its CPU may have run any thread since, so none is known to have been kept waiting. */
Test(state, a_stream_that_is_cut_off_gives_no_false_waits)
{
	const char *kernel = test_path(test_folder(), "kernel");
	test_copy(test_path(test_demo(), "kernel"), kernel);
	test_truncate(test_path(kernel, "kchan_2"), 100001);
	g_autoptr(TestRun) run =
		TEST_TRACEWALK("state", "--key=threads/201/status", "--at=-100ms", "--format=json", kernel);
	cr_expect(strstr(run->out, "\"value\": \"unknown\""), "%s", run->out);
}

Test(state, a_stream_that_is_cut_off_does_not_blind_the_next_recording)
{
	const char *kernel = test_path(test_demo(), "kernel");
	const char *both = test_folder();
	const char *later = test_path(both, "b");
	test_run_free(TEST_TRACEWALK("export", "--format=ctf", "--end=+1.2s", "--filter=cpu == 1", "--output",
	                             test_path(both, "a"), kernel));
	test_run_free(TEST_TRACEWALK("export", "--format=ctf", "--begin=+1.8s", "--filter=cpu != 1", "--output",
	                             later, kernel));
	g_autoptr(TestRun) cut = TEST_RUN(
		"sh", "-c", "find \"$0\"/a -name 'stream*' -size +50k -exec truncate -s 50000 {} + -print", both);
	cr_assert_str_not_empty(cut->out);
	g_autoptr(TestRun) run = TEST_TRACEWALK("state", "--key=threads/*/status", "--at=end", "--value=blocked",
	                                        "--format=json", both);
	g_autoptr(TestRun) alone = TEST_TRACEWALK("state", "--key=threads/*/status", "--at=end",
	                                          "--value=blocked", "--format=json", later);
	cr_assert_gt(count_lines(alone->out), 0);
	cr_expect_str_eq(run->out, alone->out);
}

Test(filter, warns_of_likely_slips)
{
	const char *demo = test_demo();
	expect_slip(demo, "trace == 'kernal'",
	            "no trace is named 'kernal'; the traces are demo/kernel, demo/ust");
	expect_slip(demo, "state('threads/203/stauts') == 'blocked'", "did you mean 'threads/203/status'?");
	expect_slip(demo, "state('threads/99999/status')", "no state has the key 'threads/99999/status'");
	expect_slip(write_ticks(), "state('cpus/0/thread')", "the trace has no states");
	expect_slip(demo, "sched_*", "* is no wildcard");
	expect_slip(demo, "'sched_*' && cpu == 0", "* is no wildcard");
	expect_output(TEST_TRACEWALK("count", demo, "--filter",
	                             "'a\\*b' && trace == '*kernel' && state('threads/203/status')"),
	              "0\n");
}

Test(filter, hides_no_loss)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare(trace, "tick", "u8 n");
	TestStream *stream = test_trace_add_stream(trace, 0);
	test_stream_set_discarded(stream, 7);
	test_stream_event(stream, 1000, "tick", "n=1");
	test_trace_finish(trace);
	const char *const commands[] = { "print", "count", "types", "stats" };
	for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
		g_autoptr(TestRun) run = TEST_TRACEWALK(commands[i], folder, "--filter", "n == 2");
		cr_expect_eq(run->status, 0);
		cr_expect_not_null(strstr(run->err, "discarded 7 events"), "%s: %s", commands[i], run->err);
	}
}

Test(types, have_fields_and_counts)
{
	const char *ticks = write_ticks();
	expect_output(TEST_TRACEWALK("types", ticks), "Name  Trace  Events  Level  Source  Fields\n"
	                                              "tick  ticks       4  -      -       n: u8\n");
	expect_output(
		TEST_TRACEWALK("types", ticks, "--end", "2.0", JSON),
		"{\"name\": \"tick\", \"trace\": \"ticks\", \"events\": 3, \"loglevel\": null, \"file\": null, "
		"\"line\": null, \"function\": null, \"fields\": [{\"name\": \"n\", \"type\": \"u8\"}], \"context\": "
		"[]}\n");
	g_autoptr(TestRun) run =
		TEST_TRACEWALK("types", test_demo(), "--filter", "method == \"PUT\"", "--format", "csv");
	cr_expect_eq(count_lines(run->out), 2);
	cr_expect_not_null(strstr(run->out, "\r\nshop:request_begin,demo/ust/uid/0/64-bit,32,"), "%s", run->out);
}

Test(stats, by_name_cpu_and_field)
{
	expect_output(TEST_TRACEWALK("stats", write_ticks()), "Name  Events   Share\ntick       4  100.0%\n");
	expect_output(
		TEST_TRACEWALK("stats", write_ticks(), "--by", "cpu", "--filter", "n > 1", "--format", "csv"),
		"key,events\r\n1,2\r\n0,1\r\n");
	expect_output(TEST_TRACEWALK("stats", test_demo(), "--by", "method", "--limit", "1", JSON),
	              "{\"key\": {\"value\": 0, \"labels\": [\"GET\"]}, \"events\": 213}\n");
	expect_output(TEST_TRACEWALK("stats", test_demo(), "--by", "method", "--format", "csv"),
	              "key,events\r\nGET,213\r\nPOST,35\r\nPUT,32\r\nDELETE,20\r\n");
}

Test(stats, a_share_is_of_what_the_rows_are_sorted_by)
{
	expect_output_with(TEST_TRACEWALK("stats", test_demo(), "--by", "method", "--limit", "1"), " 71.0%\n");
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare_kernel(trace);
	TestStream *stream = test_trace_add_stream(trace, 0);
	test_stream_event(stream, 100, "sched_switch", "prev_tid=0 next_tid=1");
	test_stream_event(stream, 400, "sched_switch", "prev_tid=1 next_tid=2");
	test_stream_event(stream, 500, "sched_switch", "prev_tid=2 next_tid=0");
	test_trace_finish(trace);
	expect_output_with(TEST_TRACEWALK("stats", folder, "--by", "thread", "--limit", "1"), " 75.0% ");
}

Test(stats, by_thread_has_cpu_time)
{
	const char *trace = test_recorded("kernel-busy");
	g_autoptr(TestRun) run = TEST_TRACEWALK("stats", trace, "--by", "thread", "--limit", "1", JSON);
	cr_expect(g_str_has_prefix(run->out, "{\"key\": \"hog-roam\", "), "%s", run->out);
	cr_expect_not_null(strstr(run->out, "\"tid\": 187, \"cpu_ns\": 35344400789,"), "%s", run->out);
}

Test(slowest, finds_the_slow_request)
{
	const char *demo = test_demo();
	expect_output_with(TEST_TRACEWALK("slowest", demo, "--spans", "shop:request", "--limit", "1", JSON),
	                   "{\"name\": \"shop:request\", \"id\": \"184\", \"tid\": 203, \"comm\": \"worker-2\", "
	                   "\"begin_ns\": 1798187725529407055, \"duration_ns\": 317907782, ");
	expect_output_with(TEST_TRACEWALK("slowest", demo, "--spans", "shop:request"), "280 more not shown");
	expect_output_with(TEST_TRACEWALK("slowest", demo, JSON),
	                   "\"min_ns\": 6274329, \"median_ns\": 7420979, ");
	expect_output_with(TEST_TRACEWALK("slowest", demo, "--spans", "shop:request", "--filter", "id != 184",
	                                  "--limit", "1", JSON),
	                   "\"duration_ns\": 10577225, ");
}

Test(slowest, pairs_two_filters)
{
	const char *ticks = write_ticks();
	expect_output_with(TEST_TRACEWALK("slowest", ticks, "--from", "n in (1, 3)", "--to", "n in (2, 4)",
	                                  "--key", "cpu", "--limit", "1", JSON),
	                   "\"begin_ns\": 2000000000, \"duration_ns\": 1500000000, ");
	expect_failure(TEST_TRACEWALK("slowest", ticks, "--from", "n == 1"), 2, "both --from and --to");
	expect_failure(TEST_TRACEWALK("slowest", ticks), 1, "no spans were found; pair events");
}

Test(slowest, says_that_a_trace_has_no_clock)
{
	const char *folder = test_folder();
	test_write_text(test_path(folder, "metadata"),
	                "/* CTF 1.8 */ trace { major = 1; minor = 8; byte_order = le; };\n"
	                "event { name = tick; fields := struct { integer { size = 8; } n; }; };\n");
	test_write_text(test_path(folder, "stream"), "abc");
	expect_failure(TEST_TRACEWALK("slowest", folder), 1, "no spans were found: the trace has no clock");
}

Test(why, names_the_waker)
{
	const char *demo = test_demo();
	expect_output_with(TEST_TRACEWALK("why", demo, "--thread", "203", "--at", "+1.7s"),
	                   "on a futex until logrotate woke it.\n");
	expect_output_with(
		TEST_TRACEWALK("why", demo, "--thread", "203", "--at", "+1.7s", JSON),
		"{\"tid\": 203, \"comm\": \"worker-2\", \"status\": \"blocked\", \"syscall\": \"futex\", "
		"\"begin_ns\": 1798187725536667042, ");
	expect_output_with(TEST_TRACEWALK("why", demo, "--thread", "203", "--begin", "1798187725529407055",
	                                  "--end", "1798187725847314837"),
	                   "\nBlocked ");
	expect_failure(TEST_TRACEWALK("why", demo, "--at", "+1s"), 2, "needs --thread");
	expect_failure(TEST_TRACEWALK("why", demo, "--thread", "worker", "--at", "+1s"), 2,
	               "not a thread's number");
	expect_failure(TEST_TRACEWALK("why", demo, "--thread", "203"), 2, "needs --at");
	expect_failure(TEST_TRACEWALK("why", write_ticks(), "--thread", "1", "--at", "2.0"), 1, "kernel");
}
