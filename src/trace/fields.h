/* Decoded fields: a tree laid out in one array, each field followed by its descendants. */
#pragma once

#include "trace/type.h"

struct TwField {
	const TwFieldType *type;
	TwValue value;
	uint32_t child_count;
	uint32_t span; /* This field and its descendants: `field + span` is its next sibling. */
	/* Where it lies in tw_event_raw() or, for the packet's scopes, in its chunk's `packet`. */
	uint32_t bit_offset;
	uint32_t bit_length;
};

#define TW_NO_FIELD SIZE_MAX

struct TwFields {
	TwField *fields;
	size_t count;
	size_t capacity;
	size_t roots[TW_SCOPE_COUNT]; /* Indexes into `fields`, or TW_NO_FIELD. */
	GStringChunk *scratch;        /* Values that are not in the trace as they stand; made on demand. */
};

void tw_fields_clear(TwFields *fields);
void tw_fields_grow(TwFields *fields);
/* A copy of `bytes` that lasts until the fields are cleared. */
TwBytes tw_fields_keep(TwFields *fields, TwBytes bytes);

/* Appends a field for the caller to fill in. Adding another may move it. */
static inline TwField *tw_fields_add(TwFields *fields)
{
	if (G_UNLIKELY(fields->count == fields->capacity))
		tw_fields_grow(fields);
	return &fields->fields[fields->count++];
}
