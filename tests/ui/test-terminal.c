/* The real program in a real terminal: a shell in a tmux server of the test's own. */
#include <criterion/criterion.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/files.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

#define FIRST_SCREEN "39,458 events"
/* Gives "modes 0010" if the screen, mouse and cursor are as a shell has them. */
#define MODES_FORMAT "modes #{alternate_on}#{mouse_any_flag}#{cursor_flag}#{mouse_sgr_flag}"

enum {
	POLL_US = 20000,
	MOST_POLLS = 1000,
};

static const char *folder;

/* The socket is named from its folder, because a socket's path must be short. */
#define TMUX(...) TEST_RUN("env", "-C", folder, "tmux", "-u", "-f", "/dev/null", "-S", "socket", __VA_ARGS__)
#define SEND(...) test_run_free(TMUX("send-keys", __VA_ARGS__))

static void wait_for_output(bool of_modes, const char *text)
{
	for (int polls = 1;; polls++) {
		g_autoptr(TestRun) run =
			of_modes ? TMUX("display-message", "-p", MODES_FORMAT) : TMUX("capture-pane", "-p");
		if (strstr(run->out, text))
			return;
		if (polls == MOST_POLLS) {
			fprintf(stderr, "%s%s", run->out, run->err);
			cr_assert_fail("\"%s\" never appeared", text);
		}
		g_usleep(POLL_US);
	}
}

static void wait_for(const char *text)
{
	wait_for_output(false, text);
}

/* The shell is sh, which leaves the terminal's modes as its last command did. */
static void start_shell(void)
{
	test_require_program("tmux");
	folder = test_folder();
	g_autofree char *script = g_strdup_printf(
		"ulimit -c 0\necho $$ >pid\nexec '%s' --clock-gmt \"$@\" '%s'\n", TEST_PROGRAM, test_demo());
	test_write_text(test_path(folder, "browse"), script);
	g_autoptr(TestRun) run = TMUX("new-session", "-d", "-x", "80", "-y", "24",
	                              "env LC_ALL=C.UTF-8 TERM=screen-256color PS1='ready> ' sh -i");
	cr_assert_eq(run->status, 0, "%s", run->err);
	wait_for("ready>");
	SEND("stty -g >modes", "Enter");
}

static void stop_shell(void)
{
	if (folder)
		test_run_free(TMUX("kill-server"));
}

TestSuite(terminal, .fini = stop_shell);

static pid_t browse(const char *command)
{
	SEND(command, "Enter");
	wait_for(FIRST_SCREEN);
	g_autofree char *pid = test_read_file(test_path(folder, "pid"));
	return (pid_t)strtol(pid, NULL, 10);
}

static void expect_restored(int status)
{
	static int round;
	g_autofree char *command =
		g_strdup_printf("s=$?; stty -g | cmp - modes && echo round %d status $s.", ++round);
	g_autofree char *answer = g_strdup_printf("round %d status %d.", round, status);
	wait_for_output(true, "modes 0010");
	SEND("-l", command);
	SEND("Enter");
	wait_for(answer);
}

Test(terminal, copying_reaches_tmux_as_it_comes)
{
	start_shell();
	browse("sh browse --goto 08:35:25.536644360");
	SEND("@");
	wait_for("Copied 2026-12-25 08:35:25.536644360");
	g_autoptr(TestRun) buffer = TMUX("show-buffer");
	cr_expect_str_eq(buffer->out, "2026-12-25 08:35:25.536644360");
}

Test(terminal, copying_sends_osc_52)
{
	start_shell();
	test_run_free(TMUX("set-option", "-s", "set-clipboard", "on"));
	browse("env -u TMUX sh browse --goto 08:35:25.536644360");
	SEND("Y");
	wait_for("Copied this event");
	g_autoptr(TestRun) buffer = TMUX("show-buffer");
	cr_expect(g_str_has_prefix(buffer->out, "[08:35:25.536644360] (+0.0000"), "%s", buffer->out);
}

Test(terminal, the_filter_and_the_paths_come_from_the_command_line)
{
	start_shell();
	SEND("sh browse --filter 'id == 184'", "Enter");
	wait_for("filter id == 184");
	SEND("p");
	wait_for("Copied this command line");
	g_autoptr(TestRun) buffer = TMUX("show-buffer");
	cr_expect(strstr(buffer->out, test_demo()), "%s", buffer->out);
	cr_expect(g_str_has_suffix(buffer->out, " --filter 'id == 184'"), "%s", buffer->out);
}

Test(terminal, a_bookmark_and_the_position_survive_a_restart)
{
	start_shell();
	browse("sh browse");
	wait_for_output(true, "modes 1101");
	SEND("t", "08:35:25.536644360", "Enter", "m", "stall", "Enter", "G", "q");
	expect_restored(0);
	browse("sh browse");
	wait_for(">08:35:26.416522319");
	SEND("b", "Enter");
	wait_for(">08:35:25.536644360");
}

