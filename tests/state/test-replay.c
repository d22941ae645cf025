/* Random changes go to the store and to plain lists, which must then give the same answers. */
#include <criterion/criterion.h>
#include <inttypes.h>

#include "base/value.h"
#include "state/query.h"
#include "state/states.h"
#include "tests/support/sandbox.h"

#define KEYS 6
#define SLICES 23
#define START INT64_C(-5000)

typedef struct {
	GRand *random;
	TwStates *states;
	TwKey *keys[KEYS];
	GArray *expected[KEYS]; /* Of TwInterval. */
	TwTime now;
} Replay;

static const TwValue values[] = {
	{ .kind = TW_VALUE_NONE },
	{ .kind = TW_VALUE_STRING, .bytes = { "user", 4 } },
	{ .kind = TW_VALUE_SIGNED, .signed_int = -1 },
	{ .kind = TW_VALUE_SIGNED, .signed_int = INT64_MIN },
	{ .kind = TW_VALUE_UNSIGNED, .unsigned_int = UINT64_MAX },
	{ .kind = TW_VALUE_FLOAT, .real = -2.5 },
	{ .kind = TW_VALUE_BLOB, .bytes = { "a\0b", 3 } },
	{ .kind = TW_VALUE_STRING, .bytes = { "", 0 } },
};

static int below(const Replay *replay, size_t limit)
{
	return g_rand_int_range(replay->random, 0, (int)limit);
}

static TwInterval *interval_at(const GArray *list, size_t index)
{
	return &g_array_index(list, TwInterval, index);
}

static void set_naively(GArray *list, TwTime time, TwValue value)
{
	if (interval_at(list, list->len - 1)->begin == time)
		g_array_set_size(list, list->len - 1);
	TwInterval *last = interval_at(list, list->len - 1);
	const TwInterval next = { value, time, TW_TIME_MAX };
	last->end = tw_value_equal(&last->value, &value) ? TW_TIME_MAX : time;
	if (last->end == time)
		g_array_append_val(list, next);
}

/* The first keys change most, and so have the deepest trees. A third of the changes come at the same time. */
static void change_at_random(Replay *replay, int count)
{
	for (int i = 0; i < count; i++) {
		const int key = below(replay, 1 + below(replay, KEYS));
		const TwValue value = values[below(replay, G_N_ELEMENTS(values))];
		if (below(replay, 3) > 0)
			replay->now += 1 + below(replay, (size_t)1 << below(replay, 22));
		tw_states_set(replay->states, replay->keys[key], replay->now, tw_states_atom(replay->states, &value));
		set_naively(replay->expected[key], replay->now, value);
		if (below(replay, 20) == 0)
			tw_states_commit(replay->states, replay->now);
	}
	tw_states_commit(replay->states, replay->now);
}

static bool same_interval(const TwInterval *a, const TwInterval *b)
{
	return a->begin == b->begin && a->end == b->end && tw_value_equal(&a->value, &b->value);
}

static void check_all_intervals(const Replay *replay, int key)
{
	const GArray *list = replay->expected[key];
	TwInterval batch[100];
	TwRange range = { TW_TIME_MIN, TW_TIME_MAX };
	size_t seen = 0;
	while (range.begin != TW_TIME_MAX) {
		const size_t count = tw_states_read(replay->states, replay->keys[key], range, batch, 100);
		cr_assert(count > 0 && seen + count <= list->len);
		bool agree = true;
		for (size_t i = 0; i < count; i++)
			agree &= same_interval(&batch[i], interval_at(list, seen++));
		cr_assert(agree, "key %d, before interval %zu", key, seen);
		range.begin = batch[count - 1].end;
	}
	cr_assert_eq(seen, list->len);
	cr_assert_eq(tw_states_change_count(replay->states, replay->keys[key]), list->len - 1);
}

static void check_edges_of_an_interval(const Replay *replay, int key)
{
	const TwInterval *expected =
		interval_at(replay->expected[key], below(replay, replay->expected[key]->len));
	const TwInterval first = tw_states_at(replay->states, replay->keys[key], expected->begin);
	const TwInterval last = tw_states_at(replay->states, replay->keys[key], expected->end - 1);
	cr_assert(same_interval(&first, expected) && same_interval(&last, expected));
}

