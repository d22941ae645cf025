/* What a TRACE argument can be, and what is said of one that is no trace. */
#include "cli/opening.h"
#include "tests/cli/expect.h"

#define TWO_LINES "2026-03-01T14:02:07.100Z INFO one\n2026-03-01T14:02:08.200Z INFO two\n"
#define SPOOLS "find \"$XDG_CACHE_HOME\" -name 'pipe-*' 2>/dev/null"

static const char *write_file(const char *folder, const char *name, const char *text)
{
	const char *path = test_path(folder, name);
	test_write_text(path, text);
	return path;
}

static const char *write_log(void)
{
	return write_file(test_folder(), "app.log", TWO_LINES);
}

static void require_libarchive(void)
{
	if (!TW_HAVE_LIBARCHIVE)
		cr_skip_test("built without libarchive");
}

Test(inputs, formats_are_listed)
{
	expect_output_with(TEST_TRACEWALK("formats"), "syslog");
	expect_output_with(TEST_TRACEWALK("formats", "--format=json"),
	                   "{\"name\": \"syslog\", \"family\": \"log\"");
	expect_output_with(TEST_TRACEWALK("formats", "--format=csv"),
	                   "name,family,summary,available,missing,file");
}

Test(inputs, wrong_flags_are_explained)
{
	const char *log = write_log();
	expect_failure(TEST_TRACEWALK("count", "--input-format=sylog", log), 2, "did you mean 'syslog'?");
	expect_failure(TEST_TRACEWALK("count", "--log-year=26", log), 2, "all four digits");
	expect_failure(TEST_TRACEWALK("count", "--log-zone=Mars/Gale", log), 2, "not a time zone");
	expect_failure(TEST_TRACEWALK("count", "--input-format=syslog", write_ticks()), 1, "name the file");
	expect_failure(TEST_TRACEWALK("count", "--input-format=ctf", log), 1, "nothing to read as ctf");
}

Test(inputs, a_year_and_a_zone_reach_the_log)
{
	const char *log = write_file(test_folder(), "messages", "Mar  1 14:02:07 host cron[1]: hello\n");
	static const char *const zones[] = { "+02:00", "+0200", "+2", "UTC+2" };
	for (size_t i = 0; i < G_N_ELEMENTS(zones); i++)
		expect_output_with(
			TEST_TRACEWALK("print", "--format=json", "--log-year=2020", "--log-zone", zones[i], log),
			"\"time_ns\": 1583064127000000000");
}

Test(inputs, a_forced_log_leaves_ctf_alone)
{
	const char *log = test_path(test_demo(), "shop.log");
	expect_output(TEST_TRACEWALK("count", "--input-format=iso8601", test_demo(), log), "39458\n");
	expect_output(TEST_TRACEWALK("count", "--input-format=iso8601", test_path(test_demo(), "kernel/metadata"),
	                             test_path(test_demo(), "ust"), log),
	              "39458\n");
}

Test(inputs, a_log_inside_a_trace_is_a_log_and_other_files_are_the_trace)
{
	const char *ticks = write_ticks();
	expect_output(TEST_TRACEWALK("count", write_file(ticks, ".app.log", TWO_LINES)), "2\n");
	expect_output(TEST_TRACEWALK("count", write_file(ticks, ".notes", "no times here\n")), "4\n");
}

Test(inputs, a_log_in_a_folder_must_be_named)
{
	const char *folder = test_folder();
	write_file(folder, "app.log", TWO_LINES);
	expect_failure(TEST_TRACEWALK("count", folder), 1, "A log is opened only when it is named");
	test_copy(write_ticks(), test_path(folder, "ticks"));
	expect_output(TEST_TRACEWALK("count", folder), "4\n");
}

Test(inputs, folders_give_their_trace_dat_alone)
{
	const char *folder = test_recorded("ftrace");
	g_autoptr(TestRun) named = TEST_TRACEWALK("count", test_path(folder, "trace.dat"));
	g_autoptr(TestRun) found = TEST_TRACEWALK("count", folder);
	g_autoptr(TestRun) piped = RUN_SHELL("cat \"$1\"/trace.dat | \"$0\" count -", folder);
	cr_assert(named->status == 0 || strstr(named->err, "libtracecmd"), "%s", named->err);
	cr_assert_str_eq(found->out, named->out);
	cr_assert_str_eq(piped->out, named->out);
}

Test(inputs, packed_logs_open)
{
	require_libarchive();
	const char *log = write_log();
	expect_output_with(RUN_SHELL("gzip -k \"$1\" && \"$0\" print --format=json \"$1.gz\"", log),
	                   "\"trace\": \"app.log.gz\"");
	expect_output(RUN_SHELL("xz <\"$1\" | \"$0\" count -", log), "2\n");
	expect_output(RUN_SHELL("cd \"${1%/*}\" && tar cf logs.tar app.log && \"$0\" count logs.tar", log),
	              "2\n");
	expect_failure(RUN_SHELL(": | xz | \"$0\" count -", ""), 1, "it is empty");
	g_autoptr(TestRun) cut = RUN_SHELL("head -c -4 \"$1.gz\" | \"$0\" count -", log);
	cr_assert_str_eq(cut->out, "2\n");
	cr_assert_eq(cut->status, 3);
	cr_assert(strstr(cut->err, "standard input: the compressed file is damaged"), "%s", cut->err);
}

