/* Going through the part of a history that overlaps a range, in order. Every query is such a walk. */
#pragma once

#include "state/history.h"

typedef struct TwWalk TwWalk;

/* A query puts this first in a struct of its own. */
struct TwWalk {
	const TwStrandPool *pool;
	TwRange range;
	/* Takes one interval, which does not include `end`. */
	void (*take_interval)(TwWalk *walk, TwAtom value, TwTime begin, TwTime end);
	/* May be NULL. Returns true if it makes do with this summary in place of the intervals. */
	bool (*take_summary)(TwWalk *walk, TwByteReader summary, TwTime begin, TwTime end);
	/* May be NULL. Takes at once as many of a leaf's next intervals as it can, and returns where they end. */
	TwTime (*take_run)(TwWalk *walk, TwByteReader *leaf, TwTime begin);
	bool is_done; /* Set it to stop early. */
};

void tw_history_walk(const TwHistory *history, TwWalk *walk);
