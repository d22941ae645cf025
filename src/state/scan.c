#include "state/scan.h"

#include <glib.h>

/* Where looks are too far apart for reading ahead to pay, it is tried once in so many. */
#define MISSES_PER_TRY 16

void tw_key_scan_begin(TwKeyScan *scan, const TwStates *states, const TwKey *key, TwTime until)
{
	scan->states = states;
	scan->key = key;
	scan->until = until;
	scan->misses = 0;
	scan->count = key ? 0 : 1;
	scan->intervals[0] = (TwInterval){ .begin = TW_TIME_MIN, .end = TW_TIME_MAX };
}

static bool ends_after(const TwInterval *interval, TwTime time)
{
	return interval->end > time || interval->end == TW_TIME_MAX;
}

/* Returns 0 if what was read ahead is not enough. */
static size_t copy_held(const TwKeyScan *scan, TwRange range, TwInterval *intervals, size_t capacity)
{
	if (scan->count == 0 || range.begin < scan->intervals[0].begin)
		return 0;
	size_t count = 0;
	for (const TwInterval *held = scan->intervals; held < scan->intervals + scan->count; held++) {
		if (!ends_after(held, range.begin))
			continue;
		intervals[count++] = *held;
		if (count == capacity || ends_after(held, range.end))
			return count;
	}
	return 0;
}

size_t tw_key_scan_read(TwKeyScan *scan, TwRange range, TwInterval *intervals, size_t capacity)
{
	if (capacity == 0 || range.begin > range.end)
		return 0;
	const size_t count = copy_held(scan, range, intervals, capacity);
	if (count > 0) {
		scan->misses = 0;
		return count;
	}
	const size_t wanted = scan->misses++ % MISSES_PER_TRY == 0 ? TW_SCAN_INTERVALS : capacity;
	scan->count =
		tw_states_read(scan->states, scan->key, (TwRange){ range.begin, MAX(range.end, scan->until) },
	                   scan->intervals, wanted);
	return copy_held(scan, range, intervals, capacity);
}

TwInterval tw_key_scan_at(TwKeyScan *scan, TwTime time)
{
	TwInterval interval = { .begin = TW_TIME_MIN, .end = TW_TIME_MAX };
	tw_key_scan_read(scan, (TwRange){ time, time }, &interval, 1);
	return interval;
}
