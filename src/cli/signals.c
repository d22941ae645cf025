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

static volatile sig_atomic_t caught;
static _Atomic int64_t caught_at;
static volatile sig_atomic_t is_deferring;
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
	if (is_deferring && !caught && number != SIGQUIT) {
		caught_at = milliseconds_now();
		caught = number;
	} else if (!caught || milliseconds_now() - caught_at > ECHO_MILLISECONDS) {
		tw_spools_remove_now();
		end_by(number);
	}
}

static void install(bool defers)
{
	static const int ending[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT };
	const struct sigaction action = { .sa_handler = handle, .sa_flags = SA_RESTART };
	struct sigaction previous;
	is_deferring = defers;
	for (size_t i = 0; i < G_N_ELEMENTS(ending); i++)
		if (sigaction(ending[i], NULL, &previous) == 0 && previous.sa_handler != SIG_IGN)
			sigaction(ending[i], &action, NULL);
}

void signals_remove_spools(void)
{
	install(false);
}

void signals_blank_line(size_t width)
{
	struct sigaction current;
	line_width = (sig_atomic_t)MIN(width, WIDEST_LINE);
	/* A command that catches signals itself ends in order. */
	if (width > 0 && sigaction(SIGINT, NULL, &current) == 0 && current.sa_handler == SIG_DFL)
		install(false);
}

void signals_defer(void)
{
	install(true);
}

bool signals_have_come(void)
{
	return caught != 0;
}

void signals_end_if_caught(void)
{
	if (caught)
		end_by(caught);
}
