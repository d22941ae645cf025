/* Adding to a history: closing intervals, leaves and nodes. */
#include "state/history.h"

G_STATIC_ASSERT(TW_SUMMARY_MAX <= UINT8_MAX && TW_SPINE_MAX <= TW_STRAND_MAX);

void tw_history_init(TwHistory *history, bool is_summarised)
{
	*history = (TwHistory){ .begin = TW_TIME_MIN, .since = TW_TIME_MIN, .is_summarised = is_summarised };
}

void tw_history_clear(TwStrandPool *pool, TwHistory *history)
{
	tw_strand_clear(pool, &history->open_leaf);
	if (history->has_spine) {
		tw_strand_clear(pool, &history->spine->branches);
		g_free(history->spine);
	}
	tw_history_init(history, history->is_summarised);
}

void tw_history_park(TwStrandPool *pool, TwHistory *history)
{
	tw_strand_park(pool, &history->open_leaf);
	if (history->has_spine)
		tw_strand_park(pool, &history->spine->branches);
}

uint64_t tw_history_change_count(const TwHistory *history)
{
	const uint64_t leaves = history->has_spine ? history->spine->leaves : 0;
	return leaves * TW_LEAF_INTERVALS + history->open_intervals + (history->since != TW_TIME_MIN);
}

TwBranch tw_branch_get(TwByteReader *reader)
{
	const uint64_t head = tw_varint_get(reader);
	TwBranch branch = { .contents = tw_strand_parked_at(head >> 1), .is_leaf = head & 1 };
	branch.span = tw_varint_get(reader);
	const size_t length = tw_reader_has_more(reader) ? *reader->next++ : 0;
	branch.summary = (TwByteReader){ reader->next, reader->next + MIN(length, tw_reader_left(reader)) };
	reader->next = branch.summary.end;
	return branch;
}

/* Parks and empties `contents`, and adds a branch for them to the spine. */
static void add_branch(TwStrandPool *pool, TwSpine *spine, TwStrand *contents, bool is_leaf, uint64_t span,
                       const TwSummary *summary)
{
	uint8_t coded[TW_BRANCH_MAX];
	const TwPiece piece = tw_strand_finish(pool, contents);
	uint8_t *length = tw_varint_put(tw_varint_put(coded, piece << 1 | is_leaf), span);
	const uint8_t *end = tw_summary_put(length + 1, summary);
	*length = (uint8_t)(end - (length + 1));
	tw_strand_append(pool, &spine->branches, coded, (size_t)(end - coded));
}

static size_t count_branches(TwByteReader reader)
{
	size_t count = 0;
	for (; tw_reader_has_more(&reader); count++)
		tw_branch_get(&reader);
	return count;
}

/* Replaces the last branches of the spine by one, for a node that holds them. */
static void close_node(TwStrandPool *pool, TwSpine *spine)
{
	uint8_t buffer[TW_SPINE_MAX];
	TwByteReader reader = tw_strand_load(pool, &spine->branches, buffer, sizeof buffer);
	const uint8_t *older = reader.next;
	for (size_t left = count_branches(reader); left > TW_NODE_BRANCHES; left--)
		tw_branch_get(&reader);
	tw_strand_clear(pool, &spine->branches);
	tw_strand_append(pool, &spine->branches, older, (size_t)(reader.next - older));

	TwStrand node = { 0 };
	TwSummary summary;
	tw_summary_empty(&summary);
	uint64_t span = 0;
	tw_strand_append(pool, &node, reader.next, tw_reader_left(&reader));
	while (tw_reader_has_more(&reader)) {
		const TwBranch branch = tw_branch_get(&reader);
		tw_summary_add_coded(&summary, branch.summary);
		span += branch.span;
	}
	add_branch(pool, spine, &node, false, span, &summary);
	tw_strand_clear(pool, &node);
}

static void summarise_leaf(const TwStrandPool *pool, const TwStrand *leaf, TwSummary *summary)
{
	/* A leaf is coded just as a summary is, but for values that come again. */
	uint8_t buffer[TW_LEAF_MAX];
	tw_summary_add_coded(summary, tw_strand_load(pool, leaf, buffer, sizeof buffer));
}

static void close_leaf(TwStrandPool *pool, TwHistory *history)
{
	TwSummary summary;
	tw_summary_empty(&summary);
	if (history->is_summarised)
		summarise_leaf(pool, &history->open_leaf, &summary);
	if (!history->has_spine) {
		const TwSpine spine = { .first = history->begin, .end = history->begin };
		history->spine = g_memdup2(&spine, sizeof spine);
		history->has_spine = true;
	}
	const uint64_t span = tw_span_between(history->spine->end, history->since);
	add_branch(pool, history->spine, &history->open_leaf, true, span, &summary);
	history->spine->end = history->since;
	history->open_intervals = 0;
	/* The spine counts in base 16: each digit of `leaves` is its number of branches of one level. */
	for (uint64_t count = ++history->spine->leaves; count % TW_NODE_BRANCHES == 0; count /= TW_NODE_BRANCHES)
		close_node(pool, history->spine);
}

static void close_interval(TwStrandPool *pool, TwHistory *history, TwTime end)
{
	/* A full leaf stays open until now, so that its last interval can still be reopened. */
	if (history->open_intervals == TW_LEAF_INTERVALS)
		close_leaf(pool, history);
	TwStrand *leaf = &history->open_leaf;
	uint8_t spare[TW_INTERVAL_MAX];
	uint8_t *start = tw_strand_has_room(leaf, sizeof spare) ? leaf->tail + leaf->tail_length : spare;
	uint8_t *next = tw_atom_put(start, tw_history_current(history));
	next = tw_varint_put(next, tw_span_between(history->since, end));
	if (start == spare)
		tw_strand_append(pool, leaf, spare, (size_t)(next - spare));
	else
		leaf->tail_length = (uint16_t)(next - leaf->tail);
	history->open_intervals++;
}

/* The current value lasted no time. If `value` held before it, that interval goes on after all. */
static void reopen_interval(TwStrandPool *pool, TwHistory *history, TwAtom value)
{
	if (history->open_intervals == 0) {
		if (!history->has_spine && value.kind == TW_VALUE_NONE)
			history->begin = history->since = TW_TIME_MIN;
		return;
	}
	uint8_t buffer[TW_LEAF_MAX];
	TwByteReader reader = tw_strand_load(pool, &history->open_leaf, buffer, sizeof buffer);
	const uint8_t *start = reader.next;
	while (tw_reader_has_more(&reader)) {
		const size_t before = (size_t)(reader.next - start);
		const TwAtom held = tw_atom_get(&reader);
		const uint64_t duration = tw_varint_get(&reader);
		if (tw_reader_has_more(&reader) || !tw_atom_equal(held, value))
			continue;
		tw_strand_clear(pool, &history->open_leaf);
		tw_strand_append(pool, &history->open_leaf, start, before);
		history->open_intervals--;
		history->since = tw_span_end(history->since, 0 - duration);
	}
}

void tw_history_set(TwStrandPool *pool, TwHistory *history, TwTime time, TwAtom value)
{
	if (tw_atom_equal(tw_history_current(history), value))
		return;
	if (history->since == TW_TIME_MIN) {
		history->begin = history->since = MAX(time, TW_TIME_MIN + 1);
	} else if (time > history->since) {
		close_interval(pool, history, time);
		history->since = time;
	} else {
		reopen_interval(pool, history, value);
	}
	history->current_bits = value.bits;
	history->current_kind = (uint8_t)value.kind;
}
