/* Descending a history's tree, into only the branches that a query needs. */
#include "state/walk.h"

static bool goes_on(const TwWalk *walk, TwTime time)
{
	return !walk->is_done && time <= walk->range.end;
}

/* A history cannot begin at TW_TIME_MIN, which marks it as empty, so the next nanosecond stands for that. */
#define EARLIEST (TW_TIME_MIN + 1)

static void take(TwWalk *walk, TwAtom value, TwTime begin, TwTime end)
{
	walk->take_interval(walk, value, begin == EARLIEST ? TW_TIME_MIN : begin, end);
}

static void walk_leaf(TwWalk *walk, const TwStrand *leaf, TwTime time)
{
	uint8_t buffer[TW_LEAF_MAX];
	TwByteReader reader = tw_strand_load(walk->pool, leaf, buffer, sizeof buffer);
	while (tw_reader_has_more(&reader) && goes_on(walk, time)) {
		if (walk->take_run)
			time = walk->take_run(walk, &reader, time);
		if (!tw_reader_has_more(&reader))
			break;
		const TwAtom value = tw_atom_get(&reader);
		const TwTime end = tw_span_end(time, tw_varint_get(&reader));
		if (end > walk->range.begin)
			take(walk, value, time, end);
		time = end;
	}
}

static bool needs_contents(TwWalk *walk, const TwBranch *branch, TwTime begin, TwTime end)
{
	if (end <= walk->range.begin)
		return false;
	return !walk->take_summary || !tw_reader_has_more(&branch->summary) ||
	       !walk->take_summary(walk, branch->summary, begin, end);
}

/* Returns the time at which it stopped. */
static TwTime walk_branches(TwWalk *walk, TwByteReader reader, TwTime time)
{
	while (tw_reader_has_more(&reader) && goes_on(walk, time)) {
		const TwBranch branch = tw_branch_get(&reader);
		const TwTime begin = time;
		time = tw_span_end(begin, branch.span);
		if (!needs_contents(walk, &branch, begin, time))
			continue;
		if (branch.is_leaf) {
			walk_leaf(walk, &branch.contents, begin);
		} else {
			uint8_t node[TW_NODE_MAX];
			walk_branches(walk, tw_strand_load(walk->pool, &branch.contents, node, sizeof node), begin);
		}
	}
	return time;
}

static void walk_finished_intervals(const TwHistory *history, TwWalk *walk)
{
	TwTime time = tw_history_first(history);
	if (history->has_spine) {
		uint8_t spine[TW_SPINE_MAX];
		const TwStrand *branches = &history->spine->branches;
		time = walk_branches(walk, tw_strand_load(walk->pool, branches, spine, sizeof spine), time);
	}
	if (goes_on(walk, time))
		walk_leaf(walk, &history->open_leaf, time);
}

void tw_history_walk(const TwHistory *history, TwWalk *walk)
{
	walk->range = (TwRange){ MAX(walk->range.begin, EARLIEST), MAX(walk->range.end, EARLIEST) };
	if (walk->range.begin < tw_history_first(history))
		take(walk, TW_NO_ATOM, TW_TIME_MIN, tw_history_first(history));
	if (walk->range.begin < history->since && goes_on(walk, tw_history_first(history)))
		walk_finished_intervals(history, walk);
	if (goes_on(walk, history->since))
		take(walk, tw_history_current(history), history->since, TW_TIME_MAX);
}
