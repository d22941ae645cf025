/* Many looks at one key, in order of time. It reads ahead, so that those near each other share a read. */
#pragma once

#include "tracewalk/state.h"

#define TW_SCAN_INTERVALS 64

/* Keep one no longer than a frame: it does not notice that the history grows. */
typedef struct {
	const TwStates *states;
	const TwKey *key; /* NULL stands for one that never has a value. */
	TwTime until;     /* It does not read ahead beyond this. */
	unsigned misses;  /* Looks in a row that needed a read. */
	size_t count;
	TwInterval intervals[TW_SCAN_INTERVALS];
} TwKeyScan;

void tw_key_scan_begin(TwKeyScan *scan, const TwStates *states, const TwKey *key, TwTime until);
/* As tw_states_read(), for up to TW_SCAN_INTERVALS. */
size_t tw_key_scan_read(TwKeyScan *scan, TwRange range, TwInterval *intervals, size_t capacity);
/* As tw_states_at(). */
TwInterval tw_key_scan_at(TwKeyScan *scan, TwTime time);
