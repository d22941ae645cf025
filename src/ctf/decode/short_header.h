/*
 * The shortcut for event headers. Nearly every tracer's header is, in its usual form, an id and a timestamp
 * at fixed places; LTTng's has a longer form too, which the id announces. Reading the usual form needs no
 * plan.
 */
#pragma once

#include "ctf/decode/bits.h"

/* A field that one load, shift and mask give. */
typedef struct {
	uint32_t byte;
	uint32_t shift;
	uint64_t mask; /* 0 if the header lacks the field. */
} CtfWordField;

typedef struct {
	bool big_endian;
	uint32_t alignment;
	uint32_t bits;
	CtfWordField id;
	CtfWordField timestamp;
	uint64_t highest_id; /* A higher one means another form. */
	CtfSlot id_slot;
} CtfShortHeader;

/* False if `header` has no such form. */
bool ctf_short_header_find(CtfShortHeader *form, const CtfField *header);

static inline uint64_t ctf_word_field_read(CtfWordField field, const uint8_t *header, bool big_endian)
{
	return ctf_load_word(header + field.byte, big_endian) >> field.shift & field.mask;
}
