/* Decoded fields as the bytes that their shapes declare. */
#pragma once

#include "export/ctf/shape.h"
#include "export/output.h"

typedef struct {
	TwOutput *bytes;     /* In memory. */
	unsigned spare_bits; /* Of the last byte. A packet's content must end before them. */
} CtfEncoded;

void ctf_encode_integer(CtfEncoded *encoded, uint64_t value, uint32_t bits);
/* `field` is of the shape's type. */
void ctf_encode_field(CtfEncoded *encoded, const CtfShape *shape, const TwField *field);
/* Adds `more` to the end. */
void ctf_encode_append(CtfEncoded *encoded, const CtfEncoded *more);

static inline size_t ctf_encoded_size(const CtfEncoded *encoded)
{
	return tw_output_contents(encoded->bytes).length;
}

static inline void ctf_encoded_reset(CtfEncoded *encoded)
{
	tw_output_clear(encoded->bytes);
	encoded->spare_bits = 0;
}
