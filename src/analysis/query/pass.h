/* One thread's part in going through a query's matches with no merge: the reader of a tw_crew_job(). */
#pragma once

#include "analysis/query/matcher.h"
#include "traceset/crew.h"

/* Put it first in a struct of your own. */
typedef struct {
	TwReader reader;
	TwMatcher *matcher;
	TwTotals totals; /* Of all the slices so far. */

	/* What tw_pass_pick() found, in the order of their stream. */
	const TwRecord **matches;
	uint32_t match_count;
	uint32_t capacity;
} TwPass;

void tw_pass_init(TwPass *pass, const TwQuery *query);
void tw_pass_clear(TwPass *pass);
void tw_pass_pick(TwPass *pass, const TwChunkSlice *slice);
/* Adds its totals to `sum`, and starts them afresh. */
void tw_pass_hand_over(TwPass *pass, TwTotals *sum);
