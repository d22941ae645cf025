/* The values of fields that hold no others. Plans and the tree walk share these. */
#pragma once

#include "ctf/decode/plan.h"
#include "trace/fields.h"

/* Reads a variable-length integer at `*bit` and moves past it. */
CtfFault ctf_read_leb128(const CtfField *field, const CtfWindow *window, CtfBit *bit, uint64_t *value);
/* The bytes before the first zero code unit; `size` if there is none. */
size_t ctf_text_length(CtfEncoding encoding, const uint8_t *bytes, size_t size);
/* `length` bytes as a string or blob. Text in UTF-16 or UTF-32 is converted, and kept by `owner`. */
TwValue ctf_bytes_value(const CtfField *field, const uint8_t *bytes, size_t length, TwFields *owner);
/* A float, or anything of over 64 bits. A wide integer is kept by `owner`. */
TwValue ctf_unusual_value(const CtfField *field, const CtfWindow *window, CtfBit bit, TwFields *owner);
/* The index of the child of a variant or optional that `selector` picks; the child count if none. */
size_t ctf_select(const CtfField *field, uint64_t selector);

static inline size_t ctf_code_unit_size(CtfEncoding encoding)
{
	if (encoding == CTF_UTF8)
		return 1;
	return encoding == CTF_UTF16_BE || encoding == CTF_UTF16_LE ? 2 : 4;
}

/* True for a fixed-length field that ctf_read_fixed() and ctf_integer_value() serve. */
static inline bool ctf_is_small_integer(const CtfField *field)
{
	return field->type.bits <= 64 && field->type.kind != TW_FIELD_FLOAT;
}

static inline TwValue ctf_integer_value(const CtfField *field, uint64_t bits)
{
	if (field->type.kind == TW_FIELD_BOOL)
		return (TwValue){ .kind = TW_VALUE_BOOL, .unsigned_int = bits != 0 };
	return (TwValue){ .kind = field->type.is_signed ? TW_VALUE_SIGNED : TW_VALUE_UNSIGNED,
		              .unsigned_int = bits };
}
