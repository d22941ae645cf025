/* Going through a query's matches in a range, a stream at a time: for work that needs no merge. */
#pragma once

#include "analysis/query/matcher.h"

typedef struct {
	/* What tw_pass_advance() found. The events last until it is next called. */
	GArray *matches; /* Of TwEvent, in the order of their stream. */
	TwTotals totals; /* So far. */

	TwMatcher *matcher;
	TwSieve *sieve;
	TwRange range;
	guint next_stream;
	TwLane lane;
	uint64_t finished_bytes;
	uint64_t total_bytes;
} TwPass;

TwPass *tw_pass_new(const TwQuery *query, TwRange range);
void tw_pass_free(TwPass *pass);
/* Reads a chunk or so. False when there are no more. */
bool tw_pass_advance(TwPass *pass);
/* From 0 to 1. */
double tw_pass_progress(const TwPass *pass);
