/* Which threads are on a CPU as a pass goes by, and for how long each has run. */
#pragma once

#include "traceset/traceset.h"

typedef struct TwSchedule TwSchedule;

typedef struct {
	TwDuration ran;   /* Since the pass began. */
	const char *comm; /* Lasts until the next event is taken. */
} TwRunning;

TwSchedule *tw_schedule_new(const TwTraceset *traceset);
void tw_schedule_free(TwSchedule *schedule);

/* A number that the traces of one machine share. */
uint32_t tw_schedule_host(const TwSchedule *schedule, const TwTrace *trace);
/* By index: the traces that have sched_switch. */
const bool *tw_schedule_traces(const TwSchedule *schedule);

/* Hears every event of the pass. */
void tw_schedule_take(TwSchedule *schedule, const TwEvent *event);
/* False unless the thread is known to be on a CPU. */
bool tw_schedule_running(const TwSchedule *schedule, uint32_t host, int64_t tid, TwTime now,
                         TwRunning *running);
