#include "traceset/lane.h"

#include "trace/trace.h"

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
	lane->is_waiting = false;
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

static TwLaneMark mark_of(const TwChunk *chunk, uint32_t index)
{
	const TwTime key = chunk->records[index].key;
	return (TwLaneMark){ tw_chunk_position(chunk, index), key,
		                 index - MIN(count_before_key(chunk, key), index) };
}

/* Goes to what follows the last record, by a fresh reading: the stream may have grown since it was read. */
static void pass_last(TwLane *lane)
{
	lane->growths = lane->stream->growths;
	const TwStreamPosition next = lane->last.position + 1;
	enter(lane, lane->has_last ? tw_stream_before(lane->stream, next) : NULL, TW_FORWARD);
	if (lane->chunk && (lane->index = count_before_position(lane->chunk, next)) < lane->chunk->count)
		return;
	const bool is_at_end = lane->chunk ? lane->chunk->is_open_ended : lane->has_last;
	enter(lane, is_at_end ? NULL : tw_stream_after(lane->stream, lane->chunk), TW_FORWARD);
	lane->is_waiting = !lane->chunk;
}

static void cross_growing(TwLane *lane)
{
	const TwChunk *chunk = lane->chunk;
	lane->has_last = chunk != NULL;
	if (chunk)
		lane->last = mark_of(chunk, chunk->count - 1);
	TwChunk *next = chunk && !chunk->is_open_ended ? tw_stream_after(lane->stream, chunk) : NULL;
	if (next)
		enter(lane, next, TW_FORWARD);
	else
		pass_last(lane);
}

bool tw_lane_revive(TwLane *lane)
{
	if (!lane->is_waiting || lane->chunk || lane->growths == lane->stream->growths)
		return false;
	pass_last(lane);
	return lane->chunk != NULL;
}

void tw_lane_cross(TwLane *lane, TwDirection direction)
{
	if (!lane->chunk && lane->side == direction)
		return;
	if (direction == TW_FORWARD && G_UNLIKELY(lane->stream->trace->growth_lock))
		cross_growing(lane);
	else if (direction == TW_FORWARD)
		enter(lane, tw_stream_after(lane->stream, lane->chunk), direction);
	else if (lane->is_waiting)
		tw_lane_seek_before(lane, lane->has_last ? lane->last.position + 1 : 0);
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
	/* A stream that grows may be empty only for now. */
	if (!lane->chunk && key != TW_TIME_MAX && lane->stream->trace->growth_lock)
		cross_growing(lane);
	if (!lane->chunk)
		return;

	while (key != TW_TIME_MIN && lane->chunk->records[0].key >= key) {
		TwLane earlier = { .stream = lane->stream, .chunk = tw_chunk_ref(lane->chunk), .side = TW_BACKWARD };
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

/* Positions shift when a stream loses its first files; its keys do not. False if the record is gone. */
static bool find_mark(TwLane *lane, TwLaneMark mark)
{
	tw_lane_seek_position(lane, mark.position);
	if (lane->chunk && tw_chunk_position(lane->chunk, lane->index) == mark.position &&
	    tw_lane_record(lane)->key == mark.key)
		return true;
	tw_lane_seek(lane, mark.key);
	for (uint32_t rank = 0; lane->chunk && tw_lane_record(lane)->key == mark.key; rank++) {
		if (rank == mark.rank)
			return true;
		tw_lane_step(lane, TW_FORWARD);
	}
	return false;
}

void tw_lane_take_after(TwLane *lane, const TwLane *former, bool is_past)
{
	if (!former->chunk && !(former->is_waiting && former->has_last)) {
		tw_lane_seek(lane, former->is_waiting ? TW_TIME_MIN : TW_TIME_MAX);
		return;
	}
	TwLaneMark mark = former->chunk ? mark_of(former->chunk, former->index) : former->last;
	/* What a format assumes, such as a log's year, may come from traces that were not there before. */
	mark.key =
		tw_time_add(mark.key, tw_time_between(former->stream->trace->assumed, lane->stream->trace->assumed));
	if (find_mark(lane, mark) && (is_past || !former->chunk))
		tw_lane_step(lane, TW_FORWARD);
}

const TwRecord *tw_lane_step_to_event(TwLane *lane, TwDirection direction)
{
	do
		tw_lane_step(lane, direction);
	while (lane->chunk && !tw_lane_record(lane)->type);
	return tw_lane_record(lane);
}
