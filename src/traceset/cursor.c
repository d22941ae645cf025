/*
 * The merge. Each stream has a lane, which stands on the record that it would yield next in the direction of
 * travel. A tournament among the lanes picks the record that comes first.
 */
#include "tracewalk/cursor.h"

#include "traceset/batch.h"
#include "traceset/cursor_private.h"

#define RECORDS_AHEAD 8

static inline TwTime sort_time(const Entrant *entrant, const TwRecord *record)
{
	return tw_clock_from_own(entrant->clock, record->key);
}

/* A time as a number that rises in the direction of travel. */
static inline uint64_t ordinal(TwTime time, TwDirection direction)
{
	return (uint64_t)(direction == TW_FORWARD ? time : ~time) ^ UINT64_C(1) << 63;
}

static inline Rank rank_of(Scale scale, TwTime time, uint32_t index, TwDirection direction)
{
	/* A lane that has just won and then steps back in time wins again, however far it steps. */
	const uint64_t distance = MAX(ordinal(time, direction), scale.base) - scale.base;
	return MIN(distance, scale.farthest) << scale.lane_bits |
	       (direction == TW_FORWARD ? index : scale.lane_mask - index);
}

static inline uint32_t lane_of(Scale scale, Rank rank, TwDirection direction)
{
	return (uint32_t)(direction == TW_FORWARD ? rank : ~rank) & scale.lane_mask;
}

static inline void look_ahead(Scale scale, Entrant *entrant, uint32_t index, TwDirection direction)
{
	const uint32_t next = entrant->lane.index + (uint32_t)direction;
	entrant->upcoming = G_LIKELY(next < entrant->record_count)
	                        ? rank_of(scale, sort_time(entrant, &entrant->records[next]), index, direction)
	                        : NO_RANK;
}

/* The rank of a lane that has moved by other means than advance(). */
static Rank enter_lane(TwCursor *cursor, uint32_t index)
{
	Entrant *entrant = &cursor->entrants[index];
	const TwRecord *record = tw_lane_record(&entrant->lane);
	entrant->records = record ? entrant->lane.chunk->records : NULL;
	entrant->record_count = record ? entrant->lane.chunk->count : 0;
	look_ahead(cursor->scale, entrant, index, cursor->direction);
	return record ? rank_of(cursor->scale, sort_time(entrant, record), index, cursor->direction) : NO_RANK;
}

/* Steps a lane within its chunk, and returns its rank. */
static inline Rank advance(Scale scale, Entrant *entrant, uint32_t index, TwDirection direction)
{
	const Rank rank = entrant->upcoming;
	entrant->lane.index += (uint32_t)direction;
	look_ahead(scale, entrant, index, direction);
	return rank;
}

/* Plays all the matches under `node`, and returns their winner. */
static Rank play(TwCursor *cursor, uint32_t node)
{
	if (node > cursor->scale.lane_mask) {
		const uint32_t index = node & cursor->scale.lane_mask;
		return index < cursor->count ? enter_lane(cursor, index) : NO_RANK;
	}
	const Rank left = play(cursor, 2 * node);
	const Rank right = play(cursor, 2 * node + 1);
	cursor->losers[node] = MAX(left, right);
	return MIN(left, right);
}

/* Plays again the matches of the lane that won last, which now has `rank`. Returns the winner. */
static inline Rank replay(Scale scale, Rank *losers, uint32_t index, Rank rank)
{
	for (size_t node = ((size_t)scale.lane_mask + 1 + index) / 2; node > 0; node /= 2) {
		const Rank rival = losers[node];
		losers[node] = MAX(rank, rival);
		rank = MIN(rank, rival);
	}
	return rank;
}

void tw_cursor_start_over(TwCursor *cursor, TwDirection direction)
{
	cursor->direction = direction;
	cursor->is_on_event = false;
	cursor->scale.base = UINT64_MAX;
	for (uint32_t i = 0; i < cursor->count; i++) {
		const Entrant *entrant = &cursor->entrants[i];
		const TwRecord *record = tw_lane_record(&entrant->lane);
		if (record)
			cursor->scale.base = MIN(cursor->scale.base, ordinal(sort_time(entrant, record), direction));
	}
	const bool is_bounded = direction == TW_FORWARD && cursor->horizon != TW_TIME_MAX;
	cursor->scale.limit = is_bounded ? rank_of(cursor->scale, cursor->horizon + 1, 0, direction)
	                                 : cursor->scale.farthest << cursor->scale.lane_bits;
	cursor->winner = play(cursor, 1);
}

