#include "base/value.h"

#include <math.h>

bool tw_value_equal(const TwValue *a, const TwValue *b)
{
	if (tw_value_is_integer(a) && tw_value_is_integer(b))
		return a->unsigned_int == b->unsigned_int && (a->kind == b->kind || a->signed_int >= 0);
	if (a->kind != b->kind)
		return false;
	switch (a->kind) {
	case TW_VALUE_NONE:
		return true;
	case TW_VALUE_FLOAT:
		return a->real == b->real || (isnan(a->real) && isnan(b->real));
	case TW_VALUE_STRING:
	case TW_VALUE_BLOB:
	case TW_VALUE_WIDE:
		return tw_bytes_equal(a->bytes, b->bytes);
	default:
		return a->unsigned_int == b->unsigned_int;
	}
}

static void negate(uint8_t *number, size_t length)
{
	unsigned carry = 1;
	for (size_t i = length; i-- > 0;) {
		carry += (uint8_t)~number[i];
		number[i] = (uint8_t)carry;
		carry >>= 8;
	}
}

/* Divides in place and returns the remainder. */
static unsigned divide(uint8_t *number, size_t length, unsigned divisor)
{
	unsigned remainder = 0;
	for (size_t i = 0; i < length; i++) {
		const unsigned part = remainder << 8 | number[i];
		number[i] = (uint8_t)(part / divisor);
		remainder = part % divisor;
	}
	return remainder;
}

void tw_wide_append(GString *text, TwBytes wide, unsigned base)
{
	g_autofree uint8_t *number = g_memdup2(wide.data, wide.length);
	if (number[0] & 0x80) {
		g_string_append_c(text, '-');
		negate(number, wide.length);
	}
	const size_t digits = text->len;
	size_t zeros = 0;
	do {
		g_string_append_c(text, "0123456789ABCDEF"[divide(number + zeros, wide.length - zeros, base)]);
		while (zeros < wide.length && number[zeros] == 0)
			zeros++;
	} while (zeros < wide.length);
	g_strreverse(text->str + digits);
}
