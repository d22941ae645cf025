/* The command that is recorded. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/storage.h"
#include "base/text.h"
#include "control/recording_keeper.h"

/* How long it gets to end after each signal, before a harsher one. */
#define GRACE (3 * TW_SECOND)
/* A program waits this long for the daemon before main(). The usual 3 s can pass on a busy machine. */
#define REGISTRATION_LIMIT_MS "30000"

bool tw_recorded_command_check(const char *program, GError **error)
{
	g_autofree char *path = g_find_program_in_path(program);
	if (path)
		return true;
	const bool is_here = g_file_test(program, G_FILE_TEST_EXISTS);
	if (strchr(program, '/'))
		return tw_fail(error, TW_ERROR_NOT_FOUND, "cannot run %s: %s", program,
		               is_here ? "it is not an executable file" : "there is no such file");
	if (is_here)
		return tw_fail(error, TW_ERROR_NOT_FOUND, "cannot run %s: it is not in PATH; did you mean ./%s?",
		               program, program);
	return tw_fail(error, TW_ERROR_NOT_FOUND, "cannot run '%s': no such command is in PATH", program);
}

static void enter_group(gpointer group)
{
	sigset_t none;
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	signal(SIGPIPE, SIG_DFL);
	signal(SIGXFSZ, SIG_DFL);
	prctl(PR_SET_PDEATHSIG, SIGTERM);
	if (group)
		setpgid(0, *(const GPid *)group);
	else
		setsid();
}

bool tw_recorded_command_start(TwRecordedCommand *command, const TwRecordingPlan *plan, GPid job,
                               GError **error)
{
	g_autofree char *path = g_build_filename(plan->output, TW_COMMAND_OUTPUT, NULL);
	const int output = plan->hides_command ? open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
	if (plan->hides_command && output < 0)
		return tw_fail_on_path(error, "create", path, errno);
	command->shares_terminal = !plan->hides_command && isatty(STDIN_FILENO);
	g_auto(GStrv) environment =
		g_environ_setenv(g_get_environ(), "LTTNG_UST_REGISTER_TIMEOUT", REGISTRATION_LIMIT_MS, FALSE);
	const GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
	                          G_SPAWN_LEAVE_DESCRIPTORS_OPEN |
	                          (plan->hides_command ? 0 : G_SPAWN_CHILD_INHERITS_STDIN);
	g_autoptr(GError) cause = NULL;
	const bool has_started =
		g_spawn_async_with_pipes_and_fds(NULL, plan->command, (const char *const *)environment, flags,
	                                     enter_group, command->shares_terminal ? &job : NULL, -1, output,
	                                     output, NULL, NULL, 0, &command->pid, NULL, NULL, NULL, &cause);
	if (output >= 0)
		close(output);
	/* The file itself was found by the check. */
	if (g_error_matches(cause, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
		return tw_fail(error, TW_ERROR_NOT_FOUND,
		               "cannot run %s: its interpreter is missing; see its first line, or 'file'",
		               plan->command[0]);
	return has_started || tw_fail(error, TW_ERROR_IO, "%s", cause->message);
}

int tw_recorded_command_stop(TwRecordedCommand *command, int signal)
{
	const GPid target = command->shares_terminal ? command->pid : -command->pid;
	/* It has had the terminal's Ctrl-C already, and many programs take a second as an order not to tidy up.
	 */
	const int signals[] = { command->shares_terminal && signal == SIGINT ? 0 : signal, SIGTERM, SIGKILL };
	int status = 0;
	bool has_ended = false;
	for (size_t i = signal == SIGTERM ? 1 : 0; !has_ended && i < G_N_ELEMENTS(signals); i++) {
		kill(target, signals[i]);
		kill(target, SIGCONT);
		has_ended = tw_child_await(command->pid, GRACE, &status);
	}
	/* What a script put in the background ignores SIGINT. */
	if (!command->shares_terminal)
		kill(target, SIGTERM);
	command->pid = 0;
	return has_ended ? status : W_EXITCODE(0, SIGKILL);
}
