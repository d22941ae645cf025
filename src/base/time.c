#include "tracewalk/time.h"

/* The exported copies, for callers that cannot inline. */
extern inline TwTime tw_time_add(TwTime time, TwDuration duration);
extern inline TwDuration tw_time_between(TwTime earlier, TwTime later);

bool tw_time_is_finite(TwTime time)
{
	return time != TW_TIME_MIN && time != TW_TIME_MAX;
}

TwRange tw_range_all(void)
{
	return (TwRange){ TW_TIME_MIN, TW_TIME_MAX };
}

bool tw_range_is_empty(TwRange range)
{
	return range.end < range.begin;
}

bool tw_range_equal(TwRange a, TwRange b)
{
	return a.begin == b.begin && a.end == b.end;
}

bool tw_range_contains(TwRange range, TwTime time)
{
	return range.begin <= time && time <= range.end;
}

bool tw_range_overlaps(TwRange a, TwRange b)
{
	return !tw_range_is_empty(tw_range_intersect(a, b));
}

TwRange tw_range_intersect(TwRange a, TwRange b)
{
	return (TwRange){ MAX(a.begin, b.begin), MIN(a.end, b.end) };
}

TwRange tw_range_cover(TwRange a, TwRange b)
{
	if (tw_range_is_empty(a) || tw_range_is_empty(b))
		return tw_range_is_empty(a) ? b : a;
	return (TwRange){ MIN(a.begin, b.begin), MAX(a.end, b.end) };
}

TwDuration tw_range_duration(TwRange range)
{
	if (tw_range_is_empty(range))
		return 0;
	const bool is_finite = tw_time_is_finite(range.begin) && tw_time_is_finite(range.end);
	return is_finite ? tw_time_between(range.begin, range.end) : INT64_MAX;
}

TwRange tw_moment_range(TwMoment moment)
{
	const TwDuration margin = MAX(moment.uncertainty, 0);
	return (TwRange){ tw_time_add(moment.time, -margin), tw_time_add(moment.time, margin) };
}

int tw_moment_compare(TwMoment a, TwMoment b)
{
	const TwRange of_a = tw_moment_range(a);
	const TwRange of_b = tw_moment_range(b);
	return (of_a.begin > of_b.end) - (of_a.end < of_b.begin);
}
