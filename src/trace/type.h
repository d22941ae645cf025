/* Field types and event types. A format puts these first in structs of its own, and owns them. */
#pragma once

#include "tracewalk/event.h"

/* Both ends included. The bounds of a signed integer are int64_t values, cast. */
typedef struct {
	uint64_t low;
	uint64_t high;
} TwValueRange;

/* Names the values in its ranges; or, in a TW_FIELD_BITS, is a flag that any of those bits sets. */
typedef struct {
	const char *name;
	const TwValueRange *ranges;
	size_t range_count;
} TwLabel;

struct TwFieldType {
	TwFieldKind kind;
	const char *name; /* As users see it; never NULL. */
	uint32_t bits;    /* Of an integer, boolean, bit array or float; 0 if that varies. */
	uint8_t base;     /* Of an integer: 2, 8, 10 or 16. */
	bool is_signed;
	/* The format's bookkeeping, such as a packet's size, which a printed event leaves out. */
	bool is_internal;
	bool has_length; /* An array, string or blob whose length is always `length`. */
	uint64_t length; /* Elements, or bytes. */
	const TwLabel *labels;
	size_t label_count;
	TwFieldType **children;
	size_t child_count;
};

struct TwEventType {
	const char *name; /* Never NULL. */
	const TwTrace *trace;
	/* From 0 without gaps across the traceset, so tables can be arrays. */
	uint32_t index;
	/* Types that can be in the same streams share the very same headers and common context. */
	const TwFieldType *scopes[TW_SCOPE_COUNT];
	TwLogLevel log_level;
	const char *model_uri; /* Or NULL. */
	/* Where the tracepoint is; NULL and 0 if the trace does not say. */
	const char *source_file;
	const char *source_function;
	uint64_t source_line;
};

static inline bool tw_value_range_holds(TwValueRange range, uint64_t value)
{
	/* Wrapping subtraction makes this right for signed and unsigned values alike. */
	return value - range.low <= range.high - range.low;
}
