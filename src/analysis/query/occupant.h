/* The thread that was on the CPU of a stream's events, whichever stream records that CPU's switches. */
#pragma once

#include "analysis/query/stint.h"

typedef struct {
	TwStint stint;
	uint32_t cpu;
	bool has_own_switches;

	/* For a stream without: when the kernel was traced, and the stream to ask at any time in `window`. */
	TwRange traced;
	TwRange window;
	TwLane lane;
	TwTime horizon; /* When those were found. */
} TwOccupant;

/* For the events of the chunk's stream that are on the chunk's CPU. */
TwOccupant *tw_occupant_new(TwSwitches *switches, const TwChunk *chunk);
void tw_occupant_free(TwOccupant *occupant);
/* Sets `tid`, `comm` and `is_cut_short`. The name lasts until the next call. */
TwOwner tw_occupant_at(TwOccupant *occupant, const TwEvent *event, TwOwnersEffort effort);
