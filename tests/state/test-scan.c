/* Reading ahead gives what plain reads give, in fewer of them. */
#include <criterion/criterion.h>

#include "state/query.h"
#include "state/scan.h"
#include "state/states.h"

#define STEP 100

/* One key, which counts 1, 2, none, from the time STEP. */
static TwStates *count_to(TwTime changes)
{
	TwStates *states = tw_states_new_in((const char *const[]){ NULL }, SIZE_MAX);
	TwKey *key = tw_states_add_key(states, NULL, "key", TW_KEY_SUMMARISED);
	for (TwTime i = 1; i <= changes; i++)
		tw_states_set(states, key, i * STEP, i % 3 ? tw_atom_signed(i % 3) : TW_NO_ATOM);
	tw_states_commit(states, TW_TIME_MAX);
	return states;
}

Test(scan, agrees_with_plain_reads_in_any_order)
{
	g_autoptr(TwStates) states = count_to(500);
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	TwKeyScan scan;
	tw_key_scan_begin(&scan, states, tw_states_key(states, 0), 40000);
	for (TwTime time = 0; time < 52000; time += g_rand_int_range(random, -300, 400)) {
		const TwRange range = { time, time + g_rand_int_range(random, 0, 500) };
		TwInterval got[4];
		TwInterval wanted[4];
		const size_t count = tw_states_read(states, scan.key, range, wanted, 4);
		cr_assert_eq(tw_key_scan_read(&scan, range, got, 4), count);
		for (size_t i = 0; i < count; i++)
			cr_assert(got[i].begin == wanted[i].begin && got[i].end == wanted[i].end &&
			          tw_value_equal(&got[i].value, &wanted[i].value));
	}
}

Test(scan, near_looks_share_a_read_and_far_ones_seldom_read_ahead)
{
	g_autoptr(TwStates) states = count_to(6400);
	TwKeyScan scan;
	int reads = 0;
	tw_key_scan_begin(&scan, states, tw_states_key(states, 0), TW_TIME_MAX);
	for (TwTime i = 0; i < 128; i++) {
		tw_key_scan_at(&scan, i * STEP);
		reads += scan.misses > 0;
	}
	cr_expect_eq(reads, 2);

	size_t intervals = 0;
	tw_key_scan_begin(&scan, states, scan.key, TW_TIME_MAX);
	for (TwTime i = 0; i < 32; i++) {
		tw_key_scan_at(&scan, i * 200 * STEP);
		intervals += scan.count;
	}
	cr_expect_eq(intervals, 2 * TW_SCAN_INTERVALS + 30);
}

Test(scan, a_lifetime_ends_with_the_last_value)
{
	g_autoptr(TwStates) never = count_to(0);
	g_autoptr(TwStates) ended = count_to(6);
	g_autoptr(TwStates) alive = count_to(7);
	const TwRange empty = tw_states_lifetime(never, tw_states_key(never, 0));
	const TwRange past = tw_states_lifetime(ended, tw_states_key(ended, 0));
	cr_expect_gt(empty.begin, empty.end);
	cr_expect(past.begin == STEP && past.end == 6 * STEP - 1);
	cr_expect_eq(tw_states_lifetime(alive, tw_states_key(alive, 0)).end, TW_TIME_MAX);
}
