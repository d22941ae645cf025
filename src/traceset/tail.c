#include "traceset/tail.h"

void tw_tail_clear(TwTail *tail)
{
	tw_lane_clear(&tail->lane);
}

/* At the stream's end it keeps the last chunk, from which it is cheapest to go on. */
static bool enter_next_chunk(TwTail *tail, TwSieve *sieve)
{
	TwStream *stream = tail->lane.stream;
	const TwStreamPosition wanted = sieve ? tw_sieve_skip(sieve, stream, tail->next) : tail->next;
	if (wanted != tail->next)
		tw_tail_clear(tail);
	tail->next = wanted;
	if (wanted == TW_POSITION_END)
		return false;
	TwLane ahead = tw_lane_outside(stream, TW_BACKWARD);
	if (tail->lane.chunk) {
		ahead.chunk = tw_chunk_ref(tail->lane.chunk);
		ahead.index = ahead.chunk->count - 1;
	}
	if (ahead.chunk || wanted == 0)
		tw_lane_cross(&ahead, TW_FORWARD);
	else
		tw_lane_seek_position(&ahead, wanted);
	if (!ahead.chunk)
		return false;
	tw_tail_clear(tail);
	tail->lane = ahead;
	return true;
}

static bool find_record(TwTail *tail, TwSieve *sieve)
{
	if (tail->lane.chunk && tail->lane.index < tail->lane.chunk->count)
		return true;
	const uint32_t growths = tail->lane.stream->growths;
	if (tail->is_dry && tail->growths == growths) {
		/* Thousands of idle streams must not hold a chunk each. */
		tw_tail_clear(tail);
		return false;
	}
	tail->growths = growths;
	tail->is_dry = !enter_next_chunk(tail, sieve);
	return !tail->is_dry;
}

bool tw_tail_read(TwTail *tail, TwSieve *sieve, TwTime last_key, TwSlice *slice)
{
	if (!find_record(tail, sieve)) {
		if (last_key == TW_TIME_MAX)
			tw_tail_clear(tail);
		return false;
	}
	TwChunk *chunk = tail->lane.chunk;
	*slice = (TwSlice){ .chunk = chunk, .first = tail->lane.index, .end = chunk->count };
	while (slice->end > slice->first && chunk->records[slice->end - 1].key > last_key)
		slice->end--;
	if (slice->end == slice->first)
		return false;
	tail->lane.index = slice->end;
	tail->next = tw_chunk_position(chunk, slice->end - 1) + 1;
	return true;
}

void tw_sweep_init(TwSweep *sweep, const TwTraceset *traceset, const GPtrArray *streams)
{
	*sweep = (TwSweep){ traceset, g_array_new(FALSE, FALSE, sizeof(TwTail)), streams->len, TW_TIME_MIN };
	g_array_set_clear_func(sweep->tails, (GDestroyNotify)tw_tail_clear);
	for (guint i = 0; i < streams->len; i++) {
		const TwTail tail = tw_tail_from(streams->pdata[i], 0);
		g_array_append_val(sweep->tails, tail);
	}
}

void tw_sweep_clear(TwSweep *sweep)
{
	g_clear_pointer(&sweep->tails, g_array_unref);
}

void tw_sweep_begin_round(TwSweep *sweep, TwTime until)
{
	sweep->current = 0;
	sweep->until = until;
}

bool tw_sweep_read(TwSweep *sweep, TwSieve *sieve, TwSlice *slice)
{
	for (; tw_sweep_is_in_round(sweep); sweep->current++) {
		TwTail *tail = &g_array_index(sweep->tails, TwTail, sweep->current);
		const TwClockMap *clock = tw_traceset_clock(sweep->traceset, tail->lane.stream->trace);
		const TwTime last_key = tw_clock_range_to_own(clock, (TwRange){ TW_TIME_MIN, sweep->until }).end;
		if (tw_tail_read(tail, sieve, last_key, slice)) {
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
	for (guint i = 0; i < sweep->tails->len; i++) {
		const TwTail *tail = &g_array_index(sweep->tails, TwTail, i);
		const uint64_t size = tail->lane.stream->size;
		read += i < sweep->current ? size : MIN(tw_bytes_between(0, tail->next), size);
		total += size;
	}
	return (double)read / ((double)total + 1);
}
