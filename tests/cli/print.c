/* tracewalk print. */
#include <stdlib.h>
#include <string.h>

#include "tests/cli/expect.h"

#define TICK(time, cpu, n) time " test tick: { cpu_id = " #cpu " }, { n = " #n " }\n"

/* babeltrace2 2.0 prints a field's previous value in place of an empty string, so text is blanked out. */
static GStrv lines_without_strings(const char *text)
{
	g_autoptr(GRegex) string = g_regex_new("= \"[^\"]*\"", G_REGEX_RAW, 0, NULL);
	g_autofree char *blanked = g_regex_replace_literal(string, text, -1, 0, "= S", 0, NULL);
	return g_regex_split_simple("\n", blanked, G_REGEX_RAW, 0);
}

static void expect_as_babeltrace(const char *flag)
{
	g_autoptr(TestRun) ours = TEST_TRACEWALK("print", test_demo(), flag);
	g_autoptr(TestRun) theirs = TEST_RUN("babeltrace2", test_demo(), flag);
	cr_assert_eq(ours->status, 0);
	cr_assert_eq(count_lines(ours->out), 39154);
	cr_assert_eq(count_lines(theirs->out), 39154);
	g_auto(GStrv) our_lines = lines_without_strings(ours->out);
	g_auto(GStrv) their_lines = lines_without_strings(theirs->out);
	for (size_t i = 0; our_lines[i]; i++)
		if (!g_str_equal(our_lines[i], their_lines[i]))
			cr_assert_fail("%s: ours\n%s\ntheirs\n%s", flag, our_lines[i], their_lines[i]);
}

Test(print, the_demo_as_babeltrace_prints_it)
{
	test_require_program("babeltrace2");
	test_set_timezone("NPT-5:45");
	expect_as_babeltrace("--clock-date");
	expect_as_babeltrace("--clock-gmt");
	expect_as_babeltrace("--clock-cycles");
}

Test(print, clock_styles)
{
	const char *ticks = write_ticks();
	test_set_timezone("CET-1");
	expect_output(TEST_TRACEWALK("print", ticks, "--limit=2"),
	              TICK("[01:00:01.000000000] (+?.?????????"
	                   ")",
	                   0, 1) TICK("[01:00:02.000000000] (+1.000000000)", 0, 2));
	expect_output(TEST_TRACEWALK("print", ticks, "--limit=1", "--no-delta", "--clock-date", "--clock-gmt"),
	              TICK("[1970-01-01 00:00:01.000000000]", 0, 1));
	expect_output(TEST_TRACEWALK("print", ticks, "--limit=1", "--no-delta", "--clock-seconds"),
	              TICK("[1.000000000]", 0, 1));
	expect_output_with(TEST_TRACEWALK("print", ticks, "--clock-cycles"),
	                   TICK("[00000000003500000000] (+001500000000)", 1, 4));
	expect_output_with(TEST_TRACEWALK("print", ticks, "--reverse"),
	                   TICK("[01:00:02.000000000] (-1.500000000)", 1, 3));
}

/* The values of `n` that print gives. */
static void expect_ticks(const char *ticks, const char *flags, const char *expected)
{
	g_autofree char *line = g_strdup_printf("\"$0\" print \"$1\" %s | sed 's/.*n = //' | tr -cd 0-9", flags);
	expect_output(RUN_SHELL(line, ticks), expected);
}

Test(print, both_ends_are_included_in_both_directions)
{
	const char *ticks = write_ticks();
	expect_ticks(ticks, "", "1234");
	expect_ticks(ticks, "--reverse", "4321");
	expect_ticks(ticks, "--begin 2.0 --end 2.0", "23");
	expect_ticks(ticks, "--begin 2.0 --end 2.0 --reverse", "32");
	expect_ticks(ticks, "--begin 2.000000001", "4");
	expect_ticks(ticks, "--end 1.999999999 --reverse", "1");
	expect_ticks(ticks, "--begin +1s --end -1ns", "23");
	expect_ticks(ticks, "--begin start --end end --reverse --limit 3", "432");
	expect_ticks(ticks, "--begin +1h", "");
	expect_ticks(ticks, "--limit 0", "");
	expect_ticks(ticks, "--offset ticks=10s --begin 12.0", "234");
	expect_ticks(ticks, "--format none", "");
}

