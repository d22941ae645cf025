/* Reading values: at a time, over a range, and summed up in slices. */
#include "state/query.h"

#include "base/value.h"
#include "state/states.h"
#include "state/value_text.h"
#include "state/walk.h"

/* In a sketch, an edge may move into a slice by its length divided by this. */
#define ROUGHNESS 4

typedef struct {
	TwWalk walk;
	const TwAtomTable *atoms;
	TwInterval *intervals;
	size_t count;
	size_t capacity;
	const TwValue *wanted; /* NULL for any. */
} Listing;

typedef struct {
	TwWalk walk;
	const TwAtomTable *atoms;
	const TwTime *edges; /* From that of the slice being summed up. */
	TwSlice *slice;
	const TwSlice *slices_end;
	TwTime reached; /* Where that slice really begins: near its edge, in a sketch. */
	bool is_rough;
	TwSummary summary;
} Slicing;

/* False if it met damage, which has been repaired since: the walk must start again. */
static bool walk_key(const TwStates *states, const TwKey *key, TwWalk *walk)
{
	walk->pool = &states->pool;
	g_mutex_lock(states->lock);
	tw_history_walk(&key->history, walk);
	const bool was_repaired = tw_states_repair_locked(states);
	g_mutex_unlock(states->lock);
	return !was_repaired;
}

static bool is_wanted(const Listing *listing, TwAtom atom)
{
	const TwValue value = tw_atom_table_value(listing->atoms, atom);
	return tw_value_matches(&value, listing->wanted);
}

/* A summary with room to spare has left nothing out. */
static bool lacks_wanted(TwWalk *walk, TwByteReader summary, G_GNUC_UNUSED TwTime begin,
                         G_GNUC_UNUSED TwTime end)
{
	size_t count = 0;
	for (; tw_reader_has_more(&summary); count++) {
		if (is_wanted((const Listing *)walk, tw_atom_get(&summary)))
			return false;
		tw_varint_get(&summary);
	}
	return count < TW_SUMMARY_VALUES;
}

static void list_interval(TwWalk *walk, TwAtom value, TwTime begin, TwTime end)
{
	Listing *listing = (Listing *)walk;
	if (listing->wanted && !is_wanted(listing, value))
		return;
	listing->intervals[listing->count++] =
		(TwInterval){ tw_atom_table_value(listing->atoms, value), begin, end };
	walk->is_done = listing->count == listing->capacity;
}

size_t tw_states_read_value(const TwStates *states, const TwKey *key, TwRange range, const TwValue *value,
                            TwInterval *intervals, size_t capacity)
{
	g_return_val_if_fail(states && key, 0);
	Listing listing = {
		.walk = { .range = range,
		          .take_interval = list_interval,
		          .take_summary = value ? lacks_wanted : NULL },
		.atoms = states->atoms,
		.intervals = intervals,
		.capacity = capacity,
		.wanted = value,
	};
	if (capacity > 0 && range.begin <= range.end && !walk_key(states, key, &listing.walk))
		return tw_states_read_value(states, key, range, value, intervals, capacity);
	return listing.count;
}

size_t tw_states_read(const TwStates *states, const TwKey *key, TwRange range, TwInterval *intervals,
                      size_t capacity)
{
	return tw_states_read_value(states, key, range, NULL, intervals, capacity);
}

TwInterval tw_states_at(const TwStates *states, const TwKey *key, TwTime time)
{
	TwInterval interval = { .begin = TW_TIME_MIN, .end = TW_TIME_MAX };
	tw_states_read(states, key, (TwRange){ time, time }, &interval, 1);
	return interval;
}

TwValue tw_states_last_known(const TwStates *states, const TwKey *key, TwTime time)
{
	TwInterval interval = tw_states_at(states, key, time);
	if (interval.value.kind == TW_VALUE_NONE && interval.begin == TW_TIME_MIN)
		interval = tw_states_at(states, key, TW_TIME_MAX);
	if (interval.value.kind == TW_VALUE_NONE && interval.begin != TW_TIME_MIN)
		interval = tw_states_at(states, key, interval.begin - 1);
	return interval.value;
}

static TwTime slice_end(const Slicing *slicing)
{
	return MAX(slicing->edges[1], tw_time_add(slicing->edges[0], 1));
}

static void finish_slice(Slicing *slicing, TwTime end)
{
	TwStay kept[TW_SUMMARY_VALUES];
	TwSlice *slice = slicing->slice++;
	slice->count = tw_summary_trim(&slicing->summary, kept);
	slice->others = tw_span_between(slicing->reached, end);
	for (size_t i = 0; i < slice->count; i++) {
		slice->shares[i] = (TwShare){ tw_atom_table_value(slicing->atoms, kept[i].value), kept[i].duration };
		slice->others -= kept[i].duration;
	}
	const TwExtremes extremes = tw_stays_extremes(kept, slice->count);
	if (extremes.least) {
		slice->min = slice->shares[extremes.least - kept].value;
		slice->max = slice->shares[extremes.greatest - kept].value;
	}
	tw_summary_empty(&slicing->summary);
	slicing->edges++;
	slicing->reached = slicing->edges[0] == slicing->edges[-1] ? slicing->edges[0] : end;
	slicing->walk.is_done = slicing->slice == slicing->slices_end;
}

