/*
 * TSDL as it was declared: types are shared by their users, and blocks are not yet tied together. It lives
 * in an arena of its own, but for the names and labels that the model will keep.
 */
#pragma once

#include "ctf/metadata/location.h"
#include "ctf/metadata/packets.h"

#define TSDL_DEFAULT_CLOCK_NAME "default"
#define TSDL_DEFAULT_FREQUENCY UINT64_C(1000000000)

typedef struct TsdlType TsdlType;

typedef enum {
	TSDL_RELATIVE,
	TSDL_ABSOLUTE,
	TSDL_ENVIRONMENT,
} TsdlOrigin;

/* The name of a length or a tag. */
typedef struct {
	CtfLocation location; /* Without the prefix that gives the origin. */
	TsdlOrigin origin;
	TwScope scope; /* If absolute. */
	/* If relative: the structure around it in the text that has its first name, or 0. */
	CtfNameSpace holder;
} TsdlPath;

typedef struct TsdlMember TsdlMember;
struct TsdlMember {
	CtfName key;      /* As written. "" for the padding between bit-fields. */
	const char *name; /* As users see it. */
	TsdlType *type;
	CtfLine line;
	TsdlMember *next;
};

typedef enum {
	TSDL_INTEGER, /* With labels, an enumeration. */
	TSDL_FLOAT,
	TSDL_STRING,
	TSDL_STRUCT,
	TSDL_VARIANT,
	TSDL_ARRAY,
} TsdlTypeKind;

struct TsdlType {
	TsdlTypeKind kind;
	CtfLine line;
	CtfNameSpace space; /* Of its TsdlMembers or TsdlLabels. */
	uint32_t alignment;
	bool is_used;

	/* Integers and floats. */
	bool is_signed;
	bool is_character;
	bool is_enum;
	uint8_t base;
	CtfByteOrder byte_order; /* Unknown stands for the trace's. */
	uint32_t bits;
	uint32_t exponent_bits;
	const char *clock_name; /* Or NULL. */
	const TwLabel *labels;
	size_t label_count;

	/* Structures and variants. */
	TsdlMember *members;
	size_t member_count;

	TsdlType *inner; /* An array's element; or the named type that this one gives a tag or an alignment. */
	const TsdlPath *path; /* A variant's tag or a sequence's length; or NULL. */
	uint64_t length;      /* Of an array with no path. */
};

typedef struct {
	CtfName key;
	size_t index; /* In the type's labels. */
} TsdlLabel;

typedef struct {
	CtfName key;
	guint index; /* In the model's environment. */
} TsdlEnvEntry;

typedef struct {
	CtfName key;
	CtfClock *clock;
} TsdlClock;

typedef struct {
	CtfName key; /* The event's name. */
	const char *file;
	const char *function;
	uint64_t line;
} TsdlCallsite;

/* A trace, stream or event block. */
typedef struct {
	CtfLine line;
	TsdlType *scopes[TW_SCOPE_COUNT]; /* Those that it declares. */
	uint64_t id;
	/* Events only. */
	bool has_stream_id;
	uint64_t stream_id;
	const char *name;
	const char *model_uri;
	TwLogLevel log_level;
} TsdlBlock;

typedef struct {
	CtfBuilder *builder;
	CtfArena *arena;
	TsdlBlock *trace; /* NULL until it has been read. */
	CtfByteOrder byte_order;
	GPtrArray *streams;     /* Of TsdlBlock. */
	GPtrArray *events;      /* Of TsdlBlock. */
	GPtrArray *clocks;      /* Of CtfClock. */
	GPtrArray *named_types; /* Of TsdlType: those named outside any structure. */
	CtfNameSpace env_names;
	CtfNameSpace clock_names;
	CtfNameSpace callsite_names;
} TsdlDocument;

/* What `key`, whose own space does not matter, names in `space`; or NULL. */
static inline CtfName *tsdl_find(const TsdlDocument *document, CtfNameSpace space, CtfName key)
{
	key.space = space;
	return ctf_names_find(&document->builder->names, key);
}

/* How paths spell a scope: "trace.packet.header". */
const char *tsdl_scope_name(TwScope scope);
/* NULL if the environment has no such entry. */
TwValue *tsdl_env_value(const TsdlDocument *document, const char *name);
