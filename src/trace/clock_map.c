#include "trace/clock_map.h"

#include "base/wide_time.h"

static bool is_infinite(TwTime time)
{
	return time == TW_TIME_MIN || time == TW_TIME_MAX;
}

static TwTime nearest_finite(TwWideTime time)
{
	return (TwTime)CLAMP(time, TW_TIME_MIN + 1, TW_TIME_MAX - 1);
}

TwTime tw_drifting_from_own(const TwClockMap *map, TwTime own)
{
	if (is_infinite(own))
		return own;
	const TwWideTime gained = tw_divide_down(((TwWideTime)own - map->pivot) * map->drift, TW_DRIFT_SCALE);
	return nearest_finite(gained + own + map->offset);
}

TwTime tw_drifting_to_own(const TwClockMap *map, TwTime time)
{
	if (is_infinite(time))
		return time;
	/* Rounding the time left until the pivot down rounds the own time up. */
	const TwWideTime until_pivot = (TwWideTime)map->pivot + map->offset - time;
	return nearest_finite(map->pivot -
	                      tw_divide_down(until_pivot * TW_DRIFT_SCALE, TW_DRIFT_SCALE + map->drift));
}
