/* The count, total, histogram and quantiles of any number of durations, in bounded memory. */
#pragma once

#include "tracewalk/spans.h"

/* Empty when zeroed. */
typedef struct {
	GArray *exact;    /* Of TwDuration, until there are too many. */
	uint64_t *sketch; /* From then on, how many fall in each of many narrow bins. */
} TwDurations;

/* Counts `duration`, which is not negative, in `summary` too. */
void tw_durations_add(TwDurations *durations, TwDuration duration, TwSpanSummary *summary);
/* Sets the quantiles in the same summary. */
void tw_durations_summarise(TwDurations *durations, TwSpanSummary *summary);
void tw_durations_clear(TwDurations *durations);
