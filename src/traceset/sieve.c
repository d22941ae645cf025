/* Using the index to jump over the blocks that have no wanted type. */
#include "traceset/index_private.h"

/* The wanted types of one stream. */
typedef struct {
	uint64_t *words;   /* A bit for each, by rank. */
	guint known_types; /* How many of the stream's met types that allows for. */
} Mask;

struct TwSieve {
	const TwIndex *index;
	bool *wanted;
	bool wants_notices;
	Mask *masks; /* By stream. */
};

TwSieve *tw_sieve_new(const TwIndex *index, const bool *wanted, bool wants_notices)
{
	TwSieve *sieve = g_new0(TwSieve, 1);
	sieve->index = index;
	sieve->wanted = g_memdup2(wanted, index->traceset->event_types->len * sizeof *wanted);
	sieve->wants_notices = wants_notices;
	sieve->masks = g_new0(Mask, index->traceset->streams->len);
	return sieve;
}

void tw_sieve_free(TwSieve *sieve)
{
	if (!sieve)
		return;
	for (guint i = 0; i < sieve->index->traceset->streams->len; i++)
		g_free(sieve->masks[i].words);
	g_free(sieve->masks);
	g_free(sieve->wanted);
	g_free(sieve);
}

static void catch_up(TwSieve *sieve, const StreamIndex *stream)
{
	Mask *mask = &sieve->masks[stream->stream->index];
	for (; mask->known_types < stream->met_types->len; mask->known_types++) {
		const guint rank = mask->known_types;
		if (rank % 64 == 0) {
			mask->words = g_renew(uint64_t, mask->words, rank / 64 + 1);
			mask->words[rank / 64] = 0;
		}
		if (sieve->wanted[g_array_index(stream->met_types, MetType, rank).type])
			mask->words[rank / 64] |= UINT64_C(1) << rank % 64;
	}
}

static bool is_wanted(const TwSieve *sieve, const StreamIndex *stream, const Block *block)
{
	const Mask *mask = &sieve->masks[stream->stream->index];
	uint64_t shared = 0;
	for (uint32_t i = 0; i < block->word_count && i * 64 < mask->known_types; i++)
		shared |= tw_block_words(stream, block)[i] & mask->words[i];
	return shared != 0 || (sieve->wants_notices && block->has_notices);
}

static guint count_blocks_before(const GArray *blocks, TwStreamPosition position)
{
	guint low = 0;
	guint high = blocks->len;
	while (low < high) {
		const guint middle = low + (high - low) / 2;
		if (g_array_index(blocks, Block, middle).start < position)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* Nothing is wanted from `position` up to the result. */
static TwStreamPosition skip_forward(const TwSieve *sieve, const StreamIndex *stream,
                                     TwStreamPosition position)
{
	const guint started = count_blocks_before(stream->blocks, position + 1);
	for (guint i = MAX(started, 1) - 1; i < stream->blocks->len; i++) {
		const Block *block = &g_array_index(stream->blocks, Block, i);
		if (is_wanted(sieve, stream, block))
			return MAX(block->start, position);
	}
	return MAX(stream->end, position);
}

/* Nothing is wanted from the result up to `position`. */
static TwStreamPosition skip_backward(const TwSieve *sieve, const StreamIndex *stream,
                                      TwStreamPosition position)
{
	if (position > stream->end)
		return position;
	for (guint i = count_blocks_before(stream->blocks, position); i > 0; i--) {
		const Block *block = &g_array_index(stream->blocks, Block, i - 1);
		if (is_wanted(sieve, stream, block))
			return position;
		position = block->start;
	}
	return 0;
}

static TwStreamPosition skip(TwSieve *sieve, const TwStream *source, TwStreamPosition position,
                             TwDirection direction)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(sieve->index->lock);
	const StreamIndex *stream = sieve->index->streams[source->index];
	catch_up(sieve, stream);
	return direction == TW_FORWARD ? skip_forward(sieve, stream, position)
	                               : skip_backward(sieve, stream, position);
}

TwStreamPosition tw_sieve_skip(TwSieve *sieve, const TwStream *stream, TwStreamPosition position)
{
	const TwStreamPosition to = skip(sieve, stream, position, TW_FORWARD);
	/* Seeking reads a chunk or two as well. */
	return to - position > 2 * stream->chunk_bytes * 8 * TW_POSITIONS_PER_BIT ? to : position;
}

static void cross_forward(TwSieve *sieve, TwLane *lane)
{
	const TwStreamPosition from =
		lane->chunk ? tw_chunk_position(lane->chunk, lane->chunk->count - 1) + 1 : 0;
	const TwStreamPosition to = tw_sieve_skip(sieve, lane->stream, from);
	if (to == TW_POSITION_END)
		tw_lane_seek(lane, TW_TIME_MAX);
	else if (to != from)
		tw_lane_seek_position(lane, to);
	else
		tw_lane_cross(lane, TW_FORWARD);
}

void tw_sieve_cross(TwSieve *sieve, TwLane *lane, TwDirection direction)
{
	if (!sieve || (!lane->chunk && lane->side == direction)) {
		tw_lane_cross(lane, direction);
	} else if (direction == TW_FORWARD) {
		cross_forward(sieve, lane);
	} else {
		TwStreamPosition from = lane->chunk ? tw_chunk_position(lane->chunk, 0) : TW_POSITION_END;
		if (lane->is_waiting)
			from = lane->has_last ? lane->last.position + 1 : 0;
		tw_lane_seek_before(lane, skip(sieve, lane->stream, from, TW_BACKWARD));
	}
}
