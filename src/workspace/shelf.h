/*
 * Traces that share entries in the cache, for what depends on neither offsets nor other traces. A large trace
 * has a shelf of its own, which thus serves any traceset; hundreds of small ones would crowd the cache.
 */
#pragma once

#include "traceset/traceset.h"

typedef struct {
	GPtrArray *traces;
	GPtrArray *streams; /* Those of the traces. */
	uint64_t bytes;     /* Of the streams. */
} TwShelf;

typedef struct {
	const char *name; /* One word, as `tracewalk cache` lists it. */
	int version;
} TwShelfKind;

/* Of TwShelf. Traces that are read too quickly to be worth an entry are on none. */
GArray *tw_shelves_new(const TwTraceset *traceset);
/* What was stored for the traces as they now are. NULL if there is nothing, or it is damaged. */
GBytes *tw_shelf_fetch(const TwShelf *shelf, TwShelfKind kind);
/* It does nothing if a trace has changed since it was opened, or the cache cannot be written. */
void tw_shelf_store(const TwShelf *shelf, TwShelfKind kind, const GByteArray *contents);
