/* Reading each record of streams that may grow just once, with no merge. */
#pragma once

#include "traceset/crew.h"

/* How far one stream has been read. */
typedef struct {
	TwLane lane;           /* In the chunk that was read last, if that is still held. */
	TwStreamPosition next; /* All before this has been given. */
	bool is_dry;           /* Nothing was left when the stream had grown `growths` times. */
	uint32_t growths;
} TwTrail;

static inline TwTrail tw_trail_from(TwStream *stream, TwStreamPosition position)
{
	return (TwTrail){ .lane = tw_lane_outside(stream, TW_BACKWARD), .next = position };
}

void tw_trail_clear(TwTrail *trail);
/*
 * Gives the next records whose keys are at most `last_key`, without a clock; they last until the next call.
 * False if there are none for now. `sieve` may be NULL.
 */
bool tw_trail_read(TwTrail *trail, TwSieve *sieve, TwTime last_key, TwChunkSlice *slice);

/* Goes through some streams in rounds, each of which reads what has come since the one before. */
typedef struct {
	const TwTraceset *traceset;
	GArray *trails;
	guint current; /* The round is over when this is past the last. */
	TwTime until;  /* The round's last time. */
} TwSweep;

/* `streams` are read from their starts, unless their trails are changed. No round is under way. */
void tw_sweep_init(TwSweep *sweep, const TwTraceset *traceset, const GPtrArray *streams);
void tw_sweep_clear(TwSweep *sweep);
void tw_sweep_begin_round(TwSweep *sweep, TwTime until);
/* As tw_trail_read(), with a clock. False once the round is over. */
bool tw_sweep_read(TwSweep *sweep, TwSieve *sieve, TwChunkSlice *slice);
/* The share of the streams' bytes that has been read, roughly. */
double tw_sweep_progress(const TwSweep *sweep);

static inline bool tw_sweep_is_in_round(const TwSweep *sweep)
{
	return sweep->current < sweep->trails->len;
}
