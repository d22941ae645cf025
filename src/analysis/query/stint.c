#include "analysis/query/stint.h"

static const TwStintEdge stream_start = { 0, TW_TIME_MIN };
static const TwStintEdge stream_end = { TW_POSITION_END, TW_TIME_MAX };

void tw_stint_init(TwStint *stint, TwSwitches *switches, GArray *streams)
{
	*stint =
		(TwStint){ .switches = switches, .streams = streams, .tid = TW_NO_ID, .comm = g_string_new(NULL) };
}

void tw_stint_clear(TwStint *stint)
{
	tw_lane_clear(&stint->scout);
	g_array_unref(stint->streams);
	g_string_free(stint->comm, TRUE);
}

static TwStintEdge edge_at(const TwChunk *chunk, uint32_t index)
{
	return (TwStintEdge){ tw_chunk_position(chunk, index), chunk->records[index].key };
}

static inline bool ends_a_stint(const TwStint *stint, TwChunk *chunk, uint32_t index)
{
	return tw_switches_end_stint(stint->switches, &(TwEvent){ chunk, &chunk->records[index], NULL });
}

/* Moves the lane within its chunk to the next switch or loss; failing that to the last record that way. */
static bool find_in_chunk(const TwStint *stint, TwLane *lane, TwDirection direction)
{
	while (lane->index + (uint32_t)direction < lane->chunk->count) {
		lane->index += (uint32_t)direction;
		if (ends_a_stint(stint, lane->chunk, lane->index))
			return true;
	}
	return false;
}

/* Moves the scout to the next switch or loss in one more chunk. */
static bool find_in_next_chunk(TwStint *stint, TwDirection direction)
{
	TwLane *scout = &stint->scout;
	tw_lane_step(scout, direction);
	return scout->chunk &&
	       (ends_a_stint(stint, scout->chunk, scout->index) || find_in_chunk(stint, scout, direction));
}

/* Takes the answer from the switch or loss that the lane is on, which was met going in `direction`. */
static void settle_on(TwStint *stint, const TwLane *lane, TwDirection direction)
{
	const TwEvent event = { lane->chunk, &lane->chunk->records[lane->index], NULL };
	stint->tid = TW_NO_ID;
	g_string_truncate(stint->comm, 0);
	if (event.record->type) {
		const TwSwitchFields *fields = stint->switches->fields[event.record->type->index];
		const TwThreadFields *thread = direction == TW_BACKWARD ? &fields->in : &fields->out;
		stint->tid = tw_read_id(thread->tid, &event);
		const TwBytes comm = tw_read_name(thread->comm, &event);
		g_string_append_len(stint->comm, comm.data, (gssize)comm.length);
	}
	stint->phase = TW_STINT_SETTLED;
	tw_lane_clear(&stint->scout);
}

/* Sets `to` as far on as the lane's chunk tells. */
static void reach_ahead(TwStint *stint, TwLane lane)
{
	stint->to = stream_end;
	stint->sequel = 0;
	if (!lane.chunk)
		return;
	if (!ends_a_stint(stint, lane.chunk, lane.index) && !find_in_chunk(stint, &lane, TW_FORWARD))
		stint->sequel = lane.chunk->base + (TwStreamPosition)lane.chunk->end * TW_POSITIONS_PER_BIT;
	stint->to = edge_at(lane.chunk, lane.index);
}

static bool is_aimed_at(const TwStint *stint, const TwStream *stream)
{
	return stint->phase != TW_STINT_EMPTY && stint->stream == stream &&
	       (stint->to.position != TW_POSITION_END || stint->growths == stream->growths);
}

static void start_looking_back(TwStint *stint, const TwLane *lane)
{
	tw_lane_clear(&stint->scout);
	stint->scout = *lane;
	if (lane->chunk)
		tw_chunk_ref(lane->chunk);
	stint->phase = TW_STINT_LOOKING_BACK;
	stint->from = lane->chunk ? edge_at(lane->chunk, lane->index) : stream_end;
	/* The record itself is covered. */
	stint->from.position--;
	stint->tid = TW_NO_ID;
	g_string_truncate(stint->comm, 0);
}

