/* Decoding every field, by walking the types. */
#pragma once

#include "ctf/decode/plan.h"
#include "trace/fields.h"

typedef struct {
	CtfWindow window;
	CtfBit bit;
	CtfBit raw_start; /* The fields' bit offsets count from here. */
	TwFields *fields;
	uint64_t slots[CTF_MAX_SLOTS];
} CtfWalk;

void ctf_walk_root(CtfWalk *walk, TwScope scope, const CtfField *root);

/*
 * Adds a scope, if `root` is not NULL, and moves past it. A plan must have passed the same bits: the walk
 * checks no bounds.
 */
static inline void ctf_walk_scope(CtfWalk *walk, TwScope scope, const CtfField *root)
{
	if (root)
		ctf_walk_root(walk, scope, root);
}
