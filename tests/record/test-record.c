/* tracewalk record away from a terminal, with the real daemons. */
#include <criterion/criterion.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "tests/record/leftovers.h"
#include "tests/support/daemons.h"
#include "tests/support/files.h"

#define RECORD(...) TEST_RUN(test_tracewalk(), "record", __VA_ARGS__)
#define TICKS "name == \"ticker:tick\""

TestSuite(record, .init = test_enter_lttng_home);

static void expect_text(const char *text, const char *part)
{
	cr_assert(strstr(text, part), "\"%s\" is not in: %s", part, text);
}

Test(record, goes_from_nothing_to_a_whole_trace_and_leaves_nothing)
{
	g_autoptr(TestRun) run = RECORD("--events", "ticker:*", "--output", "my trace", "--", test_ticker(),
	                                "--count", "200000", "--all");
	cr_assert_eq(run->status, 0, "%s", run->err);
	cr_assert_str_eq(run->out,
	                 "200000 ticks\nRecorded 400,002 events. To open the trace: tracewalk 'my trace'\n");
	cr_assert_str_eq(run->err, "tracewalk: ticker exited with status 0\n");
	cr_assert_eq(find_process("lttng-sessiond"), 0);
	cr_assert_eq(find_process("lttng-relayd"), 0);
	cr_assert_eq(
		count_events("my trace/ust", "name == \"ticker:begin\" && procname == \"ticker\" && vpid == vtid"),
		1);
	expect_no_leftovers();
}

Test(record, uses_a_running_daemon_and_spares_its_sessions)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	test_live_session(daemons, "theirs");
	g_autoptr(TestRun) before = TEST_LTTNG("list");
	g_autoptr(TestRun) run = RECORD("--events", "ticker:begin,ticker:end", "--", "sh", "-c",
	                                "\"$1\" --all; exit 7", "--", test_ticker());
	cr_assert_eq(run->status, 0, "%s", run->err);
	expect_text(run->err, "warning: sh exited with status 7");
	expect_text(run->out, "Recorded 2 events. To open the trace: tracewalk sh-20");
	g_autoptr(TestRun) after = TEST_LTTNG("list");
	cr_assert_str_eq(after->out, before->out);
}

Test(record, leaves_its_daemon_to_a_session_that_has_appeared)
{
	g_autoptr(TestRun) run =
		RECORD("--output", "out", "--", "lttng", "--no-sessiond", "create", "theirs", "--no-output");
	g_autoptr(TestRun) list = TEST_LTTNG("list");
	g_autofree char *pid = test_read_file(test_path(g_getenv("LTTNG_HOME"), ".lttng/lttng-sessiond.pid"));
	kill((GPid)strtol(pid, NULL, 10), SIGKILL);
	expect_text(run->err, "is left running for the session 'theirs'");
	expect_text(run->err, "no events: is lttng linked with lttng-ust?");
	cr_assert(strstr(list->out, "theirs") && !strstr(list->out, ") tracewalk-"), "%s", list->out);
	cr_assert_not(g_file_test("out", G_FILE_TEST_EXISTS));
}

static bool log_has(const char *text)
{
	g_autofree char *log = test_read_file("log");
	return strstr(log, text) != NULL;
}

/* Returns once the ticker has ticked, and is idle. */
static GPid start_recording(const char *option)
{
	const char *const command[] = { test_tracewalk(),
		                            "record",
		                            option,
		                            "--output=out",
		                            "--",
		                            "sh",
		                            "-c",
		                            "\"$0\" --count 100; \"$0\" --duration 600 --rate 0.002 & wait",
		                            test_ticker(),
		                            NULL };
	const GPid pid = test_spawn_guarded(command, "log");
	AWAIT(log_has("100 ticks"), "the command never ran: %s", test_read_file("log"));
	return pid;
}

static int end_with(GPid pid, int signal)
{
	int status = 0;
	kill(pid, signal);
	cr_assert_eq(waitpid(pid, &status, 0), pid);
	expect_no_leftovers();
	cr_assert(g_file_test("out", G_FILE_TEST_EXISTS), "%s", test_read_file("log"));
	cr_assert_geq(count_events("out", TICKS), 100);
	return status;
}

Test(record, ctrl_c_is_a_normal_end)
{
	cr_assert_eq(end_with(start_recording("--events=*"), SIGINT), 0);
	cr_assert(log_has("sh was stopped by signal 2") && log_has("To open the trace: tracewalk out\n"));
}

