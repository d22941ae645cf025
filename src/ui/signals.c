/* Signals that can wait reach the main loop through a pipe. The others restore the terminal and go on their
 * way. */
#include "ui/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "tracewalk/error.h"
#include "ui/terminal.h"

static const int deferred[] = { SIGWINCH, SIGTSTP, SIGCONT, SIGHUP, SIGINT, SIGTERM };
static const int fatal[] = { SIGQUIT, SIGILL,  SIGTRAP, SIGABRT, SIGBUS,  SIGFPE, SIGSEGV,  SIGPIPE,
	                         SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ, SIGSYS, SIGVTALRM };

static struct sigaction previous[NSIG];
static int channel[2] = { -1, -1 };
static volatile sig_atomic_t asked_to_end;

static void on_fatal(int number)
{
	terminal_restore_now();
	sigaction(number, &previous[number], NULL);
	(void)raise(number);
}

static void on_deferred(int number)
{
	const int saved = errno;
	const bool ends = number == SIGINT || number == SIGTERM || number == SIGHUP;
	const unsigned char byte = (unsigned char)number;
	/* Whoever asks twice will not wait for the main loop. A hang-up often comes twice by itself. */
	if (ends && asked_to_end && number != SIGHUP)
		on_fatal(number);
	else if (write(channel[1], &byte, 1) == 1 && ends)
		asked_to_end = true;
	errno = saved;
}

static void install(int number, void (*handler)(int))
{
	const struct sigaction action = { .sa_handler = handler, .sa_flags = SA_RESTART | SA_ONSTACK };
	sigaction(number, NULL, &previous[number]);
	if (previous[number].sa_handler != SIG_IGN)
		sigaction(number, &action, NULL);
}

/* A handler needs a stack of its own to run after the main one has overflowed. */
static void provide_stack(void)
{
	static char room[64 * 1024];
	stack_t stack;
	if (sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_DISABLE)
		sigaltstack(&(stack_t){ .ss_sp = room, .ss_size = sizeof room }, NULL);
}

int signals_catch(GError **error)
{
	if (pipe2(channel, O_CLOEXEC | O_NONBLOCK) != 0) {
		g_set_error(error, TW_ERROR, TW_ERROR_IO, "cannot make a pipe: %s", g_strerror(errno));
		return -1;
	}
	provide_stack();
	for (size_t i = 0; i < G_N_ELEMENTS(deferred); i++)
		install(deferred[i], on_deferred);
	for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++)
		install(fatal[i], on_fatal);
	return channel[0];
}

void signals_release(void)
{
	for (size_t i = 0; i < G_N_ELEMENTS(deferred); i++)
		sigaction(deferred[i], &previous[deferred[i]], NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++)
		sigaction(fatal[i], &previous[fatal[i]], NULL);
	close(channel[0]);
	close(channel[1]);
}

int signals_next(void)
{
	unsigned char byte = 0;
	return read(channel[0], &byte, 1) == 1 ? byte : 0;
}

void signals_stop_process(void)
{
	struct sigaction ours;
	sigaction(SIGTSTP, &previous[SIGTSTP], &ours);
	do
		(void)raise(SIGTSTP);
	while (!terminal_is_ours() && !asked_to_end);
	sigaction(SIGTSTP, &ours, NULL);
}