Test(print, stands_in_for_the_browser_in_a_pipe)
{
	expect_output(TEST_TRACEWALK("--goto", "end", write_ticks(), "--no-delta"),
	              TICK("[00:00:03.500000000]", 1, 4));
}

Test(print, json_and_csv)
{
	const char *folder = test_path(test_folder(), "=app");
	TestTrace *trace = test_trace_new(folder, &(TestTraceOptions){ .context = "s32 vtid" });
	test_trace_declare(trace, "say", "u64 id, string text, double load, u8 cpus[]");
	test_stream_event(test_trace_add_stream(trace, 2), 5, "say",
	                  "context.vtid=7 id=18446744073709551615 text='a\"\xff' load=0.1 cpus=1,2");
	test_trace_finish(trace);
	expect_output(
		TEST_TRACEWALK("print", "--format", "json", folder),
		"{\"time_ns\": 5, \"trace\": \"=app\", \"name\": \"say\", \"cpu\": 2, \"context\": {\"vtid\": 7}, "
		"\"fields\": {\"id\": 18446744073709551615, \"text\": \"a\\\"\\ufffd\", \"load\": 0.1, "
		"\"_cpus_length\": 2, \"cpus\": [1, 2]}}\n");
	expect_output_with(TEST_TRACEWALK("print", "--format", "csv", folder),
	                   "time_ns,trace,name,cpu,context,fields\r\n"
	                   "5,'=app,say,2,\"{\"\"vtid\"\": 7}\",\"{\"\"id\"\": 18446744073709551615, ");
}

Test(print, no_clock_and_contexts_that_share_a_name)
{
	const char *folder = test_path(test_folder(), "bare");
	g_autoptr(TestBits) stream = test_bits_new(TEST_LITTLE_ENDIAN);
	test_bits_put(stream, 0x030201, 24);
	test_write_raw_trace(folder,
	                     "/* CTF 1.8 */ typealias integer { size = 8; } := u8;"
	                     "trace { major = 1; minor = 8; byte_order = le; };"
	                     "env { procname = \"app\"; vpid = 7; };"
	                     "stream { packet.context := struct { u8 x; }; event.context := struct { u8 x; }; };"
	                     "event { name = \"two\\nlines\"; context := struct { u8 x; }; };",
	                     stream);
	expect_output(TEST_TRACEWALK("print", folder), "app:(7) two\\nlines: { x = 1 }, { x = 2 }, { x = 3 }\n");
	expect_output(TEST_TRACEWALK("print", folder, "--format=json"),
	              "{\"time_ns\": null, \"trace\": \"bare\", \"name\": \"two\\nlines\", \"cpu\": null, "
	              "\"context\": {\"x\": 2, \"specific.x\": 3, \"packet.x\": 1}, \"fields\": {}}\n");
	expect_output_with(TEST_TRACEWALK("info", folder, "--format=json"),
	                   "{\"begin_ns\": null, \"end_ns\": null, ");
}

Test(print, a_terminal_gets_no_control_code)
{
	test_require_program("script");
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, &(TestTraceOptions){ .hostname = "\033[2J" });
	test_trace_declare(trace, "say", "string text");
	test_stream_event(test_trace_add_stream(trace, 0), 5, "say", "text=é\xc2\x9b");
	test_trace_finish(trace);
	const char *line = "LC_ALL=C.UTF-8 P=$0 T=$1 script -qec '\"$P\" print \"$T\"' /dev/null";
	expect_output_with(RUN_SHELL(line, folder), " \\e[2J say: { cpu_id = 0 }, { text = \"é\\xc2\\x9b\" }");
	expect_output_with(TEST_TRACEWALK("print", folder),
	                   " \033[2J say: { cpu_id = 0 }, { text = \"é\xc2\x9b\" }");
}