static uint64_t time_spent(const GArray *list, const TwValue *value, TwTime begin, TwTime end)
{
	size_t first = 0;
	for (size_t step = list->len; step > 0; step /= 2) {
		while (first + step < list->len && interval_at(list, first + step)->begin <= begin)
			first += step;
	}
	uint64_t total = 0;
	for (size_t i = first; i < list->len && interval_at(list, i)->begin < end; i++) {
		if (tw_value_equal(&interval_at(list, i)->value, value))
			total += MIN(end, interval_at(list, i)->end) - MAX(begin, interval_at(list, i)->begin);
	}
	return total;
}

static bool slice_is_right(const GArray *list, const TwSlice *slice, TwTime begin, TwTime end)
{
	uint64_t total = 0;
	for (size_t i = 0; i < slice->count; i++) {
		const TwShare *share = &slice->shares[i];
		if (share->duration == 0 || share->duration != time_spent(list, &share->value, begin, end) ||
		    (i > 0 && share->duration > share[-1].duration))
			return false;
		total += share->duration;
	}
	return total == (uint64_t)(end - begin);
}

/* From slices of under a nanosecond to slices of the whole history. */
static void check_slices(const Replay *replay, int key)
{
	const GArray *list = replay->expected[key];
	const TwTime change = interval_at(list, below(replay, list->len))->begin;
	const TwTime begin = MAX(START - 9, change) - below(replay, 3);
	const TwDuration span = (TwDuration)1 << below(replay, 40);
	TwTime edges[SLICES + 1];
	TwSlice slices[SLICES];
	for (int i = 0; i <= SLICES; i++)
		edges[i] = begin + span * i / SLICES;
	tw_states_slice(replay->states, replay->keys[key], edges, slices, SLICES);
	bool agree = true;
	for (int i = 0; i < SLICES; i++)
		agree &= slice_is_right(list, &slices[i], edges[i], MAX(edges[i + 1], edges[i] + 1));
	cr_assert(agree, "key %d from %" PRId64 " for %" PRId64, key, begin, span);
}

static void replay_and_compare(uint32_t seed, const char *folder, size_t tail_budget)
{
	const TwInterval nothing = { .begin = TW_TIME_MIN, .end = TW_TIME_MAX };
	g_autoptr(GRand) random = g_rand_new_with_seed(seed);
	g_autoptr(TwStates) states = tw_states_new_in((const char *const[]){ folder, NULL }, tail_budget);
	Replay replay = { .random = random, .states = states, .now = START };
	for (int key = 0; key < KEYS; key++) {
		const char name[] = { (char)('a' + key), 0 };
		replay.keys[key] = tw_states_add_key(states, NULL, name, key == 1 ? TW_KEY_PLAIN : TW_KEY_SUMMARISED);
		replay.expected[key] = g_array_append_val(g_array_new(false, false, sizeof nothing), nothing);
	}
	for (int count = 1; count < 100000; count *= 4) {
		change_at_random(&replay, count);
		for (int key = 0; key < KEYS; key++) {
			check_all_intervals(&replay, key);
			for (int i = 0; i < 10; i++) {
				check_edges_of_an_interval(&replay, key);
				check_slices(&replay, key);
			}
		}
	}
	cr_assert_gt(replay.expected[0]->len, TW_LEAF_INTERVALS * TW_NODE_BRANCHES * TW_NODE_BRANCHES);
	for (int key = 0; key < KEYS; key++)
		g_array_unref(replay.expected[key]);
}

Test(replay, with_room_for_open_leaves)
{
	replay_and_compare(1, test_folder(), SIZE_MAX);
	replay_and_compare(2, test_folder(), SIZE_MAX);
}

Test(replay, with_open_leaves_parked)
{
	replay_and_compare(3, test_folder(), 0);
	replay_and_compare(4, test_folder(), 700);
}

Test(replay, with_no_folder_to_write_in)
{
	replay_and_compare(5, "/dev/null/nowhere", 700);
}

Test(replay, an_interval_can_span_nearly_all_time)
{
	g_autoptr(TwStates) states = tw_states_new();
	TwKey *key = tw_states_add_key(states, NULL, "key", TW_KEY_SUMMARISED);
	tw_states_set(states, key, TW_TIME_MIN + 2, tw_atom_signed(1));
	tw_states_set(states, key, TW_TIME_MAX - 1, tw_atom_signed(2));
	tw_states_commit(states, TW_TIME_MAX);
	const TwInterval middle = tw_states_at(states, key, 0);
	cr_assert(same_interval(&middle, &(TwInterval){ tw_value_signed(1), TW_TIME_MIN + 2, TW_TIME_MAX - 1 }));
	cr_assert_eq(tw_states_at(states, key, TW_TIME_MAX).value.signed_int, 2);
}
