/* Going through every chunk, a stream at a time: for work that needs no merge. */
#pragma once

#include "traceset/traceset.h"

typedef struct {
	const TwTraceset *traceset;
	guint stream;
	TwChunk *chunk;
	uint64_t finished_bytes;
	uint64_t total_bytes;
} TwSweep;

TwSweep tw_sweep_begin(const TwTraceset *traceset);
void tw_sweep_clear(TwSweep *sweep);
/* Valid until the next call. NULL at the end. */
const TwChunk *tw_sweep_next(TwSweep *sweep);
/* From 0 to 1. */
double tw_sweep_progress(const TwSweep *sweep);
/* About how much of its stream lies before the chunk; 0 if that is NULL. */
uint64_t tw_bytes_before_chunk(const TwChunk *chunk);
