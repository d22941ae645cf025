/* Cutting a traceset into pieces that threads can read on their own. */
#pragma once

#include "traceset/traceset.h"

/* The records of a stream whose positions are from `begin` up to, but not including, `end`. */
typedef struct {
	TwStream *stream;
	TwStreamPosition begin; /* 0 from the stream's start. */
	TwStreamPosition end;   /* TW_POSITION_END to its end. */
	/* Where a seek finds the range's end. Before it, a key beyond the range is of a packet out of place. */
	TwStreamPosition horizon;
	uint64_t bytes; /* Roughly. */
	guint rank;     /* Its index among the stretches of a crew, which sets it. */
} TwStretch;

/*
 * TwStretch, in order of stream and position, that hold at least every record whose sort time is in `range`.
 * They shrink towards the end, so that `jobs` threads that take them in order finish together. Streams stay
 * whole if `jobs` is 1, or if they are not yet prepared. Over all time, each stream has a stretch at least.
 */
GArray *tw_stretches_new(const TwTraceset *traceset, TwRange range, unsigned jobs);

/* `range` on the clock of the stream's keys. */
TwRange tw_stream_keys_in(const TwTraceset *traceset, const TwStream *stream, TwRange range);

static inline uint64_t tw_bytes_between(TwStreamPosition begin, TwStreamPosition end)
{
	return end > begin ? (end - begin) / TW_POSITIONS_PER_BIT / 8 : 0;
}
