/* For how long each value holds within some span of time. */
#pragma once

#include "state/atom.h"

/* With more values than this, the briefest are left out and the durations of the rest may fall short. */
#define TW_SUMMARY_VALUES 8
#define TW_SUMMARY_MAX ((size_t)TW_SUMMARY_VALUES * (TW_ATOM_MAX + TW_VARINT_MAX))

typedef struct {
	size_t count;
	TwAtom values[TW_SUMMARY_VALUES];
	uint64_t durations[TW_SUMMARY_VALUES];
} TwSummary;

void tw_summary_add(TwSummary *summary, TwAtom value, uint64_t duration);
/* Adds a summary that tw_summary_put() wrote. */
void tw_summary_add_coded(TwSummary *summary, TwByteReader coded);
/* Returns the end of what it wrote. */
uint8_t *tw_summary_put(uint8_t *out, const TwSummary *summary);
