/* Text that has a length and may have no NUL. */
#pragma once

#include <string.h>

#include "tracewalk/value.h"

/* These two borrow `text`. */
static inline TwBytes tw_bytes_of(const char *text)
{
	return (TwBytes){ text, strlen(text) };
}

static inline TwBytes tw_bytes_of_string(const GString *text)
{
	return (TwBytes){ text->str, text->len };
}

/* Empty bytes may have no address to add to. */
static inline TwBytes tw_bytes_after(TwBytes bytes, size_t count)
{
	return count ? (TwBytes){ bytes.data + count, bytes.length - count } : bytes;
}

static inline bool tw_bytes_equal(TwBytes a, TwBytes b)
{
	return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

/* FNV-1a. It can stand in for the bytes, for which GLib's 32 bits are too few. */
static inline uint64_t tw_bytes_hash(TwBytes bytes)
{
	uint64_t hash = UINT64_C(0xcbf29ce484222325);
	for (size_t i = 0; i < bytes.length; i++)
		hash = (hash ^ (uint8_t)bytes.data[i]) * UINT64_C(0x100000001b3);
	return hash;
}