/* Every lane is just ahead of the cursor, or on it, so one step puts each just behind. */
static void turn(TwCursor *cursor, TwDirection direction)
{
	for (uint32_t i = 0; i < cursor->count; i++)
		tw_lane_step(&cursor->entrants[i].lane, direction);
	cursor->sought = TW_TIME_MIN;
	tw_cursor_start_over(cursor, direction);
}

static bool is_before_horizon(const TwCursor *cursor)
{
	if (cursor->winner == NO_RANK)
		return false;
	/* Off the scale, the winner may be any lane; starting over will tell. */
	const Entrant *entrant = &cursor->entrants[lane_of(cursor->scale, cursor->winner, cursor->direction)];
	return cursor->winner >> cursor->scale.lane_bits >= cursor->scale.farthest ||
	       sort_time(entrant, tw_lane_record(&entrant->lane)) <= cursor->horizon;
}

/* The winner is off the scale or beyond the horizon, or there is none. */
G_NO_INLINE static TwStep pass_limit(TwCursor *cursor)
{
	const bool may_wait = cursor->direction == TW_FORWARD && cursor->traceset->follower;
	cursor->is_on_event = false;
	if (is_before_horizon(cursor))
		tw_cursor_start_over(cursor, cursor->direction);
	if (cursor->winner >= cursor->scale.limit && may_wait && tw_cursor_catch_up(cursor))
		tw_cursor_start_over(cursor, TW_FORWARD);
	if (cursor->winner < cursor->scale.limit)
		return TW_STEP_OK;
	return may_wait && cursor->horizon != TW_TIME_MAX ? TW_STEP_TRY_AGAIN : TW_STEP_END;
}

static Rank cross(TwCursor *cursor, uint32_t index)
{
	tw_lane_cross(&cursor->entrants[index].lane, cursor->direction);
	return enter_lane(cursor, index);
}

static inline TwEvent event_of(const Entrant *entrant)
{
	return (TwEvent){ entrant->lane.chunk, &entrant->records[entrant->lane.index], entrant->clock };
}

G_ALWAYS_INLINE static inline TwStep step(TwCursor *cursor, TwDirection direction)
{
	if (G_UNLIKELY(cursor->direction != direction)) {
		turn(cursor, direction);
	} else if (G_LIKELY(cursor->is_on_event)) {
		const uint32_t index = lane_of(cursor->scale, cursor->winner, direction);
		Entrant *entrant = &cursor->entrants[index];
		const Rank rank = G_LIKELY(entrant->upcoming != NO_RANK)
		                      ? advance(cursor->scale, entrant, index, direction)
		                      : cross(cursor, index);
		cursor->winner = replay(cursor->scale, cursor->losers, index, rank);
	}
	if (G_UNLIKELY(cursor->winner >= cursor->scale.limit)) {
		const TwStep result = pass_limit(cursor);
		if (result != TW_STEP_OK)
			return result;
	}
	cursor->is_on_event = true;
	cursor->event = event_of(&cursor->entrants[lane_of(cursor->scale, cursor->winner, direction)]);
	return TW_STEP_OK;
}

TwStep tw_cursor_next(TwCursor *cursor)
{
	return step(cursor, TW_FORWARD);
}

static bool step_until(TwCursor *cursor, TwTime bound)
{
	while (tw_cursor_next(cursor) == TW_STEP_OK) {
		if (tw_clock_from_own(cursor->event.clock, cursor->event.record->key) <= bound)
			return true;
		cursor->is_on_event = false;
		/* A lane that had run out may have gained earlier events. */
		if (!cursor->traceset->follower || !tw_cursor_catch_up(cursor))
			return false;
		tw_cursor_start_over(cursor, TW_FORWARD);
	}
	return false;
}

