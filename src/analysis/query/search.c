/*
 * Merging only the matches. Each stream has a lane, and all that a lane has passed beyond the search's place
 * is known not to match. The lane that is furthest behind looks through one chunk at a time, so a match close
 * by is found without reading other streams to their ends.
 */
#include "analysis/query/matcher.h"

enum {
	/* So many turns are taken before the clock is asked. */
	FREE_TURNS = 2
};

typedef struct {
	TwLane lane;
	const TwClockMap *clock;
	TwTime time;   /* Of the lane's record. */
	bool is_match; /* Otherwise that record is yet to be tested. */
} Runner;

struct TwSearch {
	TwDependent dependent;
	TwMatcher *matcher;
	TwSieve *sieve;
	TwSearchStops stops;
	TwRange bounds;
	TwTime horizon; /* The query's, at the last step forwards. */
	bool is_live;   /* Or was. */

	GArray *runners; /* For the streams in which it could stop. */
	Runner **heap;   /* Those that are on a record, with the hindmost first. */
	size_t heap_size;
	TwDirection direction;
	TwTime origin;
	bool is_on_event;
	TwEvent event;
};

static Runner *runner_at(const TwSearch *search, guint index)
{
	return &g_array_index(search->runners, Runner, index);
}

static inline bool is_behind(const Runner *a, const Runner *b, TwDirection direction)
{
	const bool is_earlier = a->time != b->time ? a->time < b->time : a < b;
	return is_earlier == (direction == TW_FORWARD);
}

static void sift_down(TwSearch *search, size_t node)
{
	Runner **heap = search->heap;
	Runner *sinking = heap[node];
	for (size_t child = 2 * node + 1; child < search->heap_size; child = 2 * node + 1) {
		child += child + 1 < search->heap_size && is_behind(heap[child + 1], heap[child], search->direction);
		if (is_behind(sinking, heap[child], search->direction))
			break;
		heap[node] = heap[child];
		node = child;
	}
	heap[node] = sinking;
}

/* False if the lane is off an end. */
static bool note_time(Runner *runner)
{
	const TwRecord *record = tw_lane_record(&runner->lane);
	if (record)
		runner->time = tw_clock_from_own(runner->clock, record->key);
	return record != NULL;
}

static void start_over(TwSearch *search, TwDirection direction)
{
	search->direction = direction;
	search->is_on_event = false;
	search->heap_size = 0;
	for (guint i = 0; i < search->runners->len; i++) {
		Runner *runner = runner_at(search, i);
		runner->is_match = false;
		if (note_time(runner))
			search->heap[search->heap_size++] = runner;
	}
	for (size_t node = search->heap_size / 2; node-- > 0;)
		sift_down(search, node);
}

static void lay_lanes(TwSearch *search)
{
	const TwQuery *query = search->matcher->query;
	const TwTraceset *traceset = query->setting.traceset;
	search->sieve = tw_query_sieve(query, search->stops);
	search->runners = g_array_new(FALSE, FALSE, sizeof(Runner));
	search->heap = g_new(Runner *, traceset->streams->len);
	for (guint i = 0; i < traceset->streams->len; i++) {
		TwStream *stream = tw_traceset_stream(traceset, i);
		const Runner runner = { .lane = tw_lane_outside(stream, TW_BACKWARD),
			                    .clock = tw_traceset_clock(traceset, stream->trace) };
		if (search->stops == TW_SEARCH_WITH_NOTICES || tw_query_may_match_in(query, stream->trace))
			g_array_append_val(search->runners, runner);
	}
}

static void clear_lanes(TwSearch *search)
{
	for (guint i = 0; i < search->runners->len; i++)
		tw_lane_clear(&runner_at(search, i)->lane);
	g_array_unref(search->runners);
	g_free(search->heap);
	tw_sieve_free(search->sieve);
}

static void release(TwDependent *dependent, const TwSuccession *succession G_GNUC_UNUSED)
{
	clear_lanes((TwSearch *)dependent);
}

static void rebind(TwDependent *dependent, const TwSuccession *succession G_GNUC_UNUSED)
{
	TwSearch *search = (TwSearch *)dependent;
	lay_lanes(search);
	tw_search_seek(search, MIN(search->origin, tw_time_add(search->horizon, 1)));
}

