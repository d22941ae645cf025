/* A place in one stream. It is on a record, or off either end. */
#pragma once

#include "trace/growth.h"
#include "tracewalk/cursor.h"

typedef enum {
	TW_BACKWARD = -1,
	TW_FORWARD = 1,
} TwDirection;

/* A record, in terms that can find it when its stream has been opened again. */
typedef struct {
	TwStreamPosition position;
	TwTime key;
	uint32_t rank; /* Among the records of its chunk that have that key. */
} TwLaneMark;

typedef struct {
	TwStream *stream;
	TwChunk *chunk; /* NULL if the lane is off an end, which `side` then tells. */
	uint32_t index;
	TwDirection side;
	/* If it has walked off the end of a stream that grows. */
	bool is_waiting;
	bool has_last;
	uint32_t growths; /* The stream's, before it did. */
	TwLaneMark last;
} TwLane;

/* Before the stream's first record, or after its last. */
static inline TwLane tw_lane_outside(TwStream *stream, TwDirection side)
{
	return (TwLane){ .stream = stream, .side = side };
}

void tw_lane_clear(TwLane *lane);
/* Moves to the neighbouring chunk, or off the end. */
void tw_lane_cross(TwLane *lane, TwDirection direction);
/* Moves to the first record whose key is at least `key`. */
void tw_lane_seek(TwLane *lane, TwTime key);
/* Moves to the first record whose position is at least `position`. */
void tw_lane_seek_position(TwLane *lane, TwStreamPosition position);
/* Moves to the last record that is before `position`, or off the start. */
void tw_lane_seek_before(TwLane *lane, TwStreamPosition position);
/* Moves to the first record at or after `place`. `clock` is that of the stream's trace. */
void tw_lane_seek_place(TwLane *lane, TwPlace place, const TwClockMap *clock);

/* Moves a lane that has walked off the end to what the stream has gained since. False if that is nothing. */
bool tw_lane_revive(TwLane *lane);
/*
 * Moves to where `former` is in an earlier opening of the same stream, whose files may be gone; or, if
 * `is_past`, to the record after that.
 */
void tw_lane_take_after(TwLane *lane, const TwLane *former, bool is_past);

static inline const TwRecord *tw_lane_record(const TwLane *lane)
{
	return lane->chunk ? &lane->chunk->records[lane->index] : NULL;
}

static inline void tw_lane_step(TwLane *lane, TwDirection direction)
{
	const uint32_t index = lane->index + (uint32_t)direction;
	if (G_LIKELY(lane->chunk && index < lane->chunk->count))
		lane->index = index;
	else
		tw_lane_cross(lane, direction);
}

/* Steps until it is on an event, not a notice. Returns that, or NULL at the end. */
const TwRecord *tw_lane_step_to_event(TwLane *lane, TwDirection direction);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TwLane, tw_lane_clear)
