/*
 * Building the fields of a scope, in the order in which they are decoded: open a field, describe it, build
 * its children, close it.
 */
#pragma once

#include "ctf/metadata/builder.h"

/* A field with what is needed only while building. Every CtfField of a model is one. */
typedef struct CtfNode CtfNode;
struct CtfNode {
	CtfField field;
	CtfNode *parent;
	CtfName key;              /* What locations call it, if it is a member or an option. */
	CtfNameSpace members;     /* The keys of its children. */
	CtfNameSpace declaration; /* For the front end: which declaration it was expanded from. */
	CtfLine line;
	uint16_t depth;
	bool is_closed;
	CtfNode *slot_owner; /* If later fields need its value: itself, or towards one whose slot it shares. */
	CtfNode *source;     /* One of the fields that may give its length or selector. */
};

/* Where a field stands. */
typedef struct {
	CtfNode *parent;  /* NULL for the root of a scope. */
	const char *name; /* As users see it; NULL for a root or an element. */
	CtfName key;      /* With a name. Its space does not matter. */
	CtfLine line;
} CtfPlace;

/* Adds a field to its parent. NULL if that exceeds a limit, or after any fault. */
CtfNode *ctf_node_open(CtfBuilder *builder, const CtfPlace *place);
/* Makes room for exactly `count` children. */
void ctf_node_reserve(CtfBuilder *builder, CtfNode *node, size_t count);
/* Raises the alignment to what the children need. But for a root, what holds only internal fields is one. */
void ctf_node_close(CtfNode *node);

/* The member or option with that key, whose space does not matter; or NULL. */
CtfNode *ctf_node_find(const CtfBuilder *builder, const CtfNode *parent, CtfName key);

/* NULL if the closed field can play the role; otherwise what it would have to be: "a 32-bit integer". */
const char *ctf_role_unmet_need(const CtfField *field, CtfRole role);
void ctf_field_add_role(CtfField *field, CtfRole role);
/* The roles of the field and of all within it. `field` may be NULL. */
CtfRoles ctf_field_roles_within(const CtfField *field);

static inline CtfNode *ctf_node_child(const CtfNode *node, size_t index)
{
	return (CtfNode *)node->field.type.children[index];
}
