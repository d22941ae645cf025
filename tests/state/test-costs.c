/* What the store takes in bytes and memory, and that it holds up when the disk or a reader gets in its way.
 */
#include <criterion/criterion.h>
#include <fcntl.h>
#include <sys/resource.h>

#include "state/commit.h"
#include "state/query.h"
#include "state/states.h"
#include "tests/support/sandbox.h"

#define BUDGET ((size_t)64 * 1024)
#define STEP 3000
#define CHANGES 600000

static TwStates *new_states(const char *folder, size_t key_count)
{
	TwStates *states = tw_states_new_in((const char *const[]){ folder, NULL }, BUDGET);
	for (size_t i = 0; i < key_count; i++) {
		g_autofree char *name = g_strdup_printf("%zu", i);
		tw_states_add_key(states, NULL, name, TW_KEY_SUMMARISED);
	}
	return states;
}

/* The keys take turns, and each counts from 0 to 4 and starts again. */
static gpointer fill(gpointer data)
{
	TwStates *states = data;
	const int64_t keys = (int64_t)states->key_count;
	for (int64_t i = 0; i < CHANGES; i++) {
		tw_states_set(states, tw_states_key_locked(states, i % keys), i * STEP, tw_atom_signed(i / keys % 5));
		if (i % 1000 == 0)
			tw_states_commit_soon(states, i * STEP);
	}
	tw_states_commit(states, TW_TIME_MAX);
	return NULL;
}

static bool holds_its_count(const TwStates *states, TwTime time)
{
	const TwInterval interval = tw_states_at(states, tw_states_key(states, 0), time);
	return interval.value.signed_int == time / STEP % 5 && interval.begin == time / STEP * STEP;
}

static void expect_all_counts(const TwStates *states)
{
	for (TwTime time = 0; time < (TwTime)CHANGES * STEP; time += 9999991)
		cr_assert(holds_its_count(states, time));
}

Test(costs, a_change_takes_under_six_bytes_in_a_file_with_no_name)
{
	const char *folder = test_folder();
	g_autoptr(TwStates) states = new_states(folder, 50);
	fill(states);
	cr_expect_lt(tw_spill_size(states->pool.spill), (uint64_t)6 * CHANGES);
	cr_expect_lt(states->pool.spill->held_length, 300000);
	g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
	cr_expect_null(g_dir_read_name(listing));
}

Test(costs, open_leaves_keep_to_their_budget_however_many_keys_there_are)
{
	g_autoptr(TwStates) states = new_states(test_folder(), 20000);
	fill(states);
	cr_expect_leq(states->pool.tails.bytes, BUDGET);
	cr_expect_lt(states->pool.spill->held_length, 300000);
	cr_expect_eq(
		tw_states_at(states, tw_states_key(states, 7), (TwTime)(13 * 20000 + 7) * STEP).value.signed_int, 3);
}

Test(costs, a_parked_leaf_is_summarised_without_being_read_back)
{
	g_autoptr(TwStates) states = new_states(test_folder(), 4000);
	/* Any read of what has reached the file would fail, and mark the spill as damaged. */
	states->pool.spill->descriptor = open("/dev/null", O_WRONLY | O_CLOEXEC);
	fill(states);
	cr_expect_gt(states->pool.spill->held_from, 0);
	cr_expect_eq(tw_states_key(states, 7)->history.spine->leaves, 2);
	cr_expect_not(states->pool.spill->is_damaged);
}

Test(costs, a_key_takes_48_bytes)
{
	const size_t count = 200000;
	g_autoptr(TwStates) states = new_states(test_folder(), count);
	cr_expect_leq(sizeof(TwKey), 48);
	cr_expect_leq(states->key_memory.bytes, count * 48 * 5 / 4);
}

Test(costs, what_the_disk_will_not_take_stays_in_memory)
{
	const struct rlimit limit = { 1000000, 1000000 };
	g_autoptr(TwStates) states = new_states(test_folder(), 1);
	cr_assert_eq(setrlimit(RLIMIT_FSIZE, &limit), 0);
	fill(states);
	cr_expect_gt(states->pool.spill->held_length, 500000);
	cr_expect_lt(states->pool.spill->held_length, tw_spill_size(states->pool.spill) - 500000);
	expect_all_counts(states);
}

Test(costs, a_reader_sees_final_values_while_the_writer_goes_on)
{
	g_autoptr(TwStates) states = new_states(test_folder(), 1);
	tw_states_start_committer(states);
	GThread *writer = g_thread_new("writer", fill, states);
	bool agree = true;
	for (TwTime built = 0; built != TW_TIME_MAX; built = tw_states_built_until(states)) {
		if (built > 0)
			agree &= holds_its_count(states, built - 1) && holds_its_count(states, built / 2);
		g_thread_yield();
	}
	g_thread_join(writer);
	tw_states_stop_committer(states);
	cr_expect(agree);
	expect_all_counts(states);
}

Test(costs, a_relative_cache_home_puts_no_spill_in_the_working_directory)
{
	g_setenv("XDG_CACHE_HOME", "relative", true);
	g_autoptr(TwStates) states = tw_states_new();
	cr_expect(g_path_is_absolute(states->pool.spill->folders[0]), "%s", states->pool.spill->folders[0]);
}
