/*
 * Who was on a CPU at a place in the stream that records its switches. The answer holds from one switch or
 * loss to the next, so it is remembered for that stretch; looking for it can be stopped and carried on.
 */
#pragma once

#include "analysis/query/switches.h"
#include "traceset/lane.h"

typedef enum {
	TW_STINT_EMPTY,
	TW_STINT_LOOKING_BACK,
	TW_STINT_LOOKING_AHEAD,   /* Nothing came before: the first switch tells whom it put out. */
	TW_STINT_LOOKING_EARLIER, /* The stream has no switch: those before a rotation may. */
	TW_STINT_SETTLED,
} TwStintPhase;

/* A record of the stream, or either end. */
typedef struct {
	TwStreamPosition position;
	TwTime key;
} TwStintEdge;

typedef struct {
	TwSwitches *switches;
	GArray *streams; /* Of TwSwitchStream: all that record the CPU. */
	TwStream *stream;

	TwStintPhase phase;
	/* No switch or loss lies between these two. The answer is for just before any record in (from, to]. */
	TwStintEdge from;
	TwStintEdge to;
	uint32_t growths;        /* The stream's. If `to` is its end, the answer holds only until it grows. */
	TwStreamPosition sequel; /* If `to` ends a chunk: a chunk that starts by here is the next. */
	TwLane scout;            /* On the record that was looked at last. */
	guint earlier;           /* How many of `streams` are left to look at. */

	int64_t tid;
	GString *comm;
} TwStint;

/* Takes `streams`. */
void tw_stint_init(TwStint *stint, TwSwitches *switches, GArray *streams);
void tw_stint_clear(TwStint *stint);

/* Turns to the moment just before the lane's record, or to the end of its stream. */
void tw_stint_aim(TwStint *stint, const TwLane *lane);
/* Whether it is aimed at the moment just before the first record of `stream` whose key is at least `key`. */
bool tw_stint_covers(const TwStint *stint, const TwStream *stream, TwTime key);
/* Reads up to so many chunks. True once `tid` and `comm` are final; until then they are unknown. */
bool tw_stint_settle(TwStint *stint, size_t most_chunks);
