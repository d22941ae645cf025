#include "base/checksum.h"

#include <string.h>

#define GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

/* One to one in each argument, so no step hides a difference. */
static inline uint64_t mix(uint64_t sum, uint64_t word)
{
	sum = (sum ^ word) * GOLDEN_RATIO;
	return sum ^ sum >> 29;
}

static inline uint64_t word_at(const uint8_t *bytes, size_t length)
{
	uint64_t word = 0;
	memcpy(&word, bytes, length);
	return GUINT64_FROM_LE(word);
}

uint64_t tw_checksum(uint64_t seed, const uint8_t *bytes, size_t length)
{
	/* Four sums, so that the processor need not wait for each product. */
	uint64_t a = mix(seed, 1);
	uint64_t b = mix(length, 2);
	uint64_t c = 3;
	uint64_t d = 4;
	size_t at = 0;
	for (; at + 32 <= length; at += 32) {
		a = mix(a, word_at(bytes + at, 8));
		b = mix(b, word_at(bytes + at + 8, 8));
		c = mix(c, word_at(bytes + at + 16, 8));
		d = mix(d, word_at(bytes + at + 24, 8));
	}
	for (; at < length; at += 8)
		a = mix(a, word_at(bytes + at, MIN(length - at, 8)));
	return mix(mix(mix(mix(0, a), b), c), d);
}
