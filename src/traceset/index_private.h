/* Inside the index. */
#pragma once

#include "traceset/index.h"
#include "traceset/sweep.h"

enum {
	TYPE_SET_WORDS = 8
};

/* Event types, by the order in which they were first met. Beyond 512 of them, several share a bit. */
typedef struct {
	uint64_t words[TYPE_SET_WORDS];
} TypeSet;

/* Consecutive records of one stream, up to the start of the next block. */
typedef struct {
	TwStreamPosition start;
	TwRange keys; /* Of its events. */
	uint64_t events;
	TypeSet types;
	bool has_notices;
} Block;

typedef struct {
	TwRange keys;
	bool is_damage;
} Trouble;

typedef struct {
	GArray *blocks;
	GArray *troubles;
	TwStreamPosition end; /* All before it is in the blocks. */
} StreamIndex;

typedef struct {
	uint64_t events;
	uint32_t rank;       /* In `met_types`. */
	uint32_t last_block; /* The last that has the type, counted from 1 over all streams. */
} TypeTally;

struct TwIndex {
	const TwTraceset *traceset;
	uint64_t block_events;
	TwSweep sweep;
	uint32_t block_count;
	guint finished_streams;

	GMutex *lock; /* Guards the rest. */
	StreamIndex *streams;
	TypeTally *tallies; /* By event type. */
	GArray *met_types;  /* Their indexes (uint32_t). */
	TwTotals totals;
	bool is_complete;
};

static inline void type_set_add(TypeSet *set, uint32_t rank)
{
	set->words[rank / 64 % TYPE_SET_WORDS] |= UINT64_C(1) << rank % 64;
}
