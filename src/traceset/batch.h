/* Taking merged events many at a time, for passes over a whole traceset. */
#pragma once

#include "trace/stream.h"
#include "tracewalk/cursor.h"

#define TW_BATCH_EVENTS 64

typedef struct {
	size_t count;
	TwEvent events[TW_BATCH_EVENTS];
	TwTime times[TW_BATCH_EVENTS]; /* Their sort times. */
} TwBatch;

/* Steps forward over some events, which last until the cursor next moves. False at the end. */
bool tw_cursor_next_batch(TwCursor *cursor, TwBatch *batch);
