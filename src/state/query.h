/* Queries beyond the public ones, for drawing timelines. Any thread may make them at any time. */
#pragma once

#include "state/summary.h"
#include "tracewalk/state.h"

typedef struct {
	TwValue value;
	uint64_t duration;
} TwShare;

/*
 * The values that hold within a slice of time. The first dominates it; the rest follow, longest first. Of too
 * many, it has the longest, the briefest, and the least and greatest number.
 */
typedef struct {
	size_t count;
	TwShare shares[TW_SUMMARY_VALUES];
	uint64_t others; /* The time that the shares do not account for: 0 unless values were left out. */
	/* The least and greatest number, however brief; TW_VALUE_NONE if there is none. Always exact. */
	TwValue min;
	TwValue max;
} TwSlice;

/*
 * Fills in `count` slices; slice i runs from edges[i] up to edges[i + 1], or for a nanosecond if they are
 * equal. Each takes logarithmic time if the key is TW_KEY_SUMMARISED.
 */
void tw_states_slice(const TwStates *states, const TwKey *key, const TwTime *edges, TwSlice *slices,
                     size_t count);
/*
 * The same for drawing, and several times faster. Where a key is dense, an inner edge may move by up to
 * a quarter of a slice, which saves reading the changes around it. Nothing is lost or counted twice.
 */
void tw_states_sketch(const TwStates *states, const TwKey *key, const TwTime *edges, TwSlice *slices,
                      size_t count);
/* The value at `time` or, failing that, the last before it, or the last of all. None if there never is one.
 */
TwValue tw_states_last_known(const TwStates *states, const TwKey *key, TwTime time);
/* From the key's first value to the end of its last; empty if it never has one. It reads nothing from disk.
 */
TwRange tw_states_lifetime(const TwStates *states, const TwKey *key);
uint64_t tw_states_change_count(const TwStates *states, const TwKey *key);

/* Keys are numbered in the order in which they were made, folders included. */
size_t tw_states_key_count(const TwStates *states);
const TwKey *tw_states_key(const TwStates *states, size_t index);
/* NULL if there is no such key. */
const TwKey *tw_states_child(const TwStates *states, const TwKey *parent, const char *name);
/* The same for a path of any depth. `parent` is NULL for the top. */
const TwKey *tw_states_descendant(const TwStates *states, const TwKey *parent, const char *path);
size_t tw_states_host_count(const TwStates *states);
/* For what relies on a caller to have built them up to `time`: a critical warning if they are not. */
void tw_states_expect_built(const TwStates *states, TwTime time);

/* The order of tw_states_find_keys(), in which a folder comes just before its keys. */
int tw_key_compare(const TwKey *a, const TwKey *b);
/* Its path from `folder` down; NULL is the top. */
char *tw_key_path_from(const TwKey *key, const TwKey *folder);
/* The last part of its path. */
const char *tw_key_name(const TwKey *key);
/* NULL at the top. */
const TwKey *tw_key_parent(const TwKey *key);
/* The folder "hosts/NAME" that holds the key; NULL if it belongs to no host. */
const TwKey *tw_key_host(const TwKey *key);
