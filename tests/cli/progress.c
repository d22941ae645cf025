/* The progress line on a terminal, and the signals that end it. */
#include <criterion/criterion.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/report.h"
#include "cli/signals.h"

static void be_interrupted_on(const char *terminal)
{
	dup2(open(terminal, O_WRONLY | O_NOCTTY), STDERR_FILENO);
	signal(SIGINT, SIG_DFL);
	signals_set_policy(SIGNALS_END_AT_ONCE);
	report_progress(report_new(NULL, NULL), "Counting", 0.5);
	raise(SIGINT);
	_exit(EXIT_FAILURE);
}

Test(progress, an_interrupt_blanks_the_line)
{
	const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
	cr_assert(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
	const pid_t child = fork();
	if (child == 0)
		be_interrupted_on(ptsname(terminal));
	int status = 0;
	cr_assert_eq(waitpid(child, &status, 0), child);
	cr_expect(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
	g_autoptr(GString) shown = g_string_new(NULL);
	for (char byte = 0; read(terminal, &byte, 1) == 1;)
		g_string_append_c(shown, byte);
	cr_expect_str_eq(shown->str, "Counting  50%\r\r              \r");
	close(terminal);
}

Test(signals, an_echo_does_not_interrupt_the_work_that_the_first_began)
{
	signal(SIGTERM, SIG_DFL);
	signals_set_policy(SIGNALS_DEFER_FIRST);
	const int64_t start = g_get_monotonic_time();
	raise(SIGTERM);
	signals_set_policy(SIGNALS_DEFER_ALL);
	raise(SIGTERM);
	if (g_get_monotonic_time() - start > 100 * G_TIME_SPAN_MILLISECOND)
		cr_skip_test("the machine is too busy for the second to be an echo");
	cr_expect(signals_noted() == SIGTERM && !signals_interrupt_work());
	g_usleep(250 * G_TIME_SPAN_MILLISECOND);
	raise(SIGTERM);
	cr_expect(signals_interrupt_work());
}
