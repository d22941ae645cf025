/* From a clock's cycles to nanoseconds. */
#pragma once

#include "ctf/decode/bits.h"

typedef struct {
	uint64_t frequency;
	TwTime origin;          /* The whole seconds of the offset; at 1 GHz, all of it. */
	uint64_t origin_cycles; /* The rest. */
	uint64_t plain_limit;   /* Values below this are nanoseconds that can be added to `origin`. */
} CtfTimebase;

/* Returns false, and leaves the offset out, if that lies beyond what a TwTime can hold. */
bool ctf_timebase_init(CtfTimebase *timebase, const CtfClock *clock);
TwTime ctf_timebase_scale(const CtfTimebase *timebase, uint64_t cycles);
TwDuration ctf_clock_uncertainty(const CtfClock *clock);

/* Exact, rounded down. A time out of range becomes the latest finite one. */
static inline TwTime ctf_timebase_time(const CtfTimebase *timebase, uint64_t cycles)
{
	if (G_LIKELY(cycles < timebase->plain_limit))
		return (TwTime)((uint64_t)timebase->origin + cycles);
	return ctf_timebase_scale(timebase, cycles);
}

/* Gives what ctf_timebase_time() does for many values close to one, with no division of 128 bits. */
typedef struct {
	uint64_t frequency;
	uint64_t cycles;
	TwTime time;
	uint64_t remainder; /* What was rounded off `time`, times `frequency`. */
} CtfClockSpan;

/* For the values from `first` to `last`. False if they are too far apart, or their times out of range. */
bool ctf_clock_span_init(CtfClockSpan *span, const CtfTimebase *timebase, uint64_t first, uint64_t last);

static inline TwTime ctf_clock_span_time(const CtfClockSpan *span, uint64_t cycles)
{
	return (TwTime)((uint64_t)span->time +
	                ((cycles - span->cycles) * TW_SECOND + span->remainder) / span->frequency);
}

/* A short timestamp replaces the clock's low bits. If it is smaller than they were, it has wrapped, once. */
static inline uint64_t ctf_clock_update(uint64_t clock, uint64_t stamp, uint64_t stamp_mask)
{
	return clock + ((stamp - clock) & stamp_mask);
}
