/* Signals while the browser has the terminal. However the process ends, the terminal is given back first. */
#pragma once

#include "tracewalk/api.h"

/* Returns a descriptor that is readable when signals_next() has something; -1 on failure. */
int signals_catch(GError **error);
/* Puts back the handlers that were there before. */
void signals_release(void);
/* The next signal for the main loop to deal with, or 0. */
int signals_next(void);
/* Whether a signal that signals_next() gave asks the program to end. */
bool signal_ends_program(int number);
/* Stops the process, as Ctrl-Z does, until it is back in the foreground or is asked to end. */
void signals_stop_process(void);
