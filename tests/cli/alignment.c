/* --offset on nested tracesets, and --drift. */
#include "tests/cli/expect.h"

#define PLAIN_TIMES "--no-delta", "--clock-seconds"

/* One event in each trace, at 1 s and at 2 s. */
static const char *write_host(const char *name)
{
	const char *host = test_path(test_folder(), name);
	static const char *const traces[] = { "kernel", "ust" };
	for (uint64_t i = 0; i < G_N_ELEMENTS(traces); i++) {
		TestTrace *trace =
			test_trace_new(test_path(host, traces[i]), &(TestTraceOptions){ .hostname = name });
		test_trace_declare(trace, traces[i], "u32 n");
		test_stream_event(test_trace_add_stream(trace, 0), (i + 1) * 1000000000, traces[i], "n=1");
		test_trace_finish(trace);
	}
	return host;
}

Test(alignment, offsets_of_a_folder_and_of_its_traces_add_up)
{
	const char *a = write_host("host-a");
	const char *b = write_host("host-b");
	static const char *const flags[] = { "host-a=1s", "host-a/ust=2ms" };
	for (size_t first = 0; first < 2; first++) {
#define BOTH a, b, "--offset", flags[first], "--offset", flags[1 - first]
		g_autoptr(TestRun) run = TEST_TRACEWALK("print", BOTH, PLAIN_TIMES);
		cr_expect(strstr(run->out, "[1.000000000] host-b kernel") &&
		              strstr(run->out, "[2.000000000] host-a kernel") &&
		              strstr(run->out, "[3.002000000] host-a ust"),
		          "%s", run->out);
		expect_output_with(TEST_TRACEWALK("info", BOTH, "--format", "json"), "\"offset_ns\": 1002000000");
	}
}

Test(alignment, drift_counts_from_its_time_or_the_first_event)
{
	const char *host = write_host("host");
	static const struct {
		const char *setting, *line;
	} cases[] = {
		{ "host=12.5", "[2.000012500] host ust" },
		{ "ust=-0.001 ppm@0.0", "[1.999999998] host ust" },
		{ "ust=+1@-1.000000000", "[2.000003000] host ust" },
		{ "kernel=100@end", "[0.999900000] host kernel" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		expect_output_with(TEST_TRACEWALK("print", host, "--drift", cases[i].setting, PLAIN_TIMES),
		                   cases[i].line);
	expect_failure(TEST_TRACEWALK("count", host, "--drift", "ust=1ms"), 2, "write NAME=PPM");
	expect_failure(TEST_TRACEWALK("count", host, "--drift", "ust=-1000000"), 2, "at most 100000 ppm");
	expect_failure(TEST_TRACEWALK("count", host, "--drift", "ust=1@soon"), 2, "bad drift");
}

Test(alignment, a_cut_under_drift_reads_back_as_shown)
{
	const char *cut = test_path(test_folder(), "cut");
#define DRIFTING                                                                                             \
	"--offset", "demo=-1s", "--drift", "kernel=-250.5", "--drift", "ust=40", "--begin", "+1.4s", "--end",    \
		"+1.6s"
	g_autoptr(TestRun) run =
		TEST_TRACEWALK("export", test_demo(), "--format", "ctf", "--output", cut, DRIFTING);
	cr_assert_eq(run->status, 0, "%s", run->err);
	g_autoptr(TestRun) source = TEST_TRACEWALK("print", test_demo(), PLAIN_TIMES, DRIFTING);
	cr_assert_gt(count_lines(source->out), 100);
	expect_output(TEST_TRACEWALK("print", cut, PLAIN_TIMES), source->out);
}

Test(alignment, a_drift_that_all_traces_share_changes_no_owner)
{
#define COUNT "count", test_demo(), "--filter", "tid == 203"
	g_autoptr(TestRun) plain = TEST_TRACEWALK(COUNT);
	cr_assert_gt(g_ascii_strtoll(plain->out, NULL, 10), 100);
	expect_output(TEST_TRACEWALK(COUNT, "--drift", "demo=50000"), plain->out);
	expect_output(TEST_TRACEWALK(COUNT, "--drift", "demo=-50000"), plain->out);
}
