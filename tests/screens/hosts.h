/* Traces of two machines. */
#pragma once

#include "tests/screens/screen.h"

#define MICROSECOND (TW_SECOND / 1000000)
#define MILLISECOND (TW_SECOND / 1000)

/*
 * A folder with the kernel traces "a" of host "web" and "b" of host "db". In each, thread 7 ("nginx",
 * "postgres") is switched in and out 10 times, a millisecond apart, from 1 s in "a" and 1.0002 s in "b". Each
 * clock is good to a microsecond.
 */
const char *write_two_hosts(void);
/* Adds TSDL, such as "precision = 5;", to the clock of the trace in `folder`. */
void describe_clock(const char *folder, const char *attributes);
/* The offset of the trace at `index`. */
TwDuration screen_offset(Screen *screen, size_t index);