void tw_stint_aim(TwStint *stint, const TwLane *lane)
{
	const TwStreamPosition position =
		lane->chunk ? tw_chunk_position(lane->chunk, lane->index) : TW_POSITION_END;
	const bool is_same_stream = is_aimed_at(stint, lane->stream);
	if (is_same_stream && stint->from.position < position && position <= stint->to.position)
		return;
	const bool may_follow = is_same_stream && position > stint->to.position;
	const TwStreamPosition sequel = stint->sequel;
	stint->stream = lane->stream;
	stint->growths = lane->is_waiting ? lane->growths : lane->stream->growths;
	reach_ahead(stint, *lane);

	TwLane back = *lane;
	if (back.chunk && find_in_chunk(stint, &back, TW_BACKWARD)) {
		stint->from = edge_at(back.chunk, back.index);
		settle_on(stint, &back, TW_BACKWARD);
	} else if (!back.chunk || !may_follow || sequel == 0 || tw_chunk_position(back.chunk, 0) > sequel) {
		start_looking_back(stint, &back);
	}
}

bool tw_stint_covers(const TwStint *stint, const TwStream *stream, TwTime key)
{
	return is_aimed_at(stint, stream) && stint->from.key < key && key <= stint->to.key;
}

static void look_back(TwStint *stint)
{
	const bool is_found = find_in_next_chunk(stint, TW_BACKWARD);
	const TwLane *scout = &stint->scout;
	stint->from = scout->chunk ? edge_at(scout->chunk, scout->index) : stream_start;
	if (is_found)
		settle_on(stint, scout, TW_BACKWARD);
	else if (!scout->chunk)
		stint->phase = TW_STINT_LOOKING_AHEAD;
}

static void look_at_earlier_stream(TwStint *stint)
{
	tw_lane_clear(&stint->scout);
	stint->phase = stint->earlier > 0 ? TW_STINT_LOOKING_EARLIER : TW_STINT_SETTLED;
	if (stint->earlier > 0)
		stint->scout = tw_lane_outside(g_array_index(stint->streams, TwSwitchStream, --stint->earlier).stream,
		                               TW_FORWARD);
}

static void look_ahead(TwStint *stint)
{
	const bool is_found = find_in_next_chunk(stint, TW_FORWARD);
	const TwLane *scout = &stint->scout;
	if (!is_found && scout->chunk)
		return;
	stint->to = is_found ? edge_at(scout->chunk, scout->index) : stream_end;
	stint->sequel = 0;
	if (is_found && tw_lane_record(scout)->type) {
		settle_on(stint, scout, TW_FORWARD);
		return;
	}
	stint->earlier = 0;
	for (guint i = 0; i < stint->streams->len; i++) {
		if (g_array_index(stint->streams, TwSwitchStream, i).stream == stint->stream)
			stint->earlier = i;
	}
	look_at_earlier_stream(stint);
}

static void look_earlier(TwStint *stint)
{
	if (find_in_next_chunk(stint, TW_BACKWARD))
		settle_on(stint, &stint->scout, TW_BACKWARD);
	else if (!stint->scout.chunk)
		look_at_earlier_stream(stint);
}

bool tw_stint_settle(TwStint *stint, size_t most_chunks)
{
	for (size_t i = 0; i < most_chunks && stint->phase != TW_STINT_SETTLED; i++) {
		if (stint->phase == TW_STINT_LOOKING_BACK)
			look_back(stint);
		else if (stint->phase == TW_STINT_LOOKING_AHEAD)
			look_ahead(stint);
		else
			look_earlier(stint);
	}
	return stint->phase == TW_STINT_SETTLED;
}
