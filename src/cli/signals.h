/* Ending by a signal without leaving anything behind. A signal that is ignored, as under nohup, stays so. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* What SIGINT, SIGTERM, SIGHUP and SIGQUIT do. */
typedef enum {
	SIGNALS_END_AT_ONCE, /* After removing the spools. */
	SIGNALS_DEFER_FIRST, /* The first is only noted, unless it is SIGQUIT. */
	SIGNALS_DEFER_ALL,   /* For work that must be wound up in order. */
} SignalPolicy;

void signals_set_policy(SignalPolicy policy);
/* While `width` is not 0, ending by a signal first blanks so many columns of standard error's current line.
 */
void signals_blank_line(size_t width);
/* The last signal that was noted; 0 if none was. */
int signals_noted(void);
/* True if one has been noted under SIGNALS_DEFER_ALL, and that policy still holds. */
bool signals_interrupt_work(void);
/* The signal has been dealt with, and is not to end the program. */
void signals_forget(void);
/* Ends the program by the signal that was noted, if one was. */
void signals_end_if_noted(void);
