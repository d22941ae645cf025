/* The bit-level builder. Whole bytes take a short cut, since the benchmark writes gigabytes through it. */
#include "tests/support/bits.h"

#include <stdbool.h>
#include <string.h>

enum {
	FIRST_CAPACITY = 256
};

TestBits *test_bits_new(TestByteOrder order)
{
	TestBits *bits = g_new(TestBits, 1);
	*bits = (TestBits){ .order = order, .data = g_malloc0(FIRST_CAPACITY), .capacity = FIRST_CAPACITY };
	return bits;
}

void test_bits_free(TestBits *bits)
{
	if (!bits)
		return;
	g_free(bits->data);
	g_free(bits);
}

void test_bits_clear(TestBits *bits)
{
	memset(bits->data, 0, test_bits_size(bits));
	bits->length = 0;
}

size_t test_bits_size(const TestBits *bits)
{
	return (bits->length + 7) / 8;
}

/* Appends `count` zero bits and returns where they start. All that lies past the end is kept zero. */
static size_t extend(TestBits *bits, size_t count)
{
	const size_t start = bits->length;
	bits->length += count;
	if (test_bits_size(bits) > bits->capacity) {
		const size_t capacity = 2 * test_bits_size(bits);
		bits->data = g_realloc(bits->data, capacity);
		memset(bits->data + bits->capacity, 0, capacity - bits->capacity);
		bits->capacity = capacity;
	}
	return start;
}

void test_bits_set(TestBits *bits, size_t position, uint64_t value, unsigned width)
{
	g_assert(width <= 64 && position + width <= bits->length);
	const bool big = bits->order == TEST_BIG_ENDIAN;
	if (position % 8 == 0 && width % 8 == 0) {
		uint8_t *byte = bits->data + position / 8;
		for (unsigned done = 0; done < width; done += 8)
			*byte++ = (uint8_t)(value >> (big ? width - 8 - done : done));
		return;
	}
	for (unsigned done = 0; done < width; done++, position++) {
		uint8_t *byte = bits->data + position / 8;
		const unsigned mask = 1U << (big ? 7 - position % 8 : position % 8);
		const bool set = value >> (big ? width - 1 - done : done) & 1;
		*byte = (uint8_t)(set ? *byte | mask : *byte & ~mask);
	}
}

void test_bits_put(TestBits *bits, uint64_t value, unsigned width)
{
	test_bits_set(bits, extend(bits, width), value, width);
}

void test_bits_put_float(TestBits *bits, float value)
{
	uint32_t pattern;
	memcpy(&pattern, &value, sizeof pattern);
	test_bits_put(bits, pattern, 32);
}

void test_bits_put_double(TestBits *bits, double value)
{
	uint64_t pattern;
	memcpy(&pattern, &value, sizeof pattern);
	test_bits_put(bits, pattern, 64);
}

void test_bits_put_bytes(TestBits *bits, const uint8_t *bytes, size_t size)
{
	bits->length = 8 * test_bits_size(bits);
	const size_t start = extend(bits, 8 * size) / 8;
	if (size > 0)
		memcpy(bits->data + start, bytes, size);
}

void test_bits_put_string(TestBits *bits, const char *string)
{
	test_bits_put_bytes(bits, (const uint8_t *)string, strlen(string) + 1);
}

void test_bits_put_text(TestBits *bits, const char *text, size_t size)
{
	const size_t used = strnlen(text, size);
	test_bits_put_bytes(bits, (const uint8_t *)text, used);
	extend(bits, 8 * (size - used));
}

void test_bits_align(TestBits *bits, size_t alignment)
{
	extend(bits, (alignment - bits->length % alignment) % alignment);
}
