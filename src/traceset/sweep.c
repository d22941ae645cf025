#include "traceset/sweep.h"

void tw_trail_clear(TwTrail *trail)
{
	tw_lane_clear(&trail->lane);
}

/* At the stream's end it keeps the last chunk, from which it is cheapest to go on. */
static bool enter_next_chunk(TwTrail *trail, TwSieve *sieve)
{
	TwStream *stream = trail->lane.stream;
	const TwStreamPosition wanted = sieve ? tw_sieve_skip(sieve, stream, trail->next) : trail->next;
	if (wanted != trail->next)
		tw_trail_clear(trail);
	trail->next = wanted;
	if (wanted == TW_POSITION_END)
		return false;
	TwLane ahead = tw_lane_outside(stream, TW_BACKWARD);
	if (trail->lane.chunk) {
		ahead.chunk = tw_chunk_ref(trail->lane.chunk);
		ahead.index = ahead.chunk->count - 1;
	}
	if (ahead.chunk || wanted == 0)
		tw_lane_cross(&ahead, TW_FORWARD);
	else
		tw_lane_seek_position(&ahead, wanted);
	if (!ahead.chunk)
		return false;
	tw_trail_clear(trail);
	trail->lane = ahead;
	return true;
}

static bool find_record(TwTrail *trail, TwSieve *sieve)
{
	if (trail->lane.chunk && trail->lane.index < trail->lane.chunk->count)
		return true;
	const uint32_t growths = trail->lane.stream->growths;
	if (trail->is_dry && trail->growths == growths) {
		/* Thousands of idle streams must not hold a chunk each. */
		tw_trail_clear(trail);
		return false;
	}
	const bool is_at_end = trail->growths == growths && trail->lane.chunk && trail->lane.chunk->is_open_ended;
	trail->growths = growths;
	trail->is_dry = is_at_end || !enter_next_chunk(trail, sieve);
	return !trail->is_dry;
}

bool tw_trail_read(TwTrail *trail, TwSieve *sieve, TwTime last_key, TwChunkSlice *slice)
{
	if (!find_record(trail, sieve)) {
		if (last_key == TW_TIME_MAX)
			tw_trail_clear(trail);
		return false;
	}
	TwChunk *chunk = trail->lane.chunk;
	*slice = (TwChunkSlice){ .chunk = chunk, .first = trail->lane.index, .end = chunk->count };
	while (slice->end > slice->first && chunk->records[slice->end - 1].key > last_key)
		slice->end--;
	if (slice->end == slice->first)
		return false;
	trail->lane.index = slice->end;
	trail->next = tw_chunk_position(chunk, slice->end - 1) + 1;
	return true;
}

void tw_sweep_init(TwSweep *sweep, const TwTraceset *traceset, const GPtrArray *streams)
{
	*sweep = (TwSweep){ traceset, g_array_new(FALSE, FALSE, sizeof(TwTrail)), streams->len, TW_TIME_MIN };
	g_array_set_clear_func(sweep->trails, (GDestroyNotify)tw_trail_clear);
	for (guint i = 0; i < streams->len; i++) {
		const TwTrail trail = tw_trail_from(streams->pdata[i], 0);
		g_array_append_val(sweep->trails, trail);
	}
}

void tw_sweep_clear(TwSweep *sweep)
{
	g_clear_pointer(&sweep->trails, g_array_unref);
}

void tw_sweep_begin_round(TwSweep *sweep, TwTime until)
{
	sweep->current = 0;
	sweep->until = until;
}

bool tw_sweep_read(TwSweep *sweep, TwSieve *sieve, TwChunkSlice *slice)
{
	for (; tw_sweep_is_in_round(sweep); sweep->current++) {
		TwTrail *trail = &g_array_index(sweep->trails, TwTrail, sweep->current);
		const TwClockMap *clock = tw_traceset_clock(sweep->traceset, trail->lane.stream->trace);
		const TwTime last_key = tw_clock_range_to_own(clock, (TwRange){ TW_TIME_MIN, sweep->until }).end;
		if (tw_trail_read(trail, sieve, last_key, slice)) {
			slice->clock = clock;
			return true;
		}
	}
	return false;
}

double tw_sweep_progress(const TwSweep *sweep)
{
	uint64_t read = 0;
	uint64_t total = 0;
	for (guint i = 0; i < sweep->trails->len; i++) {
		const TwTrail *trail = &g_array_index(sweep->trails, TwTrail, i);
		const uint64_t size = trail->lane.stream->size;
		read += i < sweep->current ? size : MIN(tw_bytes_between(0, trail->next), size);
		total += size;
	}
	return (double)read / ((double)total + 1);
}
