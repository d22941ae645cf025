/* How many events a query picks, and when. Any thread may read that while it is being counted. */
#pragma once

#include "traceset/index.h"
#include "tracewalk/query.h"

typedef struct TwMatches TwMatches;

/* Empty until its job runs. It counts the events whose sort time is in `range`. */
TwMatches *tw_matches_new(const TwQuery *query, TwRange range);
/* The same, with no density. That spares a stream that is not yet prepared a second reading. */
TwMatches *tw_matches_new_totals_only(const TwQuery *query, TwRange range);
void tw_matches_free(TwMatches *matches);
/* There can be only one. Free it first. It follows a live traceset, unless only the totals are wanted. */
TwJob *tw_matches_job(TwMatches *matches);

/* So far: the matching events, and the losses and damage in the range, which no query leaves out. */
TwTotals tw_matches_totals(const TwMatches *matches);
/*
 * Cuts `range` into `count` equal slices, and gives the matches so far in each. A slice with a match is above
 * 0. In a slice finer than 1/65536 of the traceset, the figure is interpolated.
 */
void tw_matches_density(const TwMatches *matches, TwRange range, double *slices, size_t count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwMatches, tw_matches_free)
