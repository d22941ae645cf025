/* Losses, damage and output that fails: what is said, and the exit status. */
#include <string.h>

#include "tests/cli/expect.h"

/* Packets of one event each, with 3 events lost between each two. */
static const char *write_lossy(uint64_t gaps)
{
	const char *folder = test_folder();
	TestTrace *trace =
		test_trace_new(folder, &(TestTraceOptions){ .uuid = "01234567-89ab-cdef-0123-456789abcdef" });
	test_trace_declare(trace, "tick", "u8 n");
	TestStream *stream = test_trace_add_stream(trace, 0);
	for (uint64_t i = 0; i <= gaps; i++) {
		test_stream_set_discarded(stream, 3 * i);
		test_stream_event(stream, 100 * i + 10, "tick", "n=1");
		test_stream_end_packet(stream, 100 * i + 20);
	}
	test_trace_finish(trace);
	return folder;
}

Test(trouble, a_loss_is_babeltraces_warning)
{
	const char *folder = write_lossy(1);
	g_autofree char *expected = g_strdup_printf(
		"WARNING: Tracer discarded 3 events between [00:00:00.000000020] and [00:00:00.000000120] in trace "
		"\"test\" (UID: 01234567-89ab-cdef-0123-456789abcdef) within stream \"%s/channel0_0\" "
		"(stream class ID: 0, stream ID: 0).\n",
		folder);
	g_autoptr(TestRun) run = TEST_TRACEWALK("print", folder);
	cr_expect_eq(run->status, 0);
	cr_expect_eq(count_lines(run->out), 2);
	cr_expect_str_eq(run->err, expected, "%s", run->err);
	expect_output_with(TEST_TRACEWALK("count", folder, "--format=json"),
	                   "{\"events\": 2, \"lost_events\": 3,");
}

Test(trouble, many_losses_are_summed_up)
{
	g_autoptr(TestRun) run = TEST_TRACEWALK("print", write_lossy(1200), "--format=none");
	cr_expect_eq(run->status, 0);
	cr_expect_eq(count_lines(run->err), 1002);
	cr_expect(strstr(run->err, "200 more warnings about lost events"));
	cr_expect(g_str_has_suffix(run->err, "discarded 3600 events\n"));
}

static void expect_damage(TestRun *run, const char *output, const char *warning)
{
	cr_expect_eq(run->status, 3, "status %d: %s", run->status, run->err);
	cr_expect(strstr(run->out, output), "printed <%s>", run->out);
	cr_expect(strstr(run->err, warning), "said <%s>", run->err);
	test_run_free(run);
}

Test(trouble, a_cut_stream_gives_what_is_left_and_status_3)
{
	const char *ticks = write_ticks();
	test_truncate(test_path(ticks, "channel0_1"), TEST_PACKET_EVENTS_AT + 2);
	expect_damage(TEST_TRACEWALK("print", ticks), "n = 2", "channel0_1");
	expect_damage(TEST_TRACEWALK("print", ticks, "--reverse"), "n = 2", "channel0_1");
	expect_damage(TEST_TRACEWALK("count", ticks), "2\n", "could not be read");
}

Test(trouble, a_bad_trace_among_good_ones_gives_status_3)
{
	const char *folder = test_folder();
	test_copy(write_ticks(), test_path(folder, "good"));
	test_copy(write_ticks(), test_path(folder, "bad"));
	test_write_text(test_path(folder, "bad/metadata"), "/* CTF 1.8 */ trace {");
	expect_damage(TEST_TRACEWALK("count", folder), "4\n", "bad/metadata");
}

Test(trouble, a_stray_file_leaves_status_0)
{
	const char *ticks = write_ticks();
	test_write_text(test_path(ticks, "README"), "Recorded on Tuesday, with the new firmware.\n");
	expect_output_with(TEST_TRACEWALK("count", ticks), "4\n");
}

Test(trouble, a_full_disk_is_an_error)
{
	expect_failure(RUN_SHELL("\"$0\" print \"$1\" >/dev/full", test_demo()), 1, "No space left on device");
	expect_failure(RUN_SHELL("\"$0\" count \"$1\" >/dev/full", test_demo()), 1, "No space left on device");
}

Test(trouble, jobs_must_be_a_number_of_threads)
{
	expect_output(TEST_TRACEWALK("count", test_demo(), "--jobs", "3", "--begin", "start"), "39154\n");
	expect_failure(TEST_TRACEWALK("count", test_demo(), "--jobs", "0"), 2, "from 1 to 1024");
	expect_failure(TEST_TRACEWALK("count", test_demo(), "--jobs", "all"), 2, "--jobs: 'all'");
}

Test(trouble, a_closed_pipe_ends_it_quietly_and_early)
{
	/* Reading on to the damage at the end would give a warning and status 3. */
	const char *copy = test_path(test_folder(), "demo");
	test_copy(test_demo(), copy);
	test_remove(test_path(copy, "kernel/index"));
	const char *stream = test_path(copy, "kernel/kchan_0");
	test_truncate(stream, test_file_size(stream) - 8192);
	expect_output(RUN_SHELL("exec 3>&1; { \"$0\" print \"$1\"; echo $? >&3; } | head -n 1 >/dev/null", copy),
	              "0\n");
}
