#include "traceset/lane.h"

void tw_lane_clear(TwLane *lane)
{
	g_clear_pointer(&lane->chunk, tw_chunk_unref);
}

static void enter(TwLane *lane, TwChunk *chunk, TwDirection direction)
{
	tw_lane_clear(lane);
	lane->chunk = chunk;
	lane->index = 0;
	lane->side = direction;
}

/* How many of the chunk's records are before `position`. */
static uint32_t count_before_position(const TwChunk *chunk, TwStreamPosition position)
{
	uint32_t count = chunk->count;
	while (count > 0 && tw_chunk_position(chunk, count - 1) >= position)
		count--;
	return count;
}

static uint32_t count_before_key(const TwChunk *chunk, TwTime key)
{
	uint32_t low = 0;
	uint32_t high = chunk->count;
	while (low < high) {
		const uint32_t middle = low + (high - low) / 2;
		if (chunk->records[middle].key < key)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

void tw_lane_seek_before(TwLane *lane, TwStreamPosition position)
{
	enter(lane, tw_stream_before(lane->stream, position), TW_BACKWARD);
	const uint32_t count = lane->chunk ? count_before_position(lane->chunk, position) : 0;
	/* There are none only if the file has changed under us. */
	if (count == 0)
		tw_lane_clear(lane);
	else
		lane->index = count - 1;
}

void tw_lane_cross(TwLane *lane, TwDirection direction)
{
	if (!lane->chunk && lane->side == direction)
		return;
	if (direction == TW_FORWARD)
		enter(lane, tw_stream_after(lane->stream, lane->chunk), direction);
	else
		tw_lane_seek_before(lane, lane->chunk ? tw_chunk_position(lane->chunk, 0) : TW_POSITION_END);
}

void tw_lane_seek(TwLane *lane, TwTime key)
{
	const TwChunk *here = lane->chunk;
	if (key == TW_TIME_MAX)
		enter(lane, NULL, TW_FORWARD);
	else if (!here || here->records[0].key >= key || here->records[here->count - 1].key < key)
		enter(lane, tw_stream_near(lane->stream, key), TW_FORWARD);
	if (!lane->chunk)
		return;

	while (key != TW_TIME_MIN && lane->chunk->records[0].key >= key) {
		TwLane earlier = { lane->stream, tw_chunk_ref(lane->chunk), 0, TW_BACKWARD };
		tw_lane_cross(&earlier, TW_BACKWARD);
		if (!earlier.chunk)
			break;
		enter(lane, earlier.chunk, TW_FORWARD);
	}
	while (lane->chunk && (lane->index = count_before_key(lane->chunk, key)) == lane->chunk->count)
		tw_lane_cross(lane, TW_FORWARD);
}

void tw_lane_seek_position(TwLane *lane, TwStreamPosition position)
{
	const TwChunk *here = lane->chunk;
	if (!here || tw_chunk_position(here, 0) > position || tw_chunk_position(here, here->count - 1) < position)
		enter(lane, tw_stream_before(lane->stream, position), TW_BACKWARD);
	if (!lane->chunk)
		tw_lane_cross(lane, TW_FORWARD);
	while (lane->chunk && (lane->index = count_before_position(lane->chunk, position)) == lane->chunk->count)
		tw_lane_cross(lane, TW_FORWARD);
}

void tw_lane_seek_place(TwLane *lane, TwPlace place, const TwClockMap *clock)
{
	const uint32_t stream = lane->stream->index;
	if (stream != place.stream) {
		const TwTime time = stream < place.stream && place.time < TW_TIME_MAX ? place.time + 1 : place.time;
		tw_lane_seek(lane, tw_clock_to_own(clock, time));
		return;
	}
	tw_lane_seek_position(lane, place.position);
	/* A place need not be an event's: its position may lie before all that has its time. */
	const TwRecord *record = tw_lane_record(lane);
	if (record && tw_clock_from_own(clock, record->key) < place.time)
		tw_lane_seek(lane, tw_clock_to_own(clock, place.time));
}

const TwRecord *tw_lane_step_to_event(TwLane *lane, TwDirection direction)
{
	do
		tw_lane_step(lane, direction);
	while (lane->chunk && !tw_lane_record(lane)->type);
	return tw_lane_record(lane);
}
