/* Threads for background work. */
#pragma once

#include <glib.h>

/* How many processors this process may use. */
unsigned tw_processor_count(void);
/* Signals from outside never go to it: the main thread owns the terminal. NULL if the system refuses. */
GThread *tw_thread_try_start(const char *name, GThreadFunc function, gpointer data);
