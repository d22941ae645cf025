/* Lengthening a trace's streams while other threads read them. */
#pragma once

#include "trace/stream.h"

typedef enum {
	TW_GROWTH_NONE,
	TW_GROWTH_LONGER,   /* Some streams are longer, and have counted it in `growths`. */
	TW_GROWTH_OUTGROWN, /* Only opening it again can show what it has become. */
	TW_GROWTH_BUSY,     /* Readers were in the way, so nothing was looked at. */
} TwGrowth;

typedef struct TwGrowthLock TwGrowthLock;

/*
 * For a format that opens a growing source. `patience` is how long other events are to wait for one of the
 * trace's streams, which depends on how long its writer is likely to sit on what it has.
 */
void tw_trace_let_grow(TwTrace *trace, TwDuration patience);
void tw_growth_lock_free(TwGrowthLock *lock);
/* Calls the format's `grow` while no thread is in a stream's operations. */
TwGrowth tw_trace_grow(TwTrace *trace, bool is_final);

/* A stream's operations, kept clear of its growing. All that is above the formats calls these. */
TwChunk *tw_stream_after(TwStream *stream, const TwChunk *chunk);
TwChunk *tw_stream_before(TwStream *stream, TwStreamPosition position);
TwChunk *tw_stream_near(TwStream *stream, TwTime key);
double tw_stream_prepare(TwStream *stream, bool advance, TwTime *reached);
void tw_stream_audit(const TwStream *stream, const TwChunk *chunk, GPtrArray *notices);

/* Whether it can be bisected without being read further. */
static inline bool tw_stream_is_prepared(TwStream *stream)
{
	TwTime reached = 0;
	return tw_stream_prepare(stream, false, &reached) >= 1;
}
