/* Numbers of every kind (booleans, integers of any width, floats): reading, comparing and masking, exactly.
 */
#pragma once

#include "base/value.h"

typedef enum {
	EXPR_BELOW,
	EXPR_SAME,
	EXPR_ABOVE,
	EXPR_DIFFERENT,    /* Unequal, and in no order. */
	EXPR_INCOMPARABLE, /* One is missing or of another sort: no relation holds, not even !=. */
} ExprOrder;

static inline bool expr_is_integral(const TwValue *value)
{
	return tw_value_is_integer(value) || value->kind == TW_VALUE_BOOL || value->kind == TW_VALUE_WIDE;
}

static inline bool expr_is_number(const TwValue *value)
{
	return expr_is_integral(value) || value->kind == TW_VALUE_FLOAT;
}

/* An integer, a float or a duration. A wide integer's bytes are put in `storage`. */
bool expr_number_parse(const char *text, GString *storage, TwValue *value, GError **error);
/* NaN is the same as NaN. */
ExprOrder expr_number_order(const TwValue *a, const TwValue *b);
/* `a & b` in two's complement; TW_VALUE_NONE unless both are integral. */
TwValue expr_number_mask(const TwValue *a, const TwValue *b, GString *storage);
/* In decimal, or after 0x if `base` is 16. A float gets the fewest digits that read back as it. */
void expr_number_append(GString *text, const TwValue *value, unsigned base);
