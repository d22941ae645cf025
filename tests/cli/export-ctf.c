/* tracewalk export --format ctf: what is written reads back the same, here and in babeltrace2. */
#include "tests/cli/expect.h"
#include "tests/ctf/ctf2/snippets.h"

#define PLAIN_TIMES "--no-delta", "--clock-seconds"
#define BABELTRACE(trace) TEST_RUN("timeout", "60", "babeltrace2", trace, PLAIN_TIMES)

static const char *export_whole(const char *trace)
{
	const char *cut = test_path(test_folder(), "cut");
	g_autoptr(TestRun) run = TEST_TRACEWALK("export", trace, "--format", "ctf", "--output", cut);
	cr_assert_eq(run->status, 0, "%s", run->err);
	expect_output_with(TEST_TRACEWALK("check", cut, "--format", "json"), "\"fault_count\": 0");
	return cut;
}

static void expect_both_read(const char *cut, const char *text)
{
	expect_output(TEST_TRACEWALK("print", cut, PLAIN_TIMES), text);
	expect_output(BABELTRACE(cut), text);
}

Test(export_ctf, a_cut_of_the_demo_has_its_events_with_the_offsets)
{
	test_require_program("babeltrace2");
	const char *cut = test_path(test_folder(), "cut");
#define SELECTION                                                                                            \
	"--begin", "+1.4s", "--end", "+2s", "--offset", "ust=-1.5ms", "--filter",                                \
		"pid == 198 && name != \"*stat*\""
	g_autoptr(TestRun) run =
		TEST_TRACEWALK("export", test_demo(), "--format", "ctf", "--output", cut, SELECTION);
	cr_assert_eq(run->status, 0, "%s", run->err);
	g_autoptr(TestRun) source = TEST_TRACEWALK("print", test_demo(), PLAIN_TIMES, SELECTION);
	cr_assert_gt(count_lines(source->out), 1000);
	expect_both_read(cut, source->out);
	expect_output_with(TEST_TRACEWALK("info", cut), "cut/demo/ust/uid/0/64-bit");
	expect_output_with(TEST_TRACEWALK("info", cut), "tracer_name = \"lttng-modules\"");
	expect_output_with(TEST_TRACEWALK("types", cut, "--format", "json"), "\"loglevel\": 13");
}

static const char *write_one_event(const char *metadata, const char *bytes, size_t size)
{
	const char *folder = test_folder();
	test_write_text(test_path(folder, "metadata"), metadata);
	test_write_bytes(test_path(folder, "stream"), (const uint8_t *)bytes, size);
	return folder;
}

Test(export_ctf, keeps_names_bases_labels_lengths_and_tags)
{
	test_require_program("babeltrace2");
	static const char bytes[] = "\x02\x01\x01\xfe\x01\x02\x03\x04\x05\x06\x07\x08\x09\x05";
	const char *trace = write_one_event(
		"/* CTF 1.8 */ trace { major = 1; minor = 8; byte_order = be; };"
		"typealias integer { size = 8; } := u8;"
		"event { name = \"a \\\"b\\\"\"; context := struct { u8 _struct; }; fields := struct {"
		"  enum : u8 { _a, _b, \"c\\\\\" = 1 ... 9 } tag; u8 __count;"
		"  variant <tag> { string _a; integer { size = 8; signed = 1; base = 16; } _b; } choice;"
		"  u8 pair[event.context._struct]; struct { u8 items[__count]; } rows[1]; u8 grid[2][3];"
		"  integer { size = 5; } high; integer { size = 3; base = 2; } low; }; };",
		bytes, sizeof bytes - 1);
	g_autoptr(TestRun) source = TEST_TRACEWALK("print", trace);
	cr_assert_not_null(strstr(source->out, "low = 0b101 }"), "%s%s", source->out, source->err);
	expect_output(TEST_TRACEWALK("print", export_whole(trace)), source->out);
	g_autoptr(TestRun) peer = BABELTRACE(trace);
	expect_output(BABELTRACE(export_whole(trace)), peer->out);
}

Test(export_ctf, maps_what_only_ctf_2_has)
{
	test_require_program("babeltrace2");
	static const char bytes[] = "\x01\x07\x01\x08\x09\xab\xcd\0\0\0\0\0\0\0\0\x01";
	g_autofree char *metadata = g_strdup(PAYLOAD(
		FIRST("is on", BOOL) NEXT("maybe", OPTIONAL(PATH("'is on'"), U8)) NEXT("1st", U8)
			NEXT("either", ARRAY(2, VARIANT(PATH("'1st'"), OPTION("[0,0]", BOOL) "," OPTION("[1,1]", U8))))
				NEXT("blob", "{'type':'static-length-blob','length':2}") NEXT("wide", UNSIGNED(72, LITTLE))));
	g_strdelimit(g_strdelimit(metadata, "'", '"'), "^", '\x1e');
	expect_both_read(
		export_whole(write_one_event(metadata, bytes, sizeof bytes - 1)),
		"e: { is_on = ( \"true\" : container = 1 ), _maybe_length = 1, maybe = [ [0] = 7 ], 1st = 1, "
		"either = [ [0] = { _tag = ( \"unnamed_2\" : container = 1 ), value = { 8 } }, "
		"[1] = { _tag = ( \"unnamed_2\" : container = 1 ), value = { 9 } } ], "
		"blob = [ [0] = 0xAB, [1] = 0xCD ], wide = \"18446744073709551616\" }\n");
}

