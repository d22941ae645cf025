/* Keys with more values than a summary holds, against plain lists. */
#include <criterion/criterion.h>

#include "base/value.h"
#include "state/query.h"
#include "state/states.h"

#define CHANGES 40000
#define STEP INT64_C(1000000)
#define SLICES 7

static TwKey *fill_at_random(TwStates *states, GRand *random, int64_t *numbers)
{
	TwKey *key = tw_states_add_key(states, NULL, "key", TW_KEY_SUMMARISED);
	for (int i = 0; i < CHANGES; i++) {
		const int limit = i % 997 == 0 ? 1000000 : i < CHANGES / 2 ? 2 : 300;
		numbers[i] = g_rand_int_range(random, -limit, limit);
		tw_states_set(states, key, i * STEP, tw_atom_signed(numbers[i]));
	}
	tw_states_commit(states, TW_TIME_MAX);
	return key;
}

Test(slices, have_the_exact_extremes_at_any_zoom)
{
	g_autoptr(TwStates) states = tw_states_new();
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	g_autofree int64_t *numbers = g_new(int64_t, CHANGES);
	const TwKey *key = fill_at_random(states, random, numbers);
	for (int width = 1; width * SLICES < CHANGES; width += 1 + width / 4) {
		const int first = g_rand_int_range(random, 0, CHANGES - width * SLICES);
		TwTime edges[SLICES + 1];
		TwSlice slices[SLICES];
		for (int i = 0; i <= SLICES; i++)
			edges[i] = (first + i * width) * STEP;
		tw_states_slice(states, key, edges, slices, SLICES);
		for (int i = 0; i < SLICES; i++) {
			int64_t least = INT64_MAX;
			int64_t greatest = INT64_MIN;
			for (int64_t at = edges[i] / STEP; at < edges[i + 1] / STEP; at++) {
				least = MIN(least, numbers[at]);
				greatest = MAX(greatest, numbers[at]);
			}
			cr_assert(slices[i].min.signed_int == least && slices[i].max.signed_int == greatest, "width %d",
			          width);
		}
	}
}

Test(slices, summaries_hide_no_change_to_a_value)
{
	g_autoptr(TwStates) states = tw_states_new();
	g_autoptr(GRand) random = g_rand_new_with_seed(2);
	g_autofree int64_t *numbers = g_new(int64_t, CHANGES);
	g_autofree TwInterval *found = g_new(TwInterval, CHANGES);
	const TwKey *key = fill_at_random(states, random, numbers);
	for (int pick = 0; pick < CHANGES; pick += 997 * 3 + pick % 2 + (pick > CHANGES / 4)) {
		const TwValue value = tw_value_signed(numbers[pick]);
		const size_t count =
			tw_states_read_value(states, key, (TwRange){ TW_TIME_MIN, TW_TIME_MAX }, &value, found, CHANGES);
		size_t seen = 0;
		bool agree = true;
		for (int i = 0; i < CHANGES; i++) {
			if (numbers[i] == numbers[pick] && (i == 0 || numbers[i - 1] != numbers[i]))
				agree &= seen < count && found[seen++].begin == i * STEP;
		}
		cr_assert(agree && seen == count);
	}
}

Test(slices, keep_a_microsecond_among_many_values_in_ten_seconds)
{
	g_autoptr(TwStates) states = tw_states_new();
	TwKey *key = tw_states_add_key(states, NULL, "key", TW_KEY_SUMMARISED);
	for (int i = 0; i < 10000; i++) {
		tw_states_set(states, key, i * STEP, tw_atom_signed(i % 2 ? 40 : i % 200));
		if (i == 4321)
			tw_states_set(states, key, (i + 1) * STEP - 1000, tw_atom_signed(51));
	}
	tw_states_commit(states, TW_TIME_MAX);
	TwSlice slice;
	tw_states_slice(states, key, (TwTime[]){ 0, 10000 * STEP }, &slice, 1);
	const TwShare *briefest = &slice.shares[slice.count - 1];
	cr_expect(briefest->value.signed_int == 51 && briefest->duration == 1000);
	cr_expect_eq(slice.shares[0].value.signed_int, 40);
	cr_expect_gt(slice.others, 0);
}

Test(slices, a_sketch_is_exact_between_edges_that_moved_a_little)
{
	g_autoptr(TwStates) states = tw_states_new();
	TwKey *key = tw_states_add_key(states, NULL, "key", TW_KEY_SUMMARISED);
	for (int i = 0; i < CHANGES; i++)
		tw_states_set(states, key, i * STEP, tw_atom_signed(i));
	tw_states_commit(states, TW_TIME_MAX);
	int moved = 0;
	for (int width = 1; width * SLICES < CHANGES - 5; width += 1 + width / 4) {
		TwTime edges[SLICES + 1];
		TwSlice slices[SLICES];
		for (int i = 0; i <= SLICES; i++)
			edges[i] = (5 + i * width) * STEP;
		tw_states_sketch(states, key, edges, slices, SLICES);
		for (int i = 0; i < SLICES; i++) {
			const int64_t first = slices[i].min.signed_int;
			const int64_t shift = first - edges[i] / STEP;
			cr_assert(ABS(shift) <= width / 4 && first == (i ? slices[i - 1].max.signed_int + 1 : 5));
			cr_assert_eq(slices[i].others, (slices[i].max.signed_int + 1 - first - slices[i].count) * STEP);
			moved += shift != 0;
		}
		cr_assert_eq(slices[SLICES - 1].max.signed_int + 1, edges[SLICES] / STEP);
	}
	cr_expect_gt(moved, 0);
}
