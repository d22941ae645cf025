/* tracewalk record on a real terminal. */
#include <criterion/criterion.h>

#include "tests/record/leftovers.h"
#include "tests/support/daemons.h"
#include "tests/support/files.h"

#define TMUX(...) TEST_RUN("tmux", "-S", "socket", __VA_ARGS__)
#define SEND(...) test_run_free(TMUX("send-keys", __VA_ARGS__))

static bool pane_has(const char *text, char **pane)
{
	g_autoptr(TestRun) run = TMUX("capture-pane", "-p");
	g_free(*pane);
	*pane = g_steal_pointer(&run->out);
	return strstr(*pane, text) != NULL;
}

static void wait_for(const char *text)
{
	g_autofree char *pane = NULL;
	AWAIT(pane_has(text, &pane), "\"%s\" never appeared:\n%s", text, pane);
}

static void start_shell(void)
{
	g_autofree char *programs = g_path_get_dirname(test_tracewalk());
	g_autofree char *path = g_strconcat(programs, ":", g_getenv("PATH"), NULL);
	g_setenv("PATH", path, TRUE);
	g_setenv("SHELL", "/bin/sh", TRUE);
	test_spawn_guarded((const char *const[]){ "tmux", "-D", "-u", "-f", "/dev/null", "-S", "socket", NULL },
	                   "tmux.log");
	AWAIT(g_file_test("socket", G_FILE_TEST_EXISTS), "tmux does not start");
	test_run_free(TMUX("new-session", "-d", "-x", "120", "-y", "30",
	                   "env LC_ALL=C.UTF-8 TERM=screen-256color PS1='ready> ' sh -i"));
	wait_for("ready>");
}

TestSuite(browsing, .init = start_shell);

Test(browsing, a_short_command_is_seen_whole_and_its_output_is_kept)
{
	SEND("tracewalk record --events 'ticker:*' --output out -- ticker --count 3 --all", "Enter");
	wait_for("ticker exited with status 0");
	wait_for("ticker:begin");
	wait_for("ticker:end");
	SEND("q");
	wait_for("its output is in out/output.txt");
	wait_for("Recorded 8 events. To open the trace: tracewalk out");
	g_autofree char *output = test_read_file("out/output.txt");
	cr_assert_str_eq(output, "3 ticks\n");
	expect_no_leftovers();
}

Test(browsing, a_key_adds_a_tracepoint_while_events_stream_and_ctrl_c_ends_it)
{
	SEND("tracewalk record --events ticker:tick --output out -- ticker --all --rate 50 --duration 600",
	     "Enter");
	wait_for("seq=");
	SEND("C-t");
	wait_for("[ ] tock");
	SEND("jjjjjj", "Space");
	wait_for("Turned on ticker:tock");
	wait_for("ticker:tock  ");
	SEND("C-c");
	wait_for("ticker was stopped by signal");
	wait_for("To open the trace: tracewalk out");
	expect_no_leftovers();
	cr_assert_gt(count_events("out", "name == \"ticker:tock\""), 0);
}

Test(browsing, sigquit_ends_it_in_order)
{
	test_write_text("script", "ulimit -c 0; echo $$ > pid\n"
	                          "exec tracewalk record --output out -- ticker --rate 50 --duration 600\n");
	SEND("sh script; echo status $?", "Enter");
	wait_for("seq=");
	test_run_free(TEST_RUN("sh", "-c", "kill -QUIT $(cat pid)"));
	wait_for("To open the trace: tracewalk out");
	wait_for("status 131");
	expect_no_leftovers();
}

Test(browsing, without_the_browser_the_command_has_the_terminal)
{
	SEND("tracewalk record --no-browser --output out -- sh -c 'ticker; read x; echo got $x; exec sleep 600'",
	     "Enter");
	wait_for("1 ticks");
	SEND("this", "Enter");
	wait_for("got this");
	SEND("C-c");
	wait_for("by signal 2");
	wait_for("To open the trace: tracewalk out");
	expect_no_leftovers();
}

Test(browsing, a_bad_theme_is_found_before_the_command_runs)
{
	SEND("tracewalk record --theme plaid --output out -- touch ran; echo status $?", "Enter");
	wait_for("status 2");
	cr_assert_not(g_file_test("ran", G_FILE_TEST_EXISTS));
	cr_assert_not(g_file_test("out", G_FILE_TEST_EXISTS));
}
