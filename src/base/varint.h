/* Numbers in as few bytes as they need: seven bits to a byte, lowest first. */
#pragma once

#include <string.h>

#include "tracewalk/api.h"

#define TW_VARINT_MAX 10
/*
 * The lengths of durations are too random to predict, so numbers of up to four bytes are coded without a
 * branch, in one word.
 */
#define TW_VARINT_WORD_LIMIT (UINT64_C(1) << 28)
#define TW_VARINT_MORE_BITS UINT32_C(0x80808080)

/* Bytes that are being read. Reading never passes `end`, whatever they hold. */
typedef struct {
	const uint8_t *next;
	const uint8_t *end;
} TwByteReader;

/* Returns the end of the number. It may write on to TW_VARINT_MAX bytes. */
static inline uint8_t *tw_varint_put(uint8_t *out, uint64_t number)
{
	if (G_LIKELY(number < TW_VARINT_WORD_LIMIT)) {
		const uint32_t n = (uint32_t)number;
		const uint32_t spread = (n & 0x7f) | (n << 1 & 0x7f00) | (n << 2 & 0x7f0000) | (n << 3 & 0x7f000000);
		const unsigned extra_bytes = (n >= 1U << 7) + (n >= 1U << 14) + (n >= 1U << 21);
		const uint32_t word = GUINT32_TO_LE(spread | (TW_VARINT_MORE_BITS & ((1U << 8 * extra_bytes) - 1)));
		memcpy(out, &word, sizeof word);
		return out + 1 + extra_bytes;
	}
	for (; number >= 0x80; number >>= 7)
		*out++ = (uint8_t)(number | 0x80);
	*out++ = (uint8_t)number;
	return out;
}

static inline bool tw_reader_has_more(const TwByteReader *reader)
{
	return reader->next < reader->end;
}

static inline size_t tw_reader_left(const TwByteReader *reader)
{
	return (size_t)(reader->end - reader->next);
}

static inline uint64_t tw_varint_get(TwByteReader *reader)
{
	uint32_t word = UINT32_MAX;
	if (G_LIKELY(tw_reader_left(reader) >= sizeof word))
		memcpy(&word, reader->next, sizeof word);
	word = GUINT32_FROM_LE(word);
	const uint32_t ends = ~word & TW_VARINT_MORE_BITS;
	if (G_LIKELY(ends)) {
		reader->next += 1 + __builtin_ctz(ends) / 8;
		word &= ends ^ (ends - 1);
		return (word & 0x7f) | (word >> 1 & 0x3f80) | (word >> 2 & 0x1fc000) | (word >> 3 & 0xfe00000);
	}
	uint64_t number = 0;
	for (unsigned shift = 0; shift < 64 && tw_reader_has_more(reader); shift += 7) {
		const uint8_t byte = *reader->next++;
		number |= (uint64_t)(byte & 0x7f) << shift;
		if (byte < 0x80)
			break;
	}
	return number;
}

static inline void tw_varint_append(GByteArray *out, uint64_t number)
{
	uint8_t bytes[TW_VARINT_MAX];
	g_byte_array_append(out, bytes, (guint)(tw_varint_put(bytes, number) - bytes));
}
