/* Numbers in as few bytes as they need: seven bits to a byte, lowest first. */
#pragma once

#include "tracewalk/api.h"

#define TW_VARINT_MAX 10

/* Bytes that are being read. Reading never passes `end`, whatever they hold. */
typedef struct {
	const uint8_t *next;
	const uint8_t *end;
} TwByteReader;

/* Returns the end of what it wrote. */
static inline uint8_t *tw_varint_put(uint8_t *out, uint64_t number)
{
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
	uint64_t number = 0;
	for (unsigned shift = 0; shift < 64 && tw_reader_has_more(reader); shift += 7) {
		const uint8_t byte = *reader->next++;
		number |= (uint64_t)(byte & 0x7f) << shift;
		if (byte < 0x80)
			break;
	}
	return number;
}
