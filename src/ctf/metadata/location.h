/* Tying a field to the earlier one that gives its length or selector, and numbering the slots they use. */
#pragma once

#include "ctf/metadata/node.h"

typedef struct {
	CtfName key;
	CtfName fallback; /* Tried if no member has the key. Its text may be NULL. */
} CtfStep;

/* A path of member names. It passes through arrays, variants and optionals without naming anything. */
typedef struct {
	const CtfStep *steps;
	size_t step_count;
	const char *text; /* For messages. */
	CtfLine line;
} CtfLocation;

/* The member or option that one step leads to, or NULL. */
CtfNode *ctf_step_follow(CtfBuilder *builder, const CtfNode *parent, const CtfStep *step);

/*
 * Follows `location` from the structure `start`, for the open field `dependent`. Through a variant it may
 * lead to several fields: they are all of one kind and will share a slot. Returns the first; or fails and
 * returns NULL, unless an integer or boolean there is sure to be decoded before `dependent`.
 */
const CtfNode *ctf_location_link(CtfBuilder *builder, CtfNode *dependent, CtfNode *start,
                                 const CtfLocation *location);

/* Numbers the slots within `scope`, which may be NULL, from `first`. Returns the next free one. */
CtfSlot ctf_assign_slots(CtfBuilder *builder, CtfField *scope, CtfSlot first);
