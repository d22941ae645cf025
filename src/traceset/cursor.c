/*
 * The merge. Each stream has a lane, which stands on the record that it would yield next in the direction of
 * travel. A tournament among the lanes picks the record that comes first.
 */
#include "tracewalk/cursor.h"

#include "traceset/batch.h"
#include "traceset/lane.h"
#include "traceset/traceset.h"

/* A lane's time above its number, so that one comparison without a branch orders two lanes. Lowest wins. */
typedef unsigned __int128 Rank;
#define NO_RANK (~(Rank)0)
#define RECORDS_AHEAD 8

typedef struct {
	TwLane lane;
	TwDuration offset;
} Entrant;

struct TwCursor {
	uint32_t count;
	Entrant *entrants;
	/* A tree of losers: node 1 is the final, node n has the matches 2n and 2n + 1, and lane i is count + i.
	 */
	Rank *losers;
	Rank winner;
	TwDirection direction;
	bool is_on_event;
	TwEvent event;
};

static inline Rank rank_of(const TwCursor *cursor, uint32_t index, TwDirection direction)
{
	const Entrant *entrant = &cursor->entrants[index];
	const TwRecord *record = tw_lane_record(&entrant->lane);
	if (G_UNLIKELY(!record))
		return NO_RANK;
	const TwTime time =
		G_LIKELY(entrant->offset == 0) ? record->key : tw_time_add(record->key, entrant->offset);
	const Rank rank = (Rank)((uint64_t)time ^ UINT64_C(1) << 63) << 64 | index;
	return direction == TW_FORWARD ? rank : ~rank;
}

static inline uint32_t winning_lane(const TwCursor *cursor, TwDirection direction)
{
	return (uint32_t)(direction == TW_FORWARD ? cursor->winner : ~cursor->winner);
}

/* Plays all the matches under `node`, and returns their winner. */
static Rank play(TwCursor *cursor, uint32_t node)
{
	if (node >= cursor->count)
		return cursor->count ? rank_of(cursor, node - cursor->count, cursor->direction) : NO_RANK;
	const Rank left = play(cursor, 2 * node);
	const Rank right = play(cursor, 2 * node + 1);
	cursor->losers[node] = MAX(left, right);
	return MIN(left, right);
}

/* Plays again the matches of the lane that won last. */
static inline void replay(TwCursor *cursor, uint32_t index, TwDirection direction)
{
	Rank winner = rank_of(cursor, index, direction);
	for (uint32_t node = (cursor->count + index) / 2; node > 0; node /= 2) {
		const Rank rival = cursor->losers[node];
		const Rank swap = (winner ^ rival) & (Rank)(__int128)-(int64_t)(rival < winner);
		cursor->losers[node] = rival ^ swap;
		winner ^= swap;
	}
	cursor->winner = winner;
}

static void start_over(TwCursor *cursor, TwDirection direction)
{
	cursor->direction = direction;
	cursor->is_on_event = false;
	cursor->winner = play(cursor, 1);
}

/* Every lane is just ahead of the cursor, or on it, so one step puts each just behind. */
static void turn(TwCursor *cursor, TwDirection direction)
{
	for (uint32_t i = 0; i < cursor->count; i++)
		tw_lane_step(&cursor->entrants[i].lane, direction);
	start_over(cursor, direction);
}

G_ALWAYS_INLINE static inline TwStep step(TwCursor *cursor, TwDirection direction)
{
	if (G_UNLIKELY(cursor->direction != direction)) {
		turn(cursor, direction);
	} else if (G_LIKELY(cursor->is_on_event)) {
		const uint32_t index = winning_lane(cursor, direction);
		tw_lane_step(&cursor->entrants[index].lane, direction);
		replay(cursor, index, direction);
	}
	cursor->is_on_event = cursor->winner != NO_RANK;
	if (G_UNLIKELY(!cursor->is_on_event))
		return TW_STEP_END;
	const Entrant *entrant = &cursor->entrants[winning_lane(cursor, direction)];
	cursor->event =
		(TwEvent){ entrant->lane.chunk, &entrant->lane.chunk->records[entrant->lane.index], entrant->offset };
	return TW_STEP_OK;
}

TwStep tw_cursor_next(TwCursor *cursor)
{
	return step(cursor, TW_FORWARD);
}

