/* What is kept of one kind's finished spans: their summary, and the longest of them. */
#pragma once

#include "analysis/spans/durations.h"
#include "analysis/spans/losses.h"

typedef struct {
	TwSpanSummary summary;
	TwDurations durations;
	size_t limit;
	GPtrArray *longest; /* Some more than the limit, in no order, until the tally is finished. */
	TwDuration floor;   /* A span shorter than this cannot be among the longest. */
	GArray *recent;     /* Of TwReach: a ring of the spans that a loss not yet heard of may touch. */
	const TwLosses *losses;
	const bool *traces; /* By index: those whose losses matter. */
	bool is_finished;
} TwSpanTally;

void tw_span_tally_init(TwSpanTally *tally, size_t limit, const TwLosses *losses, const bool *traces);
void tw_span_tally_clear(TwSpanTally *tally);

/* Counts a span. Returns true if it may be among the longest, and should be given to tw_span_tally_keep(). */
bool tw_span_tally_count(TwSpanTally *tally, TwDuration duration, TwReach reach);
/* Copies the span with its name, id and comm. */
void tw_span_tally_keep(TwSpanTally *tally, const TwSpan *span, TwReach reach);
/* Once every loss is known. One in the `scheduler_traces` leaves a span's time on a CPU unknown. */
void tw_span_tally_finish(TwSpanTally *tally, const bool *scheduler_traces);

const TwSpan *tw_span_tally_span(const TwSpanTally *tally, size_t index);
