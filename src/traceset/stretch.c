#include "traceset/stretch.h"

enum {
	/* Finding where a stretch begins reads a packet or so. */
	FEWEST_CHUNKS = 16,
	/* A stream that is less than one such part of a thread's work is not worth dividing. */
	PARTS_OF_A_SHARE = 16,
};

/* A stream's one stretch, before it is cut. */
typedef struct {
	TwStretch stretch;
	bool is_divisible;
	TwStreamPosition first; /* If so, that of its first record. */
} Whole;

TwRange tw_stream_keys_in(const TwTraceset *traceset, const TwStream *stream, TwRange range)
{
	return tw_clock_range_to_own(tw_traceset_clock(traceset, stream->trace), range);
}

static uint64_t fewest_bytes(const TwStream *stream)
{
	return FEWEST_CHUNKS * stream->chunk_bytes;
}

static bool can_be_divided(TwStream *stream)
{
	return stream->size >= 2 * fewest_bytes(stream) && tw_stream_is_prepared(stream);
}

/* Finds where the keys lie in the stream, so that the cuts fall among them. */
static void measure(Whole *whole, TwRange keys, bool divides)
{
	TwStream *stream = whole->stretch.stream;
	g_autoptr(TwChunk) first =
		keys.begin == TW_TIME_MIN ? tw_stream_after(stream, NULL) : tw_stream_near(stream, keys.begin);
	g_autoptr(TwChunk) last = keys.end == TW_TIME_MAX ? tw_stream_before(stream, TW_POSITION_END)
	                                                  : tw_stream_near(stream, keys.end);
	if (!first || !last)
		return;
	whole->is_divisible = divides;
	whole->first = tw_chunk_position(first, 0);
	whole->stretch.horizon = tw_chunk_position(last, last->count - 1);
	whole->stretch.bytes = tw_bytes_between(whole->first, whole->stretch.horizon);
}

/* `left` is the bytes of this stream and of those after it. */
static void cut(GArray *stretches, const Whole *whole, uint64_t left, unsigned jobs)
{
	TwStretch rest = whole->stretch;
	const uint64_t fewest = fewest_bytes(rest.stream);
	for (TwStreamPosition position = whole->first; whole->is_divisible;) {
		const uint64_t bytes = MAX(left / jobs / 2, fewest);
		if (rest.bytes < bytes + fewest)
			break;
		position += bytes * 8 * TW_POSITIONS_PER_BIT;
		TwStretch piece = rest;
		piece.end = position;
		piece.bytes = bytes;
		g_array_append_val(stretches, piece);
		rest.begin = position;
		rest.bytes -= bytes;
		left -= bytes;
	}
	g_array_append_val(stretches, rest);
}

GArray *tw_stretches_new(const TwTraceset *traceset, TwRange range, unsigned jobs)
{
	const guint count = traceset->streams->len;
	uint64_t size = 0;
	for (guint i = 0; i < count; i++)
		size += tw_traceset_stream(traceset, i)->size;

	g_autofree Whole *wholes = g_new0(Whole, count);
	uint64_t left = 0;
	for (guint i = 0; i < count; i++) {
		TwStream *stream = tw_traceset_stream(traceset, i);
		wholes[i].stretch = (TwStretch){ .stream = stream, .end = TW_POSITION_END, .bytes = stream->size };
		const bool divides = jobs > 1 && stream->size >= size / jobs / PARTS_OF_A_SHARE;
		/* Left whole, it must still be read as far as its stretches would have been. */
		if ((divides || range.end != TW_TIME_MAX) && can_be_divided(stream))
			measure(&wholes[i], tw_stream_keys_in(traceset, stream, range), divides);
		left += wholes[i].stretch.bytes;
	}

	GArray *stretches = g_array_new(FALSE, FALSE, sizeof(TwStretch));
	for (guint i = 0; i < count; i++) {
		cut(stretches, &wholes[i], left, jobs);
		left -= wholes[i].stretch.bytes;
	}
	return stretches;
}