Test(inputs, pipes_open_and_leave_nothing)
{
	const char *log = write_log();
	expect_output(RUN_SHELL("cat \"$1\" | \"$0\" count - -", log), "2\n");
	expect_output(RUN_SHELL("\"$0\" count - <\"$1\"", log), "2\n");
	expect_output_with(RUN_SHELL("cat \"$1\" | \"$0\" info --format=json /dev/fd/3 3<&0 <&-", log),
	                   "\"name\": \"/dev/fd/3\", \"path\": \"/dev/fd/3\"");
	expect_output(RUN_SHELL("find \"$XDG_CACHE_HOME\" -type f", ""), "");
}

Test(inputs, a_piped_archive_or_capture_opens)
{
	require_libarchive();
	expect_output(RUN_SHELL("tar czf - -C \"$1\" . | \"$0\" count -", write_ticks()), "4\n");
	expect_output(
		RUN_SHELL("cd \"$1\"; gzip <\"$(ls *_0)\" | \"$0\" count --metadata metadata -", write_ticks()),
		"2\n");
	expect_output(RUN_SHELL("find \"$XDG_CACHE_HOME\" -type f", ""), "");
}

Test(inputs, a_signal_removes_the_copy_of_a_pipe)
{
	const char *script = "mkfifo \"$1\"; \"$0\" count \"$1\" & exec 3>\"$1\"; " SPOOLS
						 " | wc -l; kill $!; wait $!; echo $?; " SPOOLS;
	g_autoptr(TestRun) run = RUN_SHELL(script, test_path(test_folder(), "fifo"));
	cr_assert_str_eq(run->out, "2\n143\n");
}

Test(inputs, what_is_no_trace_is_named)
{
	static const char *const cases[][2] = {
		{ "", "it is empty" },
		{ "Dear diary\n", "it is text, but" },
		{ "\177ELF\2\1\1", "it is binary" },
		{ "\xc1\x1f\xfc\xc1", "it is a CTF stream" },
		{ "PERFILE2", "perf data convert -i " },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		expect_failure(TEST_TRACEWALK("count", write_file(test_folder(), "file", cases[i][0])), 1,
		               cases[i][1]);
	expect_failure(TEST_TRACEWALK("count", "-"), 1, "standard input: not a trace: it is empty");
	expect_failure(RUN_SHELL("cd \"$1\"; echo PERFILE2 >'my perf'; \"$0\" count .", test_folder()), 1,
	               "perf data convert -i './my perf' --to-ctf 'my perf.ctf' && tracewalk 'my perf.ctf'");
}

Test(inputs, namesakes_take_in_their_folders)
{
	const char *folder = test_folder();
	g_autoptr(TestRun) run = TEST_TRACEWALK(
		"print", "--format=json", write_file(folder, "a/var/app.log", TWO_LINES),
		write_file(folder, "b/var/app.log", TWO_LINES), write_file(folder, "b/db.log", TWO_LINES));
	cr_assert(strstr(run->out, "\"a/var/app.log\"") && strstr(run->out, "\"b/var/app.log\"") &&
	              strstr(run->out, "\"db.log\""),
	          "%s", run->out);
}

/* The names of the traces that the browser would show. */
static void expect_browsed(const char *folder, bool no_logs, const char *expected)
{
	Options options = { .paths = g_strsplit(folder, "\n", 1), .no_logs = no_logs };
	g_autoptr(TwWorkspace) workspace = opening_workspace_with_logs(&options, NULL, NULL);
	const TwTraceset *traceset = tw_workspace_traceset(workspace);
	g_autoptr(GString) names = g_string_new(NULL);
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++)
		g_string_append_printf(names, "%s ", tw_trace_name(tw_traceset_trace(traceset, i)));
	cr_assert_str_eq(names->str, expected);
	cr_assert_eq(g_strv_length(options.paths), no_logs ? 1 : 2);
	cr_assert_eq(tw_traceset_notice_count(traceset), 0);
	options_clear(&options);
}

Test(inputs, the_browser_adds_the_logs_that_overlap)
{
	const char *demo = test_path(test_folder(), "demo");
	test_copy(test_demo(), demo);
	test_copy(test_path(demo, "shop.log"), test_path(demo, "README"));
	expect_browsed(demo, false, "demo/kernel demo/ust/uid/0/64-bit shop.log ");
	write_file(demo, "old.log", TWO_LINES);
	write_file(demo, "notes.txt", "no times here\n");
	expect_browsed(demo, false, "demo/kernel demo/ust/uid/0/64-bit shop.log ");
	expect_browsed(demo, true, "demo/kernel demo/ust/uid/0/64-bit ");
}