TwSearch *tw_search_new(const TwQuery *query, TwSearchStops stops)
{
	static const TwDependentOps ops = { .release = release, .rebind = rebind };
	const TwTraceset *traceset = query->setting.traceset;
	TwSearch *search = g_new(TwSearch, 1);
	*search = (TwSearch){
		.matcher = tw_matcher_new_with(query, TW_OWNERS_QUICK),
		.stops = stops,
		.bounds = { TW_TIME_MIN, TW_TIME_MAX },
		.horizon = TW_TIME_MAX,
		.is_live = traceset->follower != NULL,
		.direction = TW_BACKWARD,
		.origin = TW_TIME_MIN,
	};
	lay_lanes(search);
	if (search->is_live)
		tw_dependent_add(&search->dependent, &ops, traceset);
	return search;
}

void tw_search_free(TwSearch *search)
{
	if (!search)
		return;
	tw_dependent_remove(&search->dependent);
	clear_lanes(search);
	tw_matcher_free(search->matcher);
	g_free(search);
}

void tw_search_set_bounds(TwSearch *search, TwRange range)
{
	search->bounds = range;
}

void tw_search_seek(TwSearch *search, TwTime time)
{
	const TwQuery *query = search->matcher->query;
	const TwTime horizon = query->setting.traceset->horizon;
	if (time > horizon)
		time = tw_query_horizon(query) + 1;
	for (guint i = 0; i < search->runners->len; i++)
		tw_lane_seek(&runner_at(search, i)->lane, tw_clock_to_own(runner_at(search, i)->clock, time));
	search->origin = time;
	start_over(search, TW_FORWARD);
}

void tw_search_seek_place(TwSearch *search, TwPlace place)
{
	if (place.time > search->matcher->query->setting.traceset->horizon) {
		tw_search_seek(search, place.time);
		return;
	}
	for (guint i = 0; i < search->runners->len; i++)
		tw_lane_seek_place(&runner_at(search, i)->lane, place, runner_at(search, i)->clock);
	search->origin = place.time;
	start_over(search, TW_FORWARD);
}

void tw_search_seek_past(TwSearch *search, TwPlace place)
{
	place.position += place.position != TW_POSITION_END;
	tw_search_seek_place(search, place);
}

static inline void step_lane(const TwSearch *search, TwLane *lane, TwDirection direction)
{
	if (lane->chunk && lane->index + (uint32_t)direction < lane->chunk->count)
		lane->index += (uint32_t)direction;
	else
		tw_sieve_cross(search->sieve, lane, direction);
}

