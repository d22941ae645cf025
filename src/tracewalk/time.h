/* Points and spans of time. These functions touch nothing but their arguments, so any thread may call them.
 */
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

/* A time that may be off by up to `uncertainty`, either way. */
typedef struct {
	TwTime time;
	TwDuration uncertainty;
} TwMoment;

/* `time + duration`. An infinite time stays as it is, and a finite one stays finite. */
TW_API inline TwTime tw_time_add(TwTime time, TwDuration duration)
{
	TwTime sum = 0;
	if (time == TW_TIME_MIN || time == TW_TIME_MAX)
		return time;
	if (__builtin_add_overflow(time, duration, &sum) || sum == TW_TIME_MIN || sum == TW_TIME_MAX)
		return duration < 0 ? TW_TIME_MIN + 1 : TW_TIME_MAX - 1;
	return sum;
}

/* `later - earlier`, or the nearest duration that can be represented and negated. */
TW_API inline TwDuration tw_time_between(TwTime earlier, TwTime later)
{
	TwDuration difference = 0;
	if (__builtin_sub_overflow(later, earlier, &difference) || difference == INT64_MIN)
		return later < earlier ? -INT64_MAX : INT64_MAX;
	return difference;
}

/* False for the two infinities. */
TW_API bool tw_time_is_finite(TwTime time);

/* From TW_TIME_MIN to TW_TIME_MAX. */
TW_API TwRange tw_range_all(void);
/* True if it ends before it begins. */
TW_API bool tw_range_is_empty(TwRange range);
/* True if both of their ends are the same. */
TW_API bool tw_range_equal(TwRange a, TwRange b);
/* True if `time` is in it, or at either end. */
TW_API bool tw_range_contains(TwRange range, TwTime time);
/* True if some time is in both. */
TW_API bool tw_range_overlaps(TwRange a, TwRange b);
/* The times that are in both. It may be empty. */
TW_API TwRange tw_range_intersect(TwRange a, TwRange b);
/* The least range that holds both. An empty one adds nothing. */
TW_API TwRange tw_range_cover(TwRange a, TwRange b);
/* `end - begin`; 0 if it is empty, and INT64_MAX if an end is infinite or it is longer than that. */
TW_API TwDuration tw_range_duration(TwRange range);

/* The times at which it may truly have been. */
TW_API TwRange tw_moment_range(TwMoment moment);
/* Negative if `a` is surely the earlier, positive if it is surely the later, and 0 if that cannot be told. */
TW_API int tw_moment_compare(TwMoment a, TwMoment b);

G_END_DECLS
