/* For how long each value holds within some span of time. */
#pragma once

#include "state/atom.h"

/*
 * A trimmed summary has no more values than this: the least and the greatest number, the briefest value, and
 * the longest of the rest. Once values have been left out, durations summed from it may fall short.
 */
#define TW_SUMMARY_VALUES 8
#define TW_SUMMARY_MAX ((size_t)TW_SUMMARY_VALUES * (TW_ATOM_MAX + TW_VARINT_MAX))
/* While it is being added up it has room for more, so that many short stays can still make the longest. */
#define TW_SUMMARY_ROOM UINT8_MAX
#define TW_SUMMARY_SLOT_BITS 9

typedef struct {
	TwAtom value;
	uint64_t duration;
} TwStay;

typedef struct {
	size_t count;
	uint8_t slots[1 << TW_SUMMARY_SLOT_BITS]; /* A hash table of places in `stays`, plus one. */
	TwStay stays[TW_SUMMARY_ROOM];
} TwSummary;

/* Much cheaper than zeroing it. */
void tw_summary_empty(TwSummary *summary);
void tw_summary_add(TwSummary *summary, TwAtom value, uint64_t duration);
/* Adds a summary that tw_summary_put() wrote. */
void tw_summary_add_coded(TwSummary *summary, TwByteReader coded);
/*
 * Adds the intervals of a leaf, from the next, for as long as they take less than `limit` in all. Returns
 * what they take.
 */
uint64_t tw_summary_add_within(TwSummary *summary, TwByteReader *leaf, uint64_t limit);

/* Gives up to TW_SUMMARY_VALUES stays, longest first, and returns how many. */
size_t tw_summary_trim(const TwSummary *summary, TwStay *kept);
/* Writes it trimmed, and returns the end of what it wrote. */
uint8_t *tw_summary_put(uint8_t *out, const TwSummary *summary);

/* Both are NULL if no value is a number. NaN is not one. */
typedef struct {
	const TwStay *least;
	const TwStay *greatest;
} TwExtremes;

TwExtremes tw_stays_extremes(const TwStay *stays, size_t count);
