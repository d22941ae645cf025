/*
 * What the parts of the front end share. A field class is read and checked once, where it is written, and
 * expanded into fields at each use, because locations and roles depend on the place.
 */
#pragma once

#include "ctf/metadata/json/ranges.h"
#include "ctf/metadata/location.h"

#define CTF2_LTTNG_NAMESPACE "lttng.org,2009"

typedef struct {
	CtfBuilder *builder;
	CtfArena *arena; /* For what the model does not keep. */
	CtfNameSpace aliases;
	CtfNameSpace clocks;
	bool has_preamble;
	bool has_trace_class;
} Ctf2Document;

typedef struct {
	bool has_origin;
	TwScope origin;
	size_t steps_out; /* Before the path is followed. */
	CtfLocation path;
} Ctf2Location;

typedef struct Ctf2Class Ctf2Class;

/* A member, an option, or the contents of an array or optional. */
typedef struct {
	CtfName name; /* Its text may be NULL. */
	const Ctf2Class *class;
	bool has_ranges;
	Ctf2RangeSet ranges;
} Ctf2Child;

struct Ctf2Class {
	CtfField field; /* Without children, roles and slots. */
	CtfRoles roles;
	const Ctf2Location *location; /* Of its length or selector; or NULL. */
	Ctf2Child *children;
	size_t child_count;
	CtfLine line;
	const char *where; /* Of its roles or location, for messages. */
};

typedef struct {
	CtfName name;
	const Ctf2Class *class;
} Ctf2Alias;

/* The scopes that a fragment's fields can refer to, and the one being expanded. */
typedef struct {
	Ctf2Document *document;
	const char *fragment; /* What messages call it. */
	CtfNode *roots[TW_SCOPE_COUNT];
	TwScope scope;
} Ctf2Expansion;

/* fragments.c */
void ctf2_read_fragment(Ctf2Document *document, json_object *json);

/* clock.c */
void ctf2_read_clock_class(Ctf2Document *document, Ctf2Object *fragment);
/* The clock with the id in `value`, or NULL. */
const CtfClock *ctf2_find_clock(const Ctf2Document *document, const Ctf2Value *value);

/* identity.c. Each part may be NULL. */
typedef struct {
	const char *space;
	const char *name;
	const char *uid;
} Ctf2Identity;
Ctf2Identity ctf2_read_identity(Ctf2Object *object);
/* Text that is equal for equal identities; NULL without a uid. */
const char *ctf2_identity_text(CtfArena *arena, Ctf2Identity identity);

/* field_class.c. NULL if the value is absent, or after a fault. */
const Ctf2Class *ctf2_read_field_class(Ctf2Document *document, const Ctf2Value *value);

/* expand.c. NULL if the value is absent, or after a fault. */
CtfField *ctf2_expand_scope(Ctf2Expansion *expansion, TwScope scope, const Ctf2Value *value);
/* Names the class for a message, and the fragment that uses it if that is another. */
char *ctf2_where_used(const Ctf2Expansion *expansion, const Ctf2Class *class);

/* roles.c */
CtfRoles ctf2_read_roles(const Ctf2Value *value);
void ctf2_assign_roles(const Ctf2Expansion *expansion, CtfNode *node, const Ctf2Class *class);

/* location.c. NULL after a fault. */
const Ctf2Location *ctf2_read_location(Ctf2Document *document, const Ctf2Value *value);
/* The field that gives `dependent` its length or selector; NULL after a fault. */
const CtfNode *ctf2_follow_location(const Ctf2Expansion *expansion, CtfNode *dependent,
                                    const Ctf2Location *location);
/* "packet-header" and so on. */
const char *ctf2_scope_name(TwScope scope);
