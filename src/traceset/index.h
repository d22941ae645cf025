/*
 * What one pass over all events learns: exact counts, density over time, and where each type and notice is.
 * It holds each trace's own times, so it survives a change of offsets. It can be read, from any thread, while
 * it is being built.
 */
#pragma once

#include "traceset/lane.h"
#include "tracewalk/cursor.h"

typedef struct TwIndex TwIndex;

typedef struct {
	uint64_t events;
	uint64_t lost_events;
	uint64_t lost_packets;
	uint64_t damaged_places;
} TwTotals;

void tw_totals_add(TwTotals *sum, TwTotals part);
/* False if it is of neither loss nor damage. */
bool tw_totals_add_notice(TwTotals *totals, const TwNotice *notice);

/* One slice of time. */
typedef struct {
	double events; /* Interpolated where a slice is finer than the index. */
	bool has_loss;
	bool has_damage;
} TwDensity;

/* Empty until its job runs. Free it before the traceset. */
TwIndex *tw_index_new(const TwTraceset *traceset);
void tw_index_free(TwIndex *index);

/* One job at a time. A new one carries on where a freed one stopped. It follows a live traceset. */
TwJob *tw_index_build(TwIndex *index);
bool tw_index_is_complete(const TwIndex *index);

/*
 * What a complete index knows of `streams`, in a form that suits any traceset. Blocks are joined until it
 * fits in `most_bytes`. NULL if it never does.
 */
GByteArray *tw_index_encode(const TwIndex *index, const GPtrArray *streams, uint64_t most_bytes);
/* Takes that in for the same streams, before any job has run. False, and no change, if it makes no sense. */
bool tw_index_decode(TwIndex *index, const GPtrArray *streams, TwByteReader reader);

/* So far. */
TwTotals tw_index_totals(const TwIndex *index);
/* So far. */
uint64_t tw_index_type_count(const TwIndex *index, const TwEventType *type);
/*
 * Cuts `range` into `count` equal slices and fills them in from what is known so far. `is_left_out` is by
 * trace, and may be NULL.
 */
void tw_index_density(const TwIndex *index, const bool *is_left_out, TwRange range, TwDensity *slices,
                      size_t count);
/* The same for all traces, and much quicker for leaving `events` at 0. */
void tw_index_faults(const TwIndex *index, TwRange range, TwDensity *slices, size_t count);

/* Passes over what the index knows to hold nothing that is wanted. For one thread. */
typedef struct TwSieve TwSieve;

/* `wanted` is by event type, and is copied. */
TwSieve *tw_sieve_new(const TwIndex *index, const bool *wanted, bool wants_notices);
void tw_sieve_free(TwSieve *sieve);
/* Where to read on from `position`: beyond it only if what is passed over is worth a seek. */
TwStreamPosition tw_sieve_skip(TwSieve *sieve, const TwStream *stream, TwStreamPosition position);
/* As tw_lane_cross(), but it may go further. With no sieve, it does not. */
void tw_sieve_cross(TwSieve *sieve, TwLane *lane, TwDirection direction);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwIndex, tw_index_free)
