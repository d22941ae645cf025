/* Making values, and spelling those that printf cannot. */
#pragma once

#include "base/bytes.h"

static inline TwValue tw_value_signed(int64_t number)
{
	return (TwValue){ .kind = TW_VALUE_SIGNED, .signed_int = number };
}

static inline TwValue tw_value_unsigned(uint64_t number)
{
	return (TwValue){ .kind = TW_VALUE_UNSIGNED, .unsigned_int = number };
}

/* These two borrow `text`. */
static inline TwValue tw_value_text(TwBytes text)
{
	return (TwValue){ .kind = TW_VALUE_STRING, .bytes = text };
}

static inline TwValue tw_value_string(const char *text)
{
	return tw_value_text(tw_bytes_of(text));
}

static inline bool tw_value_is_integer(const TwValue *value)
{
	return value->kind == TW_VALUE_SIGNED || value->kind == TW_VALUE_UNSIGNED;
}

/* Appends a TW_VALUE_WIDE in a base from 2 to 16: a minus sign if it is negative, then upper-case digits. */
void tw_wide_append(GString *text, TwBytes wide, unsigned base);