/* The merge has no branches to mispredict, and runs fastest when its caller's are not mixed in. */
bool tw_cursor_next_batch(TwCursor *cursor, TwBatch *batch)
{
	batch->count = 0;
	if (tw_cursor_next(cursor) != TW_STEP_OK)
		return false;
	for (size_t count = 0;;) {
		const uint32_t index = winning_lane(cursor, TW_FORWARD);
		Entrant *entrant = &cursor->entrants[index];
		TwChunk *chunk = entrant->lane.chunk;
		const TwRecord *record = &chunk->records[entrant->lane.index];
		__builtin_prefetch(record + RECORDS_AHEAD);
		__builtin_prefetch(chunk->data + record->body / 8);
		batch->events[count] = (TwEvent){ chunk, record, entrant->offset };
		batch->times[count] = (TwTime)((uint64_t)(cursor->winner >> 64) ^ UINT64_C(1) << 63);
		/* To leave a chunk would free it. */
		if (++count == TW_BATCH_EVENTS || entrant->lane.index + 1 == chunk->count) {
			batch->count = count;
			cursor->event = batch->events[count - 1];
			return true;
		}
		entrant->lane.index++;
		replay(cursor, index, TW_FORWARD);
	}
}

TwStep tw_cursor_previous(TwCursor *cursor)
{
	return step(cursor, TW_BACKWARD);
}

const TwEvent *tw_cursor_event(const TwCursor *cursor)
{
	return cursor->is_on_event ? &cursor->event : NULL;
}

TwCursor *tw_cursor_new(const TwTraceset *traceset)
{
	TwCursor *cursor = g_new0(TwCursor, 1);
	cursor->count = traceset->streams->len;
	cursor->entrants = g_new(Entrant, cursor->count);
	cursor->losers = g_new0(Rank, cursor->count);
	for (uint32_t i = 0; i < cursor->count; i++) {
		TwStream *stream = tw_traceset_stream(traceset, i);
		cursor->entrants[i] = (Entrant){ tw_lane_outside(stream, TW_BACKWARD),
			                             tw_traceset_total_offset(traceset, stream->trace) };
	}
	/* As if it had walked off the start: nothing is read until it moves. */
	start_over(cursor, TW_BACKWARD);
	return cursor;
}

TwCursor *tw_cursor_copy(const TwCursor *cursor)
{
	TwCursor *copy = g_memdup2(cursor, sizeof *cursor);
	copy->entrants = g_memdup2(cursor->entrants, cursor->count * sizeof *cursor->entrants);
	copy->losers = g_memdup2(cursor->losers, cursor->count * sizeof *cursor->losers);
	for (uint32_t i = 0; i < cursor->count; i++)
		if (cursor->entrants[i].lane.chunk)
			tw_chunk_ref(cursor->entrants[i].lane.chunk);
	return copy;
}

void tw_cursor_free(TwCursor *cursor)
{
	if (!cursor)
		return;
	for (uint32_t i = 0; i < cursor->count; i++)
		tw_lane_clear(&cursor->entrants[i].lane);
	g_free(cursor->entrants);
	g_free(cursor->losers);
	g_free(cursor);
}

void tw_cursor_seek(TwCursor *cursor, TwTime time)
{
	for (uint32_t i = 0; i < cursor->count; i++)
		tw_lane_seek(&cursor->entrants[i].lane, tw_time_add(time, -cursor->entrants[i].offset));
	start_over(cursor, TW_FORWARD);
}

void tw_cursor_seek_place(TwCursor *cursor, TwPlace place)
{
	for (uint32_t i = 0; i < cursor->count; i++)
		tw_lane_seek_place(&cursor->entrants[i].lane, place, cursor->entrants[i].offset);
	start_over(cursor, TW_FORWARD);
}

TwPlace tw_event_place(const TwEvent *event)
{
	return (TwPlace){
		.time = tw_event_sort_time(event),
		.stream = event->chunk->stream->index,
		.position = tw_chunk_position(event->chunk, (uint32_t)(event->record - event->chunk->records)),
	};
}

int tw_place_compare(TwPlace a, TwPlace b)
{
	if (a.time != b.time)
		return a.time < b.time ? -1 : 1;
	if (a.stream != b.stream)
		return a.stream < b.stream ? -1 : 1;
	return (a.position > b.position) - (a.position < b.position);
}
