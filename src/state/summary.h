/* For how long each value holds within some span of time. */
#pragma once

#include "state/atom.h"

/* With more values than this, the briefest are left out and the durations of the rest may fall short. */
#define TW_SUMMARY_VALUES 8
#define TW_SUMMARY_HINTS 16
#define TW_SUMMARY_MAX ((size_t)TW_SUMMARY_VALUES * (TW_ATOM_MAX + TW_VARINT_MAX))

typedef struct {
	size_t count;
	uint8_t last_places[TW_SUMMARY_HINTS]; /* By a value's lowest bits, where it was last found. */
	TwAtom values[TW_SUMMARY_VALUES];
	uint64_t durations[TW_SUMMARY_VALUES];
} TwSummary;

/* The rest of tw_summary_add(), for a value that is not where it was last found. */
void tw_summary_search_and_add(TwSummary *summary, TwAtom value, uint64_t duration);
/* Adds a summary that tw_summary_put() wrote. */
void tw_summary_add_coded(TwSummary *summary, TwByteReader coded);
/* Returns the end of what it wrote. */
uint8_t *tw_summary_put(uint8_t *out, const TwSummary *summary);

static inline void tw_summary_add(TwSummary *summary, TwAtom value, uint64_t duration)
{
	const size_t place = summary->last_places[value.bits % TW_SUMMARY_HINTS];
	if (G_LIKELY(place < summary->count && tw_atom_equal(summary->values[place], value)))
		summary->durations[place] += duration;
	else
		tw_summary_search_and_add(summary, value, duration);
}
