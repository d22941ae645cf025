/*
 * Between a trace's own clock and the traceset's. Under drift, two own times may give one time, or none may
 * give it; so the way back has two forms, for the two ends of a range. Infinities stay as they are.
 */
#pragma once

#include "tracewalk/alignment.h"

/* As in TwAlignment. Wherever one is pointed to, NULL changes no time, which is the quick and usual case. */
typedef struct {
	TwDuration offset;
	int64_t drift;
	TwTime pivot;
} TwClockMap;

/* Out of line, to keep the loops that merge and scan small. */
G_GNUC_PURE TwTime tw_drifting_from_own(const TwClockMap *map, TwTime own);
G_GNUC_PURE TwTime tw_drifting_to_own(const TwClockMap *map, TwTime time);

/* The traceset's time. It never decreases as `own` rises. */
static inline TwTime tw_clock_from_own(const TwClockMap *map, TwTime own)
{
	if (G_LIKELY(!map))
		return own;
	return G_LIKELY(map->drift == 0) ? tw_time_add(own, map->offset) : tw_drifting_from_own(map, own);
}

/* The earliest own time that gives `time` or later. */
static inline TwTime tw_clock_to_own(const TwClockMap *map, TwTime time)
{
	if (G_LIKELY(!map))
		return time;
	return G_LIKELY(map->drift == 0) ? tw_time_add(time, -map->offset) : tw_drifting_to_own(map, time);
}

/* The latest own time that gives `time` or earlier. */
static inline TwTime tw_clock_to_last_own(const TwClockMap *map, TwTime time)
{
	if (!map || map->drift == 0)
		return tw_clock_to_own(map, time);
	return tw_time_add(tw_drifting_to_own(map, tw_time_add(time, 1)), -1);
}

static inline TwRange tw_clock_range_from_own(const TwClockMap *map, TwRange own)
{
	return (TwRange){ tw_clock_from_own(map, own.begin), tw_clock_from_own(map, own.end) };
}

/* Just the own times that fall in `range`. If there are none, it ends before it begins. */
static inline TwRange tw_clock_range_to_own(const TwClockMap *map, TwRange range)
{
	return (TwRange){ tw_clock_to_own(map, range.begin), tw_clock_to_last_own(map, range.end) };
}
