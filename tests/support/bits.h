/* Builds the bytes of a CTF stream bit by bit, in either byte order. Nothing is aligned unless you ask. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef enum {
	TEST_LITTLE_ENDIAN,
	TEST_BIG_ENDIAN,
} TestByteOrder;

typedef struct {
	TestByteOrder order; /* May change between fields, on a byte boundary. */
	uint8_t *data;
	size_t length; /* In bits. */
	size_t capacity;
} TestBits;

TestBits *test_bits_new(TestByteOrder order);
void test_bits_free(TestBits *bits);
void test_bits_clear(TestBits *bits);
/* In bytes, counting a last one that is partly filled. */
size_t test_bits_size(const TestBits *bits);

/* Appends the low `width` bits of `value`, which may be a negative number cast. */
void test_bits_put(TestBits *bits, uint64_t value, unsigned width);
void test_bits_put_float(TestBits *bits, float value);
void test_bits_put_double(TestBits *bits, double value);
/* These three start at the next byte boundary. A string has its NUL; a text is cut or padded to `size`. */
void test_bits_put_bytes(TestBits *bits, const uint8_t *bytes, size_t size);
void test_bits_put_string(TestBits *bits, const char *string);
void test_bits_put_text(TestBits *bits, const char *text, size_t size);
/* Appends zeros up to a multiple of `alignment` bits. */
void test_bits_align(TestBits *bits, size_t alignment);
/* Overwrites what was put at bit `position`: a size that is known only later, say. */
void test_bits_set(TestBits *bits, size_t position, uint64_t value, unsigned width);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestBits, test_bits_free)
