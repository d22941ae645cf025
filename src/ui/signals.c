/* Signals that can wait reach the main loop through a pipe. The others restore the terminal and go on their
 * way. */
#include "ui/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "tracewalk/error.h"
#include "ui/terminal.h"

static const int deferred[] = { SIGWINCH, SIGTSTP, SIGCONT, SIGHUP, SIGINT, SIGTERM, SIGQUIT };
/* Every other signal ends the process, or cannot be caught. */
static const int harmless[] = { SIGCHLD, SIGURG, SIGTTIN, SIGTTOU };

static struct sigaction previous[NSIG];
static bool is_caught[NSIG];
static int channel[2] = { -1, -1 };
static volatile sig_atomic_t asked_to_end;

static void on_fatal(int number)
{
	terminal_restore_now();
	sigaction(number, &previous[number], NULL);
	(void)raise(number);
}

bool signal_ends_program(int number)
{
	return number == SIGINT || number == SIGTERM || number == SIGHUP || number == SIGQUIT;
}

static void on_deferred(int number)
{
	const int saved = errno;
	const bool ends = signal_ends_program(number);
	const unsigned char byte = (unsigned char)number;
	/* Whoever asks twice will not wait for the main loop. A hang-up often comes twice by itself. */
	if (ends && asked_to_end && number != SIGHUP)
		on_fatal(number);
	else if (write(channel[1], &byte, 1) == 1 && ends)
		asked_to_end = true;
	errno = saved;
}

static bool is_among(int number, const int *numbers, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (numbers[i] == number)
			return true;
	}
	return false;
}

static void install(int number)
{
	const struct sigaction action = {
		.sa_handler = is_among(number, deferred, G_N_ELEMENTS(deferred)) ? on_deferred : on_fatal,
		.sa_flags = SA_RESTART | SA_ONSTACK,
	};
	if (is_among(number, harmless, G_N_ELEMENTS(harmless)) || sigaction(number, NULL, &previous[number]) != 0)
		return;
	/* A profiler's ticks are its own business. */
	const bool is_profiled = number == SIGPROF && previous[number].sa_handler != SIG_DFL;
	is_caught[number] =
		previous[number].sa_handler != SIG_IGN && !is_profiled && sigaction(number, &action, NULL) == 0;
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
	for (int number = 1; number < NSIG; number++)
		install(number);
	return channel[0];
}

void signals_release(void)
{
	for (int number = 1; number < NSIG; number++) {
		if (is_caught[number])
			sigaction(number, &previous[number], NULL);
	}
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
