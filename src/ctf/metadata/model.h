/*
 * A trace's metadata, whichever version of CTF it was written in. The model is that of CTF 2: aliases are
 * expanded, so each field stands in one place only, and special names have become roles.
 */
#pragma once

#include "trace/trace.h"

/* What metadata may ask for. The decoder relies on these. */
enum {
	CTF_MAX_DEPTH = 128,      /* Fields within fields. */
	CTF_MAX_SLOTS = 2048,     /* Lengths and selectors that one event can refer to. */
	CTF_MAX_FIELD_BITS = 8192 /* Of an integer or a float. */
};
#define CTF_MAX_ALIGNMENT (UINT32_C(1) << 31)

/* What reading metadata may cost. A whole Linux kernel's events take 430 KB and 12,000 fields. */
enum {
	CTF_MAX_METADATA_BYTES = 64 << 20,
	CTF_MAX_NAME_BYTES = 1024,
	CTF_MAX_DECLARATIONS = 1 << 20,    /* Types, members, labels and blocks, as written. */
	CTF_MAX_FRAGMENT_VALUES = 1 << 19, /* JSON values in one fragment of CTF 2. */
	CTF_MAX_FIELDS = 1 << 19,          /* With every alias expanded. */
	CTF_MAX_SEARCH_STEPS = 1 << 22,    /* To find all lengths and selectors. */
	CTF_MAX_NOTICES = 100              /* Of each kind; further ones are dropped. */
};

#define CTF_UUID_SIZE 16

/* How a field is stored. Its meaning is the kind of its TwFieldType. */
typedef enum {
	CTF_FIXED,            /* `type.bits` bits: an integer, boolean, bit array or float. */
	CTF_LEB128,           /* A variable-length integer. */
	CTF_TERMINATED_BYTES, /* A string that ends with a zero code unit. */
	CTF_STATIC_BYTES,     /* A string or blob of `type.length` bytes. */
	CTF_DYNAMIC_BYTES,    /* A string or blob whose size in bytes is in `source_slot`. */
	CTF_STRUCT,
	CTF_STATIC_ARRAY,  /* `type.length` elements. */
	CTF_DYNAMIC_ARRAY, /* The number of elements is in `source_slot`. */
	CTF_VARIANT,       /* Holds the first child whose `selector_ranges` hold `source_slot`. */
	CTF_OPTIONAL,      /* Holds its child if the child's `selector_ranges` hold `source_slot`. */
} CtfLayout;

typedef enum {
	CTF_UTF8,
	CTF_UTF16_BE,
	CTF_UTF16_LE,
	CTF_UTF32_BE,
	CTF_UTF32_LE,
} CtfEncoding;

/* What a field tells the decoder. All but the UUID are integers of at most 64 bits. */
typedef enum {
	/* In the packet header. */
	CTF_ROLE_MAGIC,
	CTF_ROLE_UUID, /* 16 bytes on a byte boundary: a blob, or a static array of 8-bit integers. */
	CTF_ROLE_STREAM_CLASS_ID,
	CTF_ROLE_STREAM_ID,
	/* In the packet context. */
	CTF_ROLE_TOTAL_LENGTH,
	CTF_ROLE_CONTENT_LENGTH,
	CTF_ROLE_END_TIMESTAMP,
	CTF_ROLE_DISCARDED_EVENTS,
	CTF_ROLE_SEQUENCE_NUMBER,
	CTF_ROLE_CPU, /* By convention, `cpu_id`. Like the three schemes below, it is not internal. */
	CTF_ROLE_COMPRESSION_SCHEME,
	CTF_ROLE_ENCRYPTION_SCHEME,
	CTF_ROLE_CHECKSUM_SCHEME,
	/* In the packet context or the event header. */
	CTF_ROLE_TIMESTAMP,
	/* In the event header. */
	CTF_ROLE_EVENT_CLASS_ID,
} CtfRole;
#define CTF_ROLE_COUNT 15

typedef uint16_t CtfRoles;
#define CTF_ROLE_BIT(role) ((CtfRoles)(1U << (role)))

/*
 * A place in the decoder where a field leaves its value for a later one, which needs it as a length or a
 * selector. Signed values are sign-extended. The packet's scopes have the lowest slots, the event header and
 * common context the next, and each event class numbers its own from there.
 */
typedef uint16_t CtfSlot;
#define CTF_NO_SLOT UINT16_MAX

typedef struct CtfField {
	TwFieldType type; /* Its children are CtfFields too. */
	CtfLayout layout;
	/* In bits. For a structure or an array it includes what the contents need; a variant or optional has 1.
	 */
	uint32_t alignment;
	bool big_endian;
	bool reversed_bits;     /* The bit order is not the usual one for the byte order. */
	uint32_t exponent_bits; /* Of a float. */
	CtfEncoding encoding;
	CtfRoles roles;
	CtfSlot slot;        /* Where its value goes, or CTF_NO_SLOT. Only for values of at most 64 bits. */
	CtfSlot source_slot; /* Always written before this field is reached. */
	/* For the child of a variant or optional. A boolean selector gives an optional's child 1 to UINT64_MAX.
	 */
	const TwValueRange *selector_ranges;
	size_t selector_range_count;
} CtfField;

typedef struct {
	const char *name;
	const char *uuid;   /* Equal in clocks whose times can be compared; or NULL. */
	uint64_t frequency; /* At least 1. */
	int64_t offset_seconds;
	uint64_t offset_cycles; /* Less than `frequency`. */
	uint64_t uncertainty_cycles;
	bool counts_from_epoch;
} CtfClock;

typedef struct CtfStreamClass CtfStreamClass;

typedef struct {
	TwEventType type; /* With all six scopes, as CtfFields. `trace` and `index` are set later. */
	uint64_t id;
	const CtfStreamClass *stream_class;
} CtfEventClass;

struct CtfStreamClass {
	uint64_t id;
	const CtfClock *clock; /* NULL exactly if no field of the class has a timestamp role. */
	/* Structures, or NULL. */
	CtfField *packet_context;
	CtfField *event_header;
	CtfField *common_context;
	GPtrArray *event_classes; /* Of CtfEventClass, by rising id. */
};

typedef struct CtfArena CtfArena;

typedef struct {
	unsigned major_version; /* 1 or 2. */
	bool has_uuid;          /* What packets must carry. */
	uint8_t uuid[CTF_UUID_SIZE];
	const char *trace_uid;     /* Equal in the pieces of one trace; or NULL. */
	GArray *env;               /* Of TwEnvEntry. Strings end with a NUL. */
	CtfField *packet_header;   /* A structure, or NULL. */
	GPtrArray *stream_classes; /* Of CtfStreamClass, by rising id. */
	CtfSlot packet_slot_count; /* The slots below this are written by the packet's scopes. */
	GPtrArray *notices;        /* Of TwNotice: violations that could be read past, and remarks. */
	CtfArena *arena;           /* Owns the fields, classes and strings. */
} CtfMetadata;

void ctf_metadata_free(CtfMetadata *metadata);

/* For sorting by ids and counts. */
static inline int ctf_compare_numbers(uint64_t a, uint64_t b)
{
	return (a > b) - (a < b);
}

static inline const CtfField *ctf_field_child(const CtfField *field, size_t index)
{
	return (const CtfField *)field->type.children[index];
}

/* NULL if the class lacks the scope. */
static inline const CtfField *ctf_event_class_scope(const CtfEventClass *event_class, TwScope scope)
{
	return (const CtfField *)event_class->type.scopes[scope];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CtfMetadata, ctf_metadata_free)
