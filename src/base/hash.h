/* A hash that can stand in for the bytes, for which GLib's 32 bits are too few. */
#pragma once

#include "tracewalk/value.h"

/* FNV-1a. */
static inline uint64_t tw_bytes_hash(TwBytes bytes)
{
	uint64_t hash = UINT64_C(0xcbf29ce484222325);
	for (size_t i = 0; i < bytes.length; i++)
		hash = (hash ^ (uint8_t)bytes.data[i]) * UINT64_C(0x100000001b3);
	return hash;
}
