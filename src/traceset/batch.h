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

/* As tw_cursor_next_batch(), but it takes `most` events at most, and none that is later than `bound`. */
bool tw_cursor_next_batch_until(TwCursor *cursor, TwTime bound, size_t most, TwBatch *batch);

/* Steps forward over some events, which last until the cursor next moves. False if there are none, at least
 * for now. */
static inline bool tw_cursor_next_batch(TwCursor *cursor, TwBatch *batch)
{
	return tw_cursor_next_batch_until(cursor, TW_TIME_MAX, TW_BATCH_EVENTS, batch);
}

/* For a caller that is about to read the events' fields. */
static inline void tw_batch_prefetch(const TwBatch *batch)
{
	for (size_t i = 0; i < batch->count; i++) {
		const TwEvent *event = &batch->events[i];
		/* A chunk of only notices has none. */
		if (event->chunk->data)
			__builtin_prefetch(event->chunk->data + event->record->body / 8);
	}
}