Test(record, ctrl_c_before_the_command_runs_blames_nobody)
{
	/* The signal comes while the relay is being started. */
	g_autofree char *relay = g_find_program_in_path("lttng-relayd");
	g_autofree char *script = g_strdup_printf("#!/bin/sh\nkill -INT $RECORDER\nexec %s \"$@\"\n", relay);
	test_write_text("bin/lttng-relayd", script);
	cr_assert_eq(chmod("bin/lttng-relayd", 0700), 0);
	g_autoptr(TestRun) run = TEST_RUN(
		"sh", "-c", "RECORDER=$$ PATH=$PWD/bin:$PATH exec \"$0\" record -- touch ran", test_tracewalk());
	cr_assert_eq(run->status, 0, "%s", run->err);
	cr_assert_str_eq(run->err, "tracewalk: interrupted before touch ran\n");
	cr_assert_not(g_file_test("ran", G_FILE_TEST_EXISTS));
	expect_no_leftovers();
}

Test(record, a_hang_up_takes_effect_after_tidying_up)
{
	cr_assert_eq(WTERMSIG(end_with(start_recording("--events=*"), SIGHUP)), SIGHUP);
}

Test(record, even_sigkill_leaves_only_the_trace)
{
	end_with(start_recording("--events=*"), SIGKILL);
}

Test(record, a_monitor_leaves_what_it_kept)
{
	cr_assert_eq(WTERMSIG(end_with(start_recording("--keep=1h"), SIGTERM)), SIGTERM);
	cr_assert(log_has("Kept "));
}

Test(record, without_a_command_it_ends_with_its_relay)
{
	const GPid pid = test_spawn_guarded((const char *const[]){ test_tracewalk(), "record", NULL }, "log");
	AWAIT(log_has("recording until Ctrl-C; to watch: tracewalk net://127.0.0.1:"), "it never started: %s",
	      test_read_file("log"));
	kill(find_process("lttng-relayd"), SIGKILL);
	cr_assert_eq(waitpid(pid, NULL, 0), pid);
	cr_assert(log_has("lttng-relayd ended early") && log_has("no events"));
	expect_no_leftovers();
}

static void expect_refusal(TestRun *taken, int status, const char *message)
{
	g_autoptr(TestRun) run = taken;
	cr_assert_eq(run->status, status, "%s", run->err);
	expect_text(run->err, message);
	cr_assert_not(g_file_test("out", G_FILE_TEST_EXISTS));
}

Test(record, says_what_stands_in_the_way)
{
	test_write_text("full/precious", "data");
	expect_refusal(RECORD("--output", "full", "--", "true"), 1, "full is there already");
	cr_assert_eq(test_file_size("full/precious"), 4);
	expect_refusal(RECORD("--output", "out", "--", "no-such-program"), 1, "no such command is in PATH");
	expect_refusal(RECORD("--output", "out", "--", "full/precious"), 1, "not an executable file");
	test_write_text("script", "#!/no/such/shell\n");
	cr_assert_eq(chmod("script", 0700), 0);
	expect_refusal(RECORD("--output", "out", "--", "./script"), 1, "its interpreter is missing");
	expect_refusal(RECORD("--output", "out", "--kernel"), 1, "needs root's session daemon");
	expect_refusal(RECORD("--output", "out/of/reach/", "--kernel"), 1, "needs root's session daemon");
	expect_refusal(RECORD("--output", "out", "ls", "/", "--all"), 2,
	               "if it is for ls, put -- first: tracewalk record -- ls ...");
	expect_refusal(RECORD("--outptu", "out", "ls"), 2, "did you mean --output?");
	expect_refusal(RECORD("--output", "out", "--events="), 2, "--events is empty");
	expect_refusal(RECORD("--output", "out", "--keep", "often"), 2, "--keep");
	expect_refusal(TEST_RUN("env", "PATH=/nowhere", test_tracewalk(), "record", "--output", "out"), 1,
	               "install lttng-tools");
	expect_no_leftovers();
}

Test(record, an_unprivileged_daemon_cannot_trace_the_kernel)
{
	G_GNUC_UNUSED g_autoptr(TestDaemons) daemons = test_daemons_start();
	expect_refusal(RECORD("--output", "out", "--kernel", "--", "true"), 1, "root");
}

Test(record, with_no_events_it_removes_the_folders_that_it_made_and_no_other)
{
	cr_assert_eq(mkdir("mine", 0700), 0);
	g_autoptr(TestRun) run = RECORD("--output", "mine/a/b/c", "--", "true");
	expect_text(run->err, "no events");
	cr_assert_not(g_file_test("mine/a", G_FILE_TEST_EXISTS));
	cr_assert(g_file_test("mine", G_FILE_TEST_IS_DIR));
}
