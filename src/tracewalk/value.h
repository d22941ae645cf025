/* The value of a field, a state or an environment entry. */
#pragma once

#include "tracewalk/api.h"

G_BEGIN_DECLS

/* Borrowed bytes. Text is not NUL-terminated, and may be invalid UTF-8 or hold control codes. */
typedef struct {
	const char *data;
	size_t length;
} TwBytes;

typedef enum {
	TW_VALUE_NONE,
	TW_VALUE_BOOL,     /* In `unsigned_int`: 0 or 1. */
	TW_VALUE_SIGNED,   /* In `signed_int`. */
	TW_VALUE_UNSIGNED, /* In `unsigned_int`. */
	TW_VALUE_FLOAT,    /* In `real`. */
	TW_VALUE_STRING,   /* In `bytes`. */
	TW_VALUE_BLOB,     /* In `bytes`. */
	TW_VALUE_WIDE,     /* An integer of over 64 bits, in `bytes`: two's complement, high byte first. */
} TwValueKind;

/* Owns nothing: `bytes` lives as long as the function that gave the value says. */
typedef struct {
	TwValueKind kind;
	G_GNUC_EXTENSION union {
		int64_t signed_int;
		uint64_t unsigned_int;
		double real;
		TwBytes bytes;
	};
} TwValue;

/* Signed and unsigned integers are equal when they are the same number, but never to a float. NaN equals NaN.
 */
TW_API bool tw_value_equal(const TwValue *a, const TwValue *b);

G_END_DECLS
