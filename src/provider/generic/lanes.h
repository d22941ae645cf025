/* Where events happen: in a thread if they say which, else on a CPU, else in their stream. */
#pragma once

#include "state/states.h"
#include "trace/stream.h"

#define LANES_FOLDER "lanes"
/* Threads beyond these share a lane. */
#define MOST_THREAD_LANES 20000
#define MOST_DEPTH 32

/* A key that has a value for one nanosecond at each event. */
typedef struct {
	TwKey *key; /* NULL until the first. */
	TwTime last;
} Ticks;

typedef struct {
	const TwKey *folder;
	bool is_thread;
	TwBytes name;
	Ticks events;
	uint32_t depths_in_use; /* A bit to each. */
	GPtrArray *depth_keys;  /* Of TwKey; NULL until it has a span. */
} Lane;

typedef struct Lanes Lanes;

Lanes *lanes_new(TwStates *states, const TwTraceset *traceset);
void lanes_free(Lanes *lanes);

/* The folder of the trace's host. */
const TwKey *lanes_host(Lanes *lanes, const TwTrace *trace);
/* The event's lane, with its name brought up to date. */
Lane *lanes_find(Lanes *lanes, const TwEvent *event, TwTime time);
/* That of its CPU or stream, whatever its thread. */
Lane *lanes_find_place(Lanes *lanes, const TwEvent *event);
