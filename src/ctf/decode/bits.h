/* Reading bits from a buffer. */
#pragma once

#include <string.h>

#include "ctf/metadata/model.h"

/* Reads load whole words, so a buffer needs this many initialised bytes after its data. */
#define CTF_BUFFER_PADDING 16

/* A place in a packet. Alignment counts from the packet's start, so places do too. */
typedef uint64_t CtfBit;

/* Part of a packet, in memory. */
typedef struct {
	const uint8_t *data;
	CtfBit origin; /* Where `data` starts: on a byte boundary. */
	CtfBit limit;  /* Nothing may be read from here on. */
} CtfWindow;

static inline const uint8_t *ctf_window_at(const CtfWindow *window, CtfBit bit)
{
	return window->data + (bit - window->origin) / 8;
}

static inline CtfBit ctf_align(CtfBit bit, uint64_t alignment)
{
	return (bit + alignment - 1) & ~(alignment - 1);
}

static inline uint64_t ctf_low_mask(unsigned bits)
{
	return bits >= 64 ? UINT64_MAX : (UINT64_C(1) << bits) - 1;
}

static inline uint64_t ctf_load_word(const uint8_t *bytes, bool big_endian)
{
	uint64_t word = 0;
	memcpy(&word, bytes, sizeof word);
	return big_endian ? GUINT64_FROM_BE(word) : GUINT64_FROM_LE(word);
}

/* From 1 to 64 bits, which start `skip` (less than 8) bits into `bytes`. */
static inline uint64_t ctf_read_bits(const uint8_t *bytes, unsigned skip, unsigned bits, bool big_endian)
{
	const uint64_t word = ctf_load_word(bytes, big_endian);
	const bool spills = skip + bits > 64;
	if (big_endian)
		return (word << skip | (spills ? bytes[8] >> (8 - skip) : 0)) >> (64 - bits);
	return (word >> skip | (spills ? (uint64_t)bytes[8] << (64 - skip) : 0)) & ctf_low_mask(bits);
}

static inline uint64_t ctf_mirror_bits(uint64_t value, unsigned bits)
{
	uint64_t mirrored = 0;
	for (unsigned i = 0; i < bits; i++)
		mirrored = mirrored << 1 | (value >> i & 1);
	return mirrored;
}

static inline uint64_t ctf_sign_extend(uint64_t value, unsigned bits)
{
	const uint64_t sign = ctf_low_mask(bits) / 2 + 1;
	return (value ^ sign) - sign;
}

/* A fixed-length field of at most 64 bits, sign-extended if it is signed. */
static inline uint64_t ctf_read_fixed(const CtfField *field, const CtfWindow *window, CtfBit bit)
{
	uint64_t value = ctf_read_bits(ctf_window_at(window, bit), bit % 8, field->type.bits, field->big_endian);
	if (G_UNLIKELY(field->reversed_bits))
		value = ctf_mirror_bits(value, field->type.bits);
	return field->type.is_signed ? ctf_sign_extend(value, field->type.bits) : value;
}