Test(export_ctf, time_may_step_back_or_pause)
{
	test_require_program("babeltrace2");
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare(trace, "tick", "");
	TestStream *stream = test_trace_add_stream(trace, 3);
	const uint64_t seconds[] = { 1, 9, 5, 10, 500 };
	for (size_t i = 0; i < G_N_ELEMENTS(seconds); i++)
		test_stream_event(stream, seconds[i] * 1000000000, "tick", "%s", "");
	test_trace_finish(trace);
#define TICK(second) "[" #second ".000000000] test tick: { cpu_id = 3 }, { }\n"
	expect_both_read(export_whole(folder), TICK(1) TICK(5) TICK(9) TICK(10) TICK(500));
}

Test(export_ctf, losses_stay_even_where_no_event_does)
{
	test_require_program("babeltrace2");
	const char *cut = test_path(test_folder(), "cut");
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare(trace, "tick", "u8 n");
	TestStream *stream = test_trace_add_stream(trace, 0);
	for (uint64_t n = 1; n <= 4; n++) {
		test_stream_set_discarded(stream, n * 10);
		test_stream_set_sequence_number(stream, n == 4 ? 9 : n - 1);
		test_stream_event(stream, n * 1000, "tick", "n=%d", (int)n);
		test_stream_end_packet(stream, n * 1000 + 500);
	}
	test_trace_finish(trace);
	g_autoptr(TestRun) run = TEST_TRACEWALK("export", folder, "--format", "ctf", "--output", cut, "--begin",
	                                        "2000", "--filter", "n == 4");
	cr_expect_eq(count_lines(run->err), 4, "%s", run->err);
	expect_output_with(TEST_TRACEWALK("check", cut, "--format", "json"),
	                   "{\"events\": 1, \"lost_events\": 30, \"lost_packets\": 6, \"fault_count\": 0");
	g_autoptr(TestRun) peer = BABELTRACE(cut);
	cr_expect_not_null(strstr(peer->err, "discarded 10 events between [0.000002000] and [0.000002500]"), "%s",
	                   peer->err);
	cr_expect_not_null(strstr(peer->err, "discarded 6 packets between [0.000003500] and [0.000004000]"), "%s",
	                   peer->err);
}

Test(export_ctf, more_streams_than_descriptors)
{
	const char *folder = test_path(test_folder(), "wide");
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare(trace, "tick", "");
	for (uint32_t cpu = 0; cpu < 200; cpu++)
		test_stream_event(test_trace_add_stream(trace, cpu), 1000 + cpu, "tick", "%s", "");
	test_trace_finish(trace);
	expect_output(
		RUN_SHELL(
			"ulimit -n 32; \"$0\" export \"$1\" --format ctf --output \"$1.cut\" && \"$0\" count \"$1.cut\"",
			folder),
		"200\n");
}

Test(export_ctf, real_traces_read_back_the_same)
{
	const char *corpus = test_shared("traces/public");
	const char *const names[] = {
		"ctf1-meta-variant-reserved-keywords",
		"ctf1-meta-variant-same-with-underscore",
		"ctf1-meta-ctx-sequence",
		"ctf1-array-align-elem",
		"ctf1-no-packet-context",
		"ctf2-meta-variant-one-underscore",
		"ctf2-vl-ints",
		"ctf2-sequence",
	};
	for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
		g_autoptr(TestRun) source = TEST_TRACEWALK("print", test_path(corpus, names[i]), PLAIN_TIMES);
		expect_output(TEST_TRACEWALK("print", export_whole(test_path(corpus, names[i])), PLAIN_TIMES),
		              source->out);
	}
}

Test(export_ctf, a_clock_that_only_runs_backwards_loses_no_event)
{
	const char *folder = test_folder();
	const char *cut = test_path(test_folder(), "cut");
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare(trace, "tick", "u8 n");
	TestStream *stream = test_trace_add_stream(trace, 0);
	for (int n = 70; n > 0; n--)
		test_stream_event(stream, (uint64_t)n * 1000000000, "tick", "n=%d", n);
	test_trace_finish(trace);
	g_autoptr(TestRun) run = TEST_TRACEWALK("export", folder, "--format", "ctf", "--output", cut);
	cr_expect_not_null(strstr(run->err, "so 6 events have a later time"), "%s", run->err);
	expect_output(TEST_TRACEWALK("count", cut), "70\n");
}
