/* Counting a query's matches into rows, on several threads. */
#pragma once

#include "analysis/query/query.h"
#include "analysis/stats/tallies.h"

typedef struct {
	/* What to count. */
	TwQuery *query;
	TwRange range;
	TwStatsGrouping grouping;
	TwValueReader *field;
	const TwStates *name_source; /* Only where no switch names the threads. */

	/* The result. */
	TwTallies *tallies;
	TwTotals totals;
	uint64_t unlisted_events;
} TwCensus;

/* Fills in the result, which starts empty. `outer` is the job that steps this one. */
TwJob *tw_census_job(TwCensus *census, const TwJob *outer);
