/* Points and spans of time. */
#pragma once

#include "tracewalk/api.h"

G_BEGIN_DECLS

/* Nanoseconds since a clock's origin, which is usually the Unix epoch. */
typedef int64_t TwTime;
/* Nanoseconds. */
typedef int64_t TwDuration;

/* The two infinities. No event has either time. */
#define TW_TIME_MIN INT64_MIN
#define TW_TIME_MAX INT64_MAX

#define TW_SECOND INT64_C(1000000000)

/* Both ends are included, unless a function says otherwise. */
typedef struct {
	TwTime begin;
	TwTime end;
} TwRange;

/* `time + duration`. An infinite time stays as it is, and a finite one stays finite. */
static inline TwTime tw_time_add(TwTime time, TwDuration duration)
{
	TwTime sum = 0;
	if (time == TW_TIME_MIN || time == TW_TIME_MAX)
		return time;
	if (__builtin_add_overflow(time, duration, &sum) || sum == TW_TIME_MIN || sum == TW_TIME_MAX)
		return duration < 0 ? TW_TIME_MIN + 1 : TW_TIME_MAX - 1;
	return sum;
}

/* `later - earlier`, or the nearest duration that can be represented and negated. */
static inline TwDuration tw_time_between(TwTime earlier, TwTime later)
{
	TwDuration difference = 0;
	if (__builtin_sub_overflow(later, earlier, &difference) || difference == INT64_MIN)
		return later < earlier ? -INT64_MAX : INT64_MAX;
	return difference;
}

G_END_DECLS