/* How many of the records in the lane's chunk may be judged yet. */
static uint32_t count_within_horizon(const TwSearch *search, const Runner *runner)
{
	const TwChunk *chunk = runner->lane.chunk;
	if (G_LIKELY(search->horizon == TW_TIME_MAX) || search->direction == TW_BACKWARD ||
	    tw_clock_from_own(runner->clock, chunk->records[chunk->count - 1].key) <= search->horizon)
		return chunk->count;
	uint32_t low = runner->lane.index;
	for (uint32_t high = chunk->count; low < high;) {
		const uint32_t middle = low + (high - low) / 2;
		if (tw_clock_from_own(runner->clock, chunk->records[middle].key) <= search->horizon)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* Tests records from the lane's on, until one is or may be a match, or it is in another chunk. */
static void run_through_chunk(const TwSearch *search, Runner *runner)
{
	TwLane *lane = &runner->lane;
	const TwDirection direction = search->direction;
	TwEvent event = { .chunk = lane->chunk, .clock = runner->clock };
	const uint32_t end = count_within_horizon(search, runner);
	for (uint32_t index = lane->index; index < end; index += (uint32_t)direction) {
		event.record = &event.chunk->records[index];
		TwMatch match = search->stops == TW_SEARCH_WITH_NOTICES ? TW_MATCH_YES : TW_MATCH_NO;
		if (G_LIKELY(event.record->type))
			match = tw_matcher_test(search->matcher, &event);
		if (match != TW_MATCH_NO) {
			lane->index = index;
			runner->is_match = match == TW_MATCH_YES;
			return;
		}
	}
	if (end < event.chunk->count)
		lane->index = end;
	else
		tw_sieve_cross(search->sieve, lane, direction);
}

static void rank_hindmost(TwSearch *search)
{
	if (!note_time(search->heap[0]))
		search->heap[0] = search->heap[--search->heap_size];
	sift_down(search, 0);
}

static void leave_place(TwSearch *search, TwDirection direction)
{
	if (search->direction != direction) {
		for (guint i = 0; i < search->runners->len; i++)
			step_lane(search, &runner_at(search, i)->lane, direction);
		start_over(search, direction);
	} else if (search->is_on_event) {
		Runner *runner = search->heap[0];
		search->is_on_event = runner->is_match = false;
		step_lane(search, &runner->lane, direction);
		if (runner->lane.chunk)
			run_through_chunk(search, runner);
		rank_hindmost(search);
	}
}

static bool is_at_end(const TwSearch *search)
{
	if (search->heap_size == 0)
		return true;
	const TwTime time = search->heap[0]->time;
	return search->direction == TW_FORWARD ? time > MIN(search->bounds.end, search->horizon)
	                                       : time < search->bounds.begin;
}

/* Takes in what the streams have gained since their lanes ran off the end. */
static void leave_place_in_live(TwSearch *search)
{
	const TwTime horizon = tw_query_horizon(search->matcher->query);
	const bool may_have_grown = horizon != search->horizon || !search->is_on_event;
	search->horizon = horizon;
	leave_place(search, TW_FORWARD);
	bool has_revived = false;
	for (guint i = 0; may_have_grown && i < search->runners->len; i++)
		has_revived |= tw_lane_revive(&runner_at(search, i)->lane);
	if (has_revived)
		start_over(search, TW_FORWARD);
}

static TwSearchStatus step(TwSearch *search, TwDirection direction, TwDeadline deadline)
{
	if (deadline != TW_NO_DEADLINE && !tw_query_is_ready(search->matcher->query))
		return TW_SEARCH_NOT_YET;
	if (G_UNLIKELY(search->is_live) && direction == TW_FORWARD)
		leave_place_in_live(search);
	else
		leave_place(search, direction);
	for (size_t turn = 0; !is_at_end(search); turn++) {
		Runner *runner = search->heap[0];
		if (runner->is_match) {
			search->is_on_event = true;
			search->origin = runner->time;
			search->event = (TwEvent){ runner->lane.chunk, tw_lane_record(&runner->lane), runner->clock };
			return TW_SEARCH_FOUND;
		}
		if (turn >= FREE_TURNS && g_get_monotonic_time() >= deadline)
			return TW_SEARCH_NOT_YET;
		run_through_chunk(search, runner);
		rank_hindmost(search);
	}
	search->origin = direction == TW_FORWARD ? TW_TIME_MAX : TW_TIME_MIN;
	return TW_SEARCH_END;
}

TwSearchStatus tw_search_next(TwSearch *search, TwDeadline deadline)
{
	return step(search, TW_FORWARD, deadline);
}

TwSearchStatus tw_search_previous(TwSearch *search, TwDeadline deadline)
{
	return step(search, TW_BACKWARD, deadline);
}

const TwEvent *tw_search_event(const TwSearch *search)
{
	return search->is_on_event ? &search->event : NULL;
}

double tw_search_progress(const TwSearch *search)
{
	const TwQuery *query = search->matcher->query;
	TwRange range;
	if (search->heap_size == 0 || !tw_query_is_ready(query) ||
	    !tw_traceset_ready_range(query->setting.traceset, &range))
		return 0;
	const TwTime from = CLAMP(search->origin, range.begin, range.end);
	const TwTime to = search->direction == TW_FORWARD ? MIN(range.end, search->bounds.end)
	                                                  : MAX(range.begin, search->bounds.begin);
	if (from == to)
		return 0;
	const double done =
		(double)tw_time_between(from, search->heap[0]->time) / (double)tw_time_between(from, to);
	return CLAMP(done, 0, 1);
}
