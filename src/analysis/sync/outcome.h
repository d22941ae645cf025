/* From the tree of clocks to each trace's alignment, and the words for it. */
#pragma once

#include "analysis/sync/clocks.h"
#include "analysis/sync/tree.h"

typedef struct {
	TwAlignment *alignments; /* By trace. */
	GPtrArray *accounts;     /* Likewise. */
	GPtrArray *warnings;     /* Ends with NULL. */
	char *summary;
} TwOutcome;

/* `links` are settled. `failure` is the ledger's. */
TwOutcome tw_outcome(const TwClocks *clocks, const TwLinks *links, int failure);
void tw_outcome_clear(TwOutcome *outcome);
