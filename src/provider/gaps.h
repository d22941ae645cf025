/*
 * The time between two recordings of one host, or after its last while other hosts' go on. Anything may have
 * happened in it, even a reboot.
 */
#pragma once

#include "tracewalk/traceset.h"

typedef struct {
	const TwTrace *trace; /* The one that ends the gap; if none does, another of the host's. */
	TwRange range; /* From just after one recording's last event to the next one's first, or for ever. */
} TwGap;

/* Of TwGap, the latest first. `counts` tells, by index, which traces to consider; NULL for all. */
GArray *tw_gaps_find(const TwTraceset *traceset, const bool *counts);

/* Whether `counts` still gives `found`. Traces that grow may close a gap, or get their first events after
 * one. */
bool tw_gaps_still_hold(const TwTraceset *traceset, const bool *counts, const GArray *found);

/* Removes the earliest gap if it has begun by `time`. */
static inline bool tw_gaps_take(GArray *gaps, TwTime time, TwGap *gap)
{
	if (G_LIKELY(gaps->len == 0 || g_array_index(gaps, TwGap, gaps->len - 1).range.begin > time))
		return false;
	*gap = g_array_index(gaps, TwGap, gaps->len - 1);
	g_array_set_size(gaps, gaps->len - 1);
	return true;
}
