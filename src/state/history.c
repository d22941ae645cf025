/* Adding to a history: closing intervals, leaves and nodes. */
#include "state/history.h"

/* Most intervals take at most four bytes for the value and five for the span, and so fit in small tails. */
#define SHORT_SPAN_LIMIT (UINT64_C(1) << 35)
#define SHORT_INTERVAL_MAX 9

G_STATIC_ASSERT(TW_SUMMARY_MAX <= UINT8_MAX && TW_SPINE_MAX <= TW_STRAND_MAX);

void tw_history_init(TwHistory *history, bool is_summarised)
{
	*history = (TwHistory){ .begin = TW_TIME_MIN, .since = TW_TIME_MIN, .is_summarised = is_summarised };
}

static void add_spine(TwStrandPool *pool, TwHistory *history)
{
	const TwTime begin = history->begin;
	history->has_spine = true;
	history->has_digest = history->is_summarised;
	const size_t size = sizeof(TwSpine) + (history->has_digest ? sizeof(TwDigest) : 0);
	history->spine = memset(tw_arena_take(&pool->spines, size), 0, size);
	history->spine->first = history->spine->end = begin;
}

/* False if that would need a read. A leaf is coded just as a summary is, but for values that come again. */
static bool summarise_from_memory(const TwStrandPool *pool, const TwHistory *history, TwSummary *summary)
{
	if (tw_strand_has_pieces(pool, &history->open_leaf)) {
		if (!history->has_digest || history->spine->digest->length == 0)
			return false;
		const TwDigest *digest = history->spine->digest;
		tw_summary_add_coded(summary, (TwByteReader){ digest->coded, digest->coded + digest->length });
	}
	if (tw_strand_has_tail(&history->open_leaf)) {
		const uint8_t *tail = tw_strand_tail(pool, &history->open_leaf);
		tw_summary_add_coded(summary,
		                     (TwByteReader){ tail, tail + tw_strand_tail_length(&history->open_leaf) });
	}
	return true;
}

static void update_digest(const TwStrandPool *pool, TwHistory *history)
{
	TwSummary summary;
	tw_summary_empty(&summary);
	uint8_t coded[TW_SUMMARY_MAX];
	uint8_t *next = coded;
	if (summarise_from_memory(pool, history, &summary) && summary.count <= TW_SUMMARY_VALUES) {
		for (size_t i = 0; i < summary.count; i++)
			next = tw_varint_put(tw_atom_put(next, summary.stays[i].value), summary.stays[i].duration);
	}
	TwDigest *digest = history->spine->digest;
	digest->length = (size_t)(next - coded) <= sizeof digest->coded ? (uint8_t)(next - coded) : 0;
	memcpy(digest->coded, coded, sizeof digest->coded);
}

void tw_history_park_for_now(TwStrandPool *pool, TwHistory *history)
{
	if (history->is_summarised && !history->has_spine && history->open_intervals > 0)
		add_spine(pool, history);
	tw_history_park(pool, history);
}

void tw_history_park(TwStrandPool *pool, TwHistory *history)
{
	if (history->has_spine && history->has_digest && tw_strand_has_tail(&history->open_leaf))
		update_digest(pool, history);
	tw_strand_park(pool, &history->open_leaf);
	if (history->has_spine_to_park) {
		tw_strand_park(pool, &history->spine->branches);
		history->has_spine_to_park = false;
	}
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

static void add_branch(TwStrandPool *pool, TwSpine *spine, TwPiece piece, bool is_leaf, uint64_t span,
                       const TwSummary *summary)
{
	uint8_t coded[TW_BRANCH_MAX];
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
	tw_strand_replace(pool, &spine->branches, older, (size_t)(reader.next - older));

	const TwPiece node = tw_strand_write(pool, reader);
	TwSummary summary;
	tw_summary_empty(&summary);
	uint64_t span = 0;
	while (tw_reader_has_more(&reader)) {
		const TwBranch branch = tw_branch_get(&reader);
		tw_summary_add_coded(&summary, branch.summary);
		span += branch.span;
	}
	add_branch(pool, spine, node, false, span, &summary);
}

G_GNUC_NO_INLINE static void close_leaf(TwStrandPool *pool, TwHistory *history)
{
	TwSummary summary;
	tw_summary_empty(&summary);
	if (history->is_summarised && !summarise_from_memory(pool, history, &summary)) {
		uint8_t buffer[TW_LEAF_MAX];
		tw_summary_add_coded(&summary, tw_strand_load(pool, &history->open_leaf, buffer, sizeof buffer));
	}
	if (!history->has_spine)
		add_spine(pool, history);
	const uint64_t span = tw_span_between(history->spine->end, history->since);
	add_branch(pool, history->spine, tw_strand_finish(pool, &history->open_leaf), true, span, &summary);
	history->has_spine_to_park = true;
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
	const TwAtom value = tw_history_current(history);
	const uint64_t span = tw_span_between(history->since, end);
	const bool is_short = value.bits < TW_VARINT_WORD_LIMIT >> TW_ATOM_KIND_BITS && span < SHORT_SPAN_LIMIT;
	uint8_t *start =
		tw_strand_reserve(pool, &history->open_leaf, is_short ? SHORT_INTERVAL_MAX : TW_INTERVAL_MAX);
	const uint8_t *next = tw_varint_put(tw_atom_put(start, value), span);
	tw_strand_extend(&history->open_leaf, (size_t)(next - start));
	history->open_intervals++;
}

/* The current value lasted no time. If `value` held before it, that interval goes on after all. */
G_GNUC_NO_INLINE static void reopen_interval(TwStrandPool *pool, TwHistory *history, TwAtom value)
{
	if (history->open_intervals == 0) {
		if (tw_history_change_count(history) == 1 && value.kind == TW_VALUE_NONE) {
			tw_strand_park(pool, &history->open_leaf);
			tw_history_init(history, history->is_summarised);
		}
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
		tw_strand_replace(pool, &history->open_leaf, start, before);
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
	history->current_kind = value.kind & TW_ATOM_KIND_MASK;
}
