/* Alignments as straight lines from one clock to another. */
#pragma once

#include "base/wide_time.h"
#include "tracewalk/alignment.h"

#define TW_PPM (TW_DRIFT_SCALE / 1000000)
/* The most that NTP steers a clock by. It is assumed where nothing bounds the drift. */
#define TW_ASSUMED_DRIFT (500 * TW_PPM)

static inline TwDuration tw_narrow(TwWideTime duration)
{
	return (TwDuration)CLAMP(duration, -INT64_MAX, INT64_MAX);
}

static inline TwDuration tw_drifted(TwDuration span, int64_t drift)
{
	return tw_narrow((TwWideTime)span * drift / TW_DRIFT_SCALE);
}

/* What the line adds to `time`. */
static inline TwDuration tw_line_shift(TwAlignment line, TwTime time)
{
	return tw_time_between(time, tw_alignment_apply(line, time));
}

/* `first`, then `second`. It has the uncertainty and the means of `first`. */
static inline TwAlignment tw_line_then(TwAlignment first, TwAlignment second)
{
	TwAlignment both = first;
	if (first.drift == 0)
		both.pivot = second.drift ? tw_time_add(second.pivot, -first.offset) : 0;
	both.offset =
		tw_narrow((TwWideTime)first.offset + tw_line_shift(second, tw_alignment_apply(first, both.pivot)));
	both.drift = first.drift + second.drift + tw_drifted(first.drift, second.drift);
	return both;
}

static inline TwAlignment tw_line_of_offset(TwDuration offset)
{
	return (TwAlignment){ .offset = offset };
}