/* The kernel's counts of how often the main thread has slept, and of what the process has written. */
static char *activity_of(pid_t pid)
{
	static const char *const files[] = { "status", "io" };
	GString *counts = g_string_new(NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
		g_autofree char *path = g_strdup_printf("/proc/%d/%s", (int)pid, files[i]);
		g_autofree char *text = NULL;
		if (!g_file_get_contents(path, &text, NULL, NULL))
			cr_skip_test("%s cannot be read", path);
		g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
		for (GStrv line = lines; *line; line++)
			if (strstr(*line, "ctxt_switches:") || strstr(*line, "wchar:") || strstr(*line, "Threads:"))
				g_string_append_printf(counts, "%s\n", *line);
	}
	return g_string_free(counts, FALSE);
}

static void wait_until_at_rest(pid_t pid, gulong microseconds)
{
	for (int tries = 0;; tries++) {
		g_autofree char *before = activity_of(pid);
		g_usleep(microseconds);
		g_autofree char *after = activity_of(pid);
		if (strstr(before, "Threads:\t1\n") && strcmp(before, after) == 0)
			return;
		cr_assert_lt(tries, 20, "it never rests: from\n%sto\n%s", before, after);
	}
}

Test(terminal, an_idle_browser_neither_wakes_nor_writes)
{
	start_shell();
	const pid_t pid = browse("sh browse");
	SEND("t", "50%", "Enter", "w", ":", "filter id == 184", "Enter");
	wait_for("filter id == 184");
	wait_until_at_rest(pid, G_USEC_PER_SEC * 11 / 10);
}

Test(terminal, painting_the_changes_gives_the_same_as_painting_all)
{
	start_shell();
	const pid_t pid = browse("sh browse");
	static const char *const keys[] = { "NPage", "w", "G", ":", "界界", "C-a", "x", "C-e", "C-u", "the end" };
	for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
		SEND(keys[i]);
	wait_for("the end");
	wait_until_at_rest(pid, G_USEC_PER_SEC / 3);
	g_autoptr(TestRun) in_parts = TMUX("capture-pane", "-p");
	kill(pid, SIGCONT);
	wait_until_at_rest(pid, G_USEC_PER_SEC / 3);
	wait_for(in_parts->out);
}

Test(terminal, resizing_and_the_mouse)
{
	start_shell();
	browse("sh browse");
	test_run_free(TMUX("resize-window", "-x", "1", "-y", "1"));
	SEND("j");
	test_run_free(TMUX("resize-window", "-x", "160", "-y", "45"));
	wait_for("2026-12-25 08:35:23.967");
	SEND("-l", "\033[<0;81;2M\033[<32;121;2M\033[<0;121;2m");
	wait_for("selected 612.2 ms");
}

Test(terminal, suspending_gives_the_terminal_back)
{
	start_shell();
	browse("sh browse");
	SEND("C-z");
	expect_restored(128 + SIGTSTP);
	browse("fg");
	wait_for_output(true, "modes 1101");
	SEND("q");
	expect_restored(0);
}

Test(terminal, signals_give_the_terminal_back)
{
	const int signals[] = { SIGTERM, SIGHUP, SIGQUIT, SIGABRT, SIGUSR1, SIGPROF, SIGIO, SIGRTMIN };
	start_shell();
	for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
		cr_assert_eq(kill(browse("ASAN_OPTIONS=handle_abort=0 sh browse"), signals[i]), 0);
		expect_restored(128 + signals[i]);
	}
}

static bool is_running(pid_t pid)
{
	g_autofree char *path = g_strdup_printf("/proc/%d/stat", pid);
	g_autofree char *status = NULL;
	return g_file_get_contents(path, &status, NULL, NULL) && !strstr(status, ") Z ");
}

Test(terminal, a_hang_up_ends_the_program_even_without_its_signal)
{
	start_shell();
	const pid_t pid = browse("trap '' HUP; sh browse; exit");
	stop_shell();
	for (int polls = 0; polls < MOST_POLLS && is_running(pid); polls++)
		g_usleep(POLL_US);
	cr_assert_not(is_running(pid));
}

Test(terminal, mistakes_are_told_before_the_screen_is_taken)
{
	start_shell();
	SEND("sh browse --theme drak", "Enter");
	wait_for("did you mean 'dark'");
	expect_restored(2);
	SEND("TERM=dumb sh browse", "Enter");
	wait_for("cannot show the browser");
	expect_restored(1);
}

Test(terminal, a_light_background_brings_the_light_theme)
{
	start_shell();
	test_run_free(TMUX("set-option", "-g", "window-style", "bg=#ffffff"));
	browse("env -u NO_COLOR sh browse");
	/* The terminal's answer comes before this key. */
	SEND("t");
	wait_for(":goto");
	g_autoptr(TestRun) coloured = TMUX("capture-pane", "-p", "-e");
	cr_expect(strstr(coloured->out, "48;5;231"), "%s", coloured->out);
}

Test(terminal, a_console_gets_ascii)
{
	start_shell();
	browse("TERM=linux sh browse");
	wait_for("- Events -");
}
