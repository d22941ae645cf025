#include "base/thread.h"

#include <sched.h>
#include <signal.h>

unsigned tw_processor_count(void)
{
	/* Older versions of GLib count processors that the process is barred from. */
	cpu_set_t allowed;
	return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed)
	                                                           : g_get_num_processors();
}

GThread *tw_thread_try_start(const char *name, GThreadFunc function, gpointer data)
{
	static const int faults[] = { SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP };
	sigset_t blocked;
	sigset_t previous;
	sigfillset(&blocked);
	for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
		sigdelset(&blocked, faults[i]);
	pthread_sigmask(SIG_BLOCK, &blocked, &previous);
	GThread *thread = g_thread_try_new(name, function, data, NULL);
	pthread_sigmask(SIG_SETMASK, &previous, NULL);
	return thread;
}
