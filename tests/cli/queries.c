/* tracewalk count, info and state. The demo's figures were read with babeltrace2. */
#include "tests/cli/expect.h"

Test(count, whole_and_in_part)
{
	expect_output(TEST_TRACEWALK("count", test_demo()), "39154\n");
	expect_output(TEST_TRACEWALK("count", test_demo(), "--begin", "start"), "39154\n");
	expect_output(TEST_TRACEWALK("count", test_path(test_demo(), "kernel/kchan_0")), "36079\n");
	expect_output(TEST_TRACEWALK("count", write_ticks(), "--end", "2.0", "--format", "json"),
	              "{\"events\": 3, \"lost_events\": 0, \"lost_packets\": 0}\n");
}

Test(info, in_each_format)
{
	const char *demo = test_demo();
	expect_output_with(TEST_TRACEWALK("info", demo, "--format", "json"),
	                   "{\"begin_ns\": 1798187723967613479, \"end_ns\": 1798187726416522319, ");
	expect_output_with(TEST_TRACEWALK("info", demo, "--format", "json"),
	                   "\"traces\": [{\"name\": \"demo/kernel\", ");
	expect_output_with(TEST_TRACEWALK("info", demo, "--format", "json", "--offset", "ust=-2us"),
	                   "\"offset_ns\": -2000, ");
	expect_output_with(TEST_TRACEWALK("info", demo, "--format", "csv"), "\r\ndemo/ust/uid/0/64-bit,");
	expect_output_with(TEST_TRACEWALK("info", demo), "Begin        2026-12-25 08:35:23.967613479\n");
	expect_output_with(TEST_TRACEWALK("info", demo), "  hostname = \"demo\"\n");
}

Test(state, at_a_time_gives_the_whole_interval)
{
	expect_output(
		TEST_TRACEWALK("state", test_demo(), "--key", "threads/203/syscall", "--at", "08:35:25.7", "--format",
	                   "json"),
		"{\"key\": \"threads/203/syscall\", \"value\": \"futex\", \"begin_ns\": 1798187725536644360, "
		"\"end_ns\": 1798187725846837262}\n");
	expect_output_with(
		TEST_TRACEWALK("state", test_demo(), "--key", "threads/20?/name", "--at", "08:35:25.7"),
		"threads/205/name  logrotate");
}

Test(state, a_range_gives_every_interval_once)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare_kernel(trace);
	TestStream *stream = test_trace_add_stream(trace, 0);
	g_autoptr(GString) expected = g_string_new("key,value,begin_ns,end_ns\r\n");
	for (int tid = 1; tid <= 200; tid++) {
		test_stream_event(stream, (uint64_t)tid * 10, "sched_switch", "prev_tid=%d next_tid=%d", tid - 1,
		                  tid);
		if (tid >= 2 && tid <= 150)
			g_string_append_printf(expected, "cpus/0/thread,%d,%d0,%d0\r\n", tid, tid, tid + 1);
	}
	test_trace_finish(trace);
	expect_output(
		TEST_TRACEWALK("state", folder, "--key=cpus/0/thread", "--begin=25", "--end=1500", "--format=csv"),
		expected->str);
	expect_output(
		TEST_TRACEWALK("state", folder, "--key=cpus/0/thread", "--begin=end", "--limit=1", "--format=json"),
		"{\"key\": \"cpus/0/thread\", \"value\": 200, \"begin_ns\": 2000, \"end_ns\": null}\n");
}

Test(state, says_what_it_needs)
{
	const char *demo = test_demo();
	expect_failure(TEST_TRACEWALK("state", demo, "--at", "end"), 2, "needs --key");
	expect_failure(TEST_TRACEWALK("state", demo, "--key", "*"), 2, "needs --at");
	expect_failure(TEST_TRACEWALK("state", demo, "--key", "*", "--at", "end", "--end", "end"), 2,
	               "--at cannot go");
	expect_failure(TEST_TRACEWALK("state", demo, "--key", "thread/1", "--at", "end"), 1,
	               "matches 'thread/1'");
	expect_output_with(TEST_TRACEWALK("state", write_ticks(), "--key", "*", "--at", "end"), "events/tick");
}

Test(count, a_tid_field_in_a_trace_with_no_threads_is_pointed_to)
{
	const char *folder = test_folder();
	test_write_text(test_path(folder, "metadata"),
	                "/* CTF 1.8 */ trace { major = 1; minor = 8; byte_order = le; };"
	                "event { name = job; fields := struct { integer { size = 8; } tid; }; };");
	test_write_text(test_path(folder, "stream"), "\1\2\1");
	g_autoptr(TestRun) run = TEST_TRACEWALK("count", folder, "--filter", "tid == 1");
	cr_expect_str_eq(run->out, "0\n");
	cr_expect(strstr(run->err, "warning: --filter: write payload.tid for the field"), "%s", run->err);
	expect_output(TEST_TRACEWALK("count", folder, "--filter", "payload.tid == 1"), "2\n");
	g_autoptr(TestRun) keyed = TEST_TRACEWALK("stats", folder, "--by", "tid");
	cr_expect(keyed->status == 2 && strstr(keyed->err, "--by: write payload.tid"), "%s", keyed->err);
	g_autoptr(TestRun) kernel = TEST_TRACEWALK("count", test_demo(), "--filter", "tid == 203");
	cr_expect_str_empty(kernel->err);
}