/* The merge has no branches to mispredict, and runs fastest when its caller's are not mixed in. */
bool tw_cursor_next_batch_until(TwCursor *cursor, TwTime bound, size_t most, TwBatch *batch)
{
	batch->count = 0;
	if (!step_until(cursor, bound))
		return false;
	const Scale scale = cursor->scale;
	const Rank limit =
		bound == TW_TIME_MAX ? scale.limit : MIN(scale.limit, rank_of(scale, bound + 1, 0, TW_FORWARD));
	Entrant *entrants = cursor->entrants;
	Rank *losers = cursor->losers;
	Rank winner = cursor->winner;
	size_t count = 0;
	for (;;) {
		const uint32_t index = lane_of(scale, winner, TW_FORWARD);
		Entrant *entrant = &entrants[index];
		const TwEvent event = event_of(entrant);
		__builtin_prefetch(event.record + RECORDS_AHEAD);
		batch->times[count] = sort_time(entrant, event.record);
		batch->events[count] = event;
		/* To leave a chunk would free it. While this lane stays within the limit, so does the winner. */
		if (++count == most || entrant->upcoming >= limit)
			break;
		winner = replay(scale, losers, index, advance(scale, entrant, index, TW_FORWARD));
	}
	batch->count = count;
	cursor->winner = winner;
	cursor->event = batch->events[count - 1];
	return true;
}

TwStep tw_cursor_previous(TwCursor *cursor)
{
	return step(cursor, TW_BACKWARD);
}

const TwEvent *tw_cursor_event(const TwCursor *cursor)
{
	return cursor->is_on_event ? &cursor->event : NULL;
}

void tw_cursor_lay_lanes(TwCursor *cursor)
{
	const TwTraceset *traceset = cursor->traceset;
	cursor->horizon = traceset->horizon;
	cursor->count = 0;
	cursor->entrants = g_new(Entrant, traceset->streams->len);
	for (guint i = 0; i < traceset->streams->len; i++) {
		TwStream *stream = tw_traceset_stream(traceset, i);
		if (!cursor->is_partial ||
		    tw_member_holds(cursor->member, tw_traceset_member(traceset, stream->trace)))
			cursor->entrants[cursor->count++] =
				(Entrant){ .lane = tw_lane_outside(stream, TW_BACKWARD),
				           .clock = tw_traceset_clock(traceset, stream->trace) };
	}
	/* With a power of two of lanes, each has as many matches to play, so that loop is never mispredicted. */
	const unsigned lane_bits = cursor->count > 1 ? g_bit_storage(cursor->count - 1) : 0;
	cursor->scale = (Scale){ .farthest = (NO_RANK >> lane_bits) - 1,
		                     .lane_bits = lane_bits,
		                     .lane_mask = (UINT32_C(1) << lane_bits) - 1 };
	cursor->losers = g_new0(Rank, (size_t)1 << lane_bits);
	/* As if it had walked off the start: nothing is read until it moves. */
	tw_cursor_start_over(cursor, TW_BACKWARD);
}

TwCursor *tw_cursor_new(const TwTraceset *traceset)
{
	g_return_val_if_fail(traceset, NULL);
	return tw_cursor_new_for_member(traceset, traceset->root);
}

TwCursor *tw_cursor_new_for_member(const TwTraceset *traceset, const TwMember *member)
{
	g_return_val_if_fail(traceset && tw_traceset_has_member(traceset, member), NULL);
	TwCursor *cursor = g_new0(TwCursor, 1);
	cursor->is_partial = member != traceset->root;
	cursor->member = cursor->is_partial ? member : NULL;
	cursor->traceset = traceset;
	cursor->sought = TW_TIME_MIN;
	tw_cursor_lay_lanes(cursor);
	tw_cursor_enrol(cursor);
	return cursor;
}

TwCursor *tw_cursor_copy(const TwCursor *cursor)
{
	TwCursor *copy = g_memdup2(cursor, sizeof *cursor);
	copy->entrants = g_memdup2(cursor->entrants, cursor->count * sizeof *cursor->entrants);
	copy->losers = g_memdup2(cursor->losers, sizeof *cursor->losers << cursor->scale.lane_bits);
	for (uint32_t i = 0; i < cursor->count; i++)
		if (cursor->entrants[i].lane.chunk)
			tw_chunk_ref(cursor->entrants[i].lane.chunk);
	tw_cursor_enrol(copy);
	return copy;
}

void tw_cursor_clear_lanes(TwCursor *cursor)
{
	for (uint32_t i = 0; i < cursor->count; i++)
		tw_lane_clear(&cursor->entrants[i].lane);
	g_free(cursor->entrants);
	g_free(cursor->losers);
}

void tw_cursor_free(TwCursor *cursor)
{
	if (!cursor)
		return;
	tw_cursor_withdraw(cursor);
	tw_cursor_clear_lanes(cursor);
	g_free(cursor);
}
