/*
 * The values of one key over time. Each finished interval is coded as a value and a duration, 64 to a leaf.
 * A branch stands for a leaf, or for a node of 16 branches: it gives their span and a summary. The spine
 * lists the branches that are in no node yet, oldest first, and so is the root of the tree.
 */
#pragma once

#include "state/strand.h"
#include "state/summary.h"
#include "tracewalk/time.h"

#define TW_LEAF_INTERVALS 64
#define TW_NODE_BRANCHES 16
#define TW_TREE_LEVELS 8

/* The most bytes that each part can take. */
#define TW_INTERVAL_MAX (TW_ATOM_MAX + TW_VARINT_MAX)
#define TW_LEAF_MAX (TW_LEAF_INTERVALS * TW_INTERVAL_MAX)
#define TW_BRANCH_MAX (TW_VARINT_MAX + TW_VARINT_MAX + 1 + TW_SUMMARY_MAX)
#define TW_NODE_MAX (TW_NODE_BRANCHES * TW_BRANCH_MAX)
#define TW_SPINE_MAX (TW_TREE_LEVELS * TW_NODE_MAX)

/*
 * The summary of the pieces of an open leaf that were parked, so that closing it need not read them back.
 * There is room for the few values that a thread's status has.
 */
typedef struct {
	uint8_t length; /* 0 if it did not fit. */
	uint8_t coded[37];
} TwDigest;

typedef struct __attribute__((packed)) {
	TwStrand branches;
	uint32_t leaves;
	TwTime first;      /* Of the history. */
	TwTime end;        /* Of the last leaf. */
	TwDigest digest[]; /* One, if the history `has_digest`. */
} TwSpine;

/* Kept small: there are several for each thread of a trace. */
typedef struct {
	union {
		TwTime begin;   /* See tw_history_first(). */
		TwSpine *spine; /* Once a leaf is full or has a digest. It is the pool's. */
	};
	/* Where the finished intervals end and the current value begins; TW_TIME_MIN if there never was one. */
	TwTime since;
	uint64_t current_bits;
	TwStrand open_leaf;
	uint8_t open_intervals;
	uint8_t current_kind : TW_ATOM_KIND_BITS;
	bool has_spine : 1;
	bool has_spine_to_park : 1; /* Saves a look at the spine, which is elsewhere in memory. */
	bool has_digest : 1;
	bool is_summarised : 1;
} TwHistory;

typedef struct {
	TwStrand contents;
	bool is_leaf;
	uint64_t span;
	TwByteReader summary; /* Empty unless the history is summarised. */
} TwBranch;

void tw_history_init(TwHistory *history, bool is_summarised);
/* A time before the last change counts as the time of that change. At one time, the last value wins. */
void tw_history_set(TwStrandPool *pool, TwHistory *history, TwTime time, TwAtom value);
/* Moves all that it can out of memory. */
void tw_history_park(TwStrandPool *pool, TwHistory *history);
/* The same, for a history that is still growing. */
void tw_history_park_for_now(TwStrandPool *pool, TwHistory *history);
uint64_t tw_history_change_count(const TwHistory *history);
TwBranch tw_branch_get(TwByteReader *reader);

/* Where the finished intervals begin. There is no value before. */
static inline TwTime tw_history_first(const TwHistory *history)
{
	return history->has_spine ? history->spine->first : history->begin;
}

static inline TwAtom tw_history_current(const TwHistory *history)
{
	return (TwAtom){ history->current_bits, (TwValueKind)history->current_kind };
}

/* Spans are unsigned because one can be longer than any TwDuration. */
static inline uint64_t tw_span_between(TwTime begin, TwTime end)
{
	return (uint64_t)end - (uint64_t)begin;
}

static inline TwTime tw_span_end(TwTime begin, uint64_t span)
{
	return (TwTime)((uint64_t)begin + span);
}
