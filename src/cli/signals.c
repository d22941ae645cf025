#include "cli/signals.h"

#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "formats/spool.h"

enum {
	/* timeout(1) signals its child and then its whole group, which is not to be taken for impatience. */
	ECHO_MILLISECONDS = 200,
	WIDEST_LINE = 256,
};

static _Atomic SignalPolicy current_policy;
static volatile sig_atomic_t noted;
static _Atomic int64_t noted_at;
static volatile sig_atomic_t is_interrupted;
static volatile sig_atomic_t line_width;

/* GLib does not promise that its own is safe in a handler. */
static int64_t milliseconds_now(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void blank_line(void)
{
	char blanks[1 + WIDEST_LINE + 1];
	const size_t width = (size_t)line_width;
	if (width == 0)
		return;
	memset(blanks, ' ', sizeof blanks);
	blanks[0] = blanks[width + 1] = '\r';
	G_GNUC_UNUSED const ssize_t written = write(STDERR_FILENO, blanks, width + 2);
}

static void end_by(int number)
{
	blank_line();
	signal(number, SIG_DFL);
	raise(number);
}

static void handle(int number)
{
	const SignalPolicy policy = current_policy;
	if (noted && milliseconds_now() - noted_at <= ECHO_MILLISECONDS)
		return;
	if (policy == SIGNALS_DEFER_ALL || (policy == SIGNALS_DEFER_FIRST && !noted && number != SIGQUIT)) {
		noted_at = milliseconds_now();
		noted = number;
		is_interrupted = policy == SIGNALS_DEFER_ALL;
	} else {
		tw_spools_remove_now();
		end_by(number);
	}
}

void signals_set_policy(SignalPolicy policy)
{
	static const int ending[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT };
	const struct sigaction action = { .sa_handler = handle, .sa_flags = SA_RESTART };
	struct sigaction previous;
	is_interrupted = false;
	current_policy = policy;
	for (size_t i = 0; i < G_N_ELEMENTS(ending); i++)
		if (sigaction(ending[i], NULL, &previous) == 0 && previous.sa_handler != SIG_IGN)
			sigaction(ending[i], &action, NULL);
}

void signals_blank_line(size_t width)
{
	line_width = (sig_atomic_t)MIN(width, WIDEST_LINE);
}

int signals_noted(void)
{
	return noted;
}

bool signals_interrupt_work(void)
{
	return is_interrupted;
}

void signals_forget(void)
{
	noted = 0;
}

void signals_end_if_noted(void)
{
	if (noted)
		end_by(noted);
}
