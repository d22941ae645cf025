/* Adding up each thread's time on CPUs, and taking its last name, from the switches of one CPU after another.
 */
#pragma once

#include "analysis/stats/tallies.h"
#include "tracewalk/traceset.h"

typedef struct TwCpuTimer TwCpuTimer;

/* Unless it `adds_rows`, threads that have no row get none. */
TwCpuTimer *tw_cpu_timer_new(const TwTraceset *traceset, TwRange range, TwTallies *tallies, bool adds_rows);
void tw_cpu_timer_free(TwCpuTimer *timer);
/* Reads a chunk or so. False when there are no more. */
bool tw_cpu_timer_advance(TwCpuTimer *timer);
/* From 0 to 1. */
double tw_cpu_timer_progress(const TwCpuTimer *timer);
bool tw_cpu_timer_met_switches(const TwCpuTimer *timer);
