/*
 * How fields of any format are laid out in CTF 1.8. Everything starts on a byte and is little-endian, so the
 * same tree serves to declare a type and to write its values.
 */
#pragma once

#include "trace/type.h"

typedef enum {
	SHAPE_INTEGER, /* Booleans and bit arrays too. */
	SHAPE_FLOAT,
	SHAPE_STRING, /* Also an integer of over 64 bits, which other readers refuse, as its digits. */
	SHAPE_BLOB,   /* An array of bytes. */
	SHAPE_STRUCT,
	SHAPE_ARRAY, /* Also an optional, as a sequence of one element or none. */
	SHAPE_VARIANT,
} CtfShapeKind;

typedef struct CtfShape CtfShape;
struct CtfShape {
	CtfShapeKind kind;
	const TwFieldType *type;
	CtfShape *parent;
	char *name; /* As TSDL spells it; NULL for a scope or an element. */
	uint32_t bits;
	GPtrArray *children; /* In the order of the type's; those that are left out have no shape. */
	char *source;        /* The path of its length or tag; NULL if it needs none. */
	bool adds_source;    /* That is a field of our own, just before this one. */
};

/* A context's or payload's shape, and what goes before its members' names in a path. */
typedef struct {
	CtfShape *root; /* NULL if there is nothing to write. */
	const char *prefix;
} CtfScopeShape;

/* What the packet context has of its own, and so the source's members cannot be called. Ends with NULL. */
extern const char *const ctf_packet_member_names[];

/*
 * Fills in `scopes[scope]`. Lengths and tags may refer to the scopes before it. `is_ctf` says that the types
 * are CtfFields, which know where their lengths and tags are.
 */
void ctf_shape_scope(CtfScopeShape *scopes, TwScope scope, const TwFieldType *type, bool is_ctf);
void ctf_shape_free(CtfShape *shape);

/* `name` as an identifier, for where readers take no underscore off: a clock or an entry of `env`. */
char *ctf_plain_identifier(const char *name);

static inline const CtfShape *ctf_shape_child(const CtfShape *shape, size_t index)
{
	return g_ptr_array_index(shape->children, index);
}

/* Only a structure can hold an added length or tag; anywhere else the two get one of their own. */
static inline bool ctf_shape_is_wrapped(const CtfShape *shape)
{
	return shape->adds_source && shape->parent->kind != SHAPE_STRUCT;
}
