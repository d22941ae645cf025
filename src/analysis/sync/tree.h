/* Putting many machines on one clock, through the most accurate links that join them. */
#pragma once

#include "analysis/sync/fit.h"

typedef struct {
	guint root;         /* The clock that it is aligned to in the end: itself, if none. */
	guint parent;       /* The next on the way there. */
	const TwLink *link; /* To the parent; NULL for a root. */
	TwFit fit;
	TwAlignment to_root;
	TwDuration nudge; /* What was added to that for the sake of links outside the tree. */
} TwBranch;

typedef struct {
	TwBranch *branches; /* By clock. */
	guint count;
	/* If the links contradict one another: the one whose segments arrive earliest, and by how much. */
	const TwLink *strained;
	TwDuration strain;
} TwClockTree;

/* `links` are settled. Of the clocks that are joined, the first in `preference`, which lists all, is the
 * root. */
TwClockTree *tw_clock_tree_new(const GPtrArray *links, const guint *preference, guint count);
void tw_clock_tree_free(TwClockTree *tree);
/* How far `time` on the clock may be out, once it is on the root's. */
TwDuration tw_clock_tree_error(const TwClockTree *tree, guint clock, TwTime time);