static void slice_interval(TwWalk *walk, TwAtom value, TwTime begin, TwTime end)
{
	Slicing *slicing = (Slicing *)walk;
	while (!walk->is_done && slicing->reached < end) {
		const TwTime limit = slice_end(slicing);
		const uint64_t overlap = tw_span_between(MAX(begin, slicing->reached), MIN(end, limit));
		tw_summary_add(&slicing->summary, value, overlap);
		if (end < limit)
			break;
		finish_slice(slicing, limit);
	}
}

/* Whether a branch that crosses the slice's end is small enough to go to it whole, unread. */
static bool may_overrun(const Slicing *slicing, TwTime begin, TwTime end)
{
	const TwTime *edges = slicing->edges;
	return slicing->is_rough && slicing->slice + 1 < slicing->slices_end && begin < edges[1] &&
	       tw_span_between(edges[1], end) <= tw_span_between(edges[1], edges[2]) / ROUGHNESS;
}

/* Whether one that crosses it begins late enough to be left to the next slice. */
static bool may_end_early(const Slicing *slicing, TwTime begin, TwTime end)
{
	const TwTime *edges = slicing->edges;
	return slicing->is_rough && slicing->slice + 1 < slicing->slices_end && edges[1] < edges[2] &&
	       begin > slicing->reached && begin < edges[1] && end > edges[1] &&
	       tw_span_between(begin, edges[1]) <= tw_span_between(edges[0], edges[1]) / ROUGHNESS;
}

static bool slice_summary(TwWalk *walk, TwByteReader summary, TwTime begin, TwTime end)
{
	Slicing *slicing = (Slicing *)walk;
	if (may_end_early(slicing, begin, end))
		finish_slice(slicing, begin);
	if (begin < slicing->reached || (end > slicing->edges[1] && !may_overrun(slicing, begin, end)))
		return false;
	tw_summary_add_coded(&slicing->summary, summary);
	if (end >= slicing->edges[1])
		finish_slice(slicing, end);
	return true;
}

static TwTime slice_run(TwWalk *walk, TwByteReader *leaf, TwTime begin)
{
	Slicing *slicing = (Slicing *)walk;
	if (begin < slicing->reached || begin >= slicing->edges[1])
		return begin;
	const uint64_t room = tw_span_between(begin, slicing->edges[1]);
	return tw_span_end(begin, tw_summary_add_within(&slicing->summary, leaf, room));
}

static void slice_key(const TwStates *states, const TwKey *key, const TwTime *edges, TwSlice *slices,
                      size_t count, bool is_rough)
{
	Slicing slicing = {
		.walk = { .range = { edges[0], edges[count] },
		          .take_interval = slice_interval,
		          .take_summary = slice_summary,
		          .take_run = slice_run },
		.atoms = states->atoms,
		.edges = edges,
		.reached = edges[0],
		.is_rough = is_rough,
		.slice = slices,
		.slices_end = slices + count,
	};
	for (size_t i = 0; i < count; i++) {
		slices[i].count = slices[i].others = 0;
		slices[i].min = slices[i].max = (TwValue){ .kind = TW_VALUE_NONE };
	}
	if (count > 0 && !walk_key(states, key, &slicing.walk))
		slice_key(states, key, edges, slices, count, is_rough);
}

void tw_states_slice(const TwStates *states, const TwKey *key, const TwTime *edges, TwSlice *slices,
                     size_t count)
{
	slice_key(states, key, edges, slices, count, false);
}

void tw_states_sketch(const TwStates *states, const TwKey *key, const TwTime *edges, TwSlice *slices,
                      size_t count)
{
	slice_key(states, key, edges, slices, count, true);
}

TwRange tw_states_lifetime(const TwStates *states, const TwKey *key)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(states->lock);
	const TwHistory *history = &key->history;
	if (history->since == TW_TIME_MIN)
		return (TwRange){ TW_TIME_MAX, TW_TIME_MIN };
	const bool has_ended = tw_history_current(history).kind == TW_VALUE_NONE;
	return (TwRange){ tw_history_first(history), has_ended ? history->since - 1 : TW_TIME_MAX };
}

uint64_t tw_states_change_count(const TwStates *states, const TwKey *key)
{
	g_mutex_lock(states->lock);
	const uint64_t count = tw_history_change_count(&key->history);
	g_mutex_unlock(states->lock);
	return count;
}

TwTime tw_states_built_until(const TwStates *states)
{
	return states->built_until;
}

bool tw_states_have_caught_up(const TwStates *states)
{
	return states->pace != TW_STATES_BEHIND || states->built_until == TW_TIME_MAX;
}

bool tw_states_are_misled(const TwStates *states)
{
	return states->is_misled;
}

void tw_states_expect_built(const TwStates *states, TwTime time)
{
	if (!tw_states_have_caught_up(states) && states->built_until <= time)
		g_critical("the states have not been built, so what goes by them is wrong");
}
