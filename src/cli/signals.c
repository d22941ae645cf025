#include "cli/signals.h"

#include <signal.h>
#include <time.h>

#include "formats/spool.h"

enum {
	/* timeout(1) signals its child and then its whole group, which is not to be taken for impatience. */
	ECHO_MILLISECONDS = 200
};

static volatile sig_atomic_t caught;
static _Atomic int64_t caught_at;
static volatile sig_atomic_t is_deferring;

/* GLib does not promise that its own is safe in a handler. */
static int64_t milliseconds_now(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void end_by(int number)
{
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
