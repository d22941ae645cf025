#include "tests/api/fixture.h"
#include "tests/support/run.h"

static TwAssignment assign(const TwTrace *trace, const char *key, int64_t number, TwTime begin, TwTime end)
{
	return (TwAssignment){ trace, key, { { .kind = TW_VALUE_SIGNED, .signed_int = number }, begin, end } };
}

static const TwKeyInterval *entry(const GArray *list, guint index)
{
	cr_assert_lt(index, list->len);
	return &g_array_index(list, TwKeyInterval, index);
}

Test(states, are_set_kept_and_listed_for_several_keys)
{
	const char *folder = test_folder();
	write_ticks(test_path(folder, "a"), "a", 100, 2);
	write_ticks(test_path(folder, "b"), "b", 100, 2);
	g_autoptr(TwTraceset) traceset = open_path(folder);
	const TwAssignment assignments[] = {
		assign(NULL, "phase", 1, 100, 110),
		assign(NULL, "phase", 2, 110, 130),
		assign(NULL, "load", 2, 105, TW_TIME_MAX),
		assign(tw_traceset_trace(traceset, 0), "rack", 7, TW_TIME_MIN, TW_TIME_MAX),
		assign(tw_traceset_trace(traceset, 1), "rack", 8, TW_TIME_MIN, TW_TIME_MAX),
	};
	g_autoptr(TwUserStates) writer = tw_user_states_open(traceset);
	cr_assert(tw_user_states_set(writer, assignments, G_N_ELEMENTS(assignments), NULL));
	g_autoptr(TwUserStates) reader = tw_user_states_open(traceset);
	g_autoptr(TwStates) states = tw_user_states_load(reader);

	const TwKey *const keys[] = { tw_states_find_key(states, "phase", NULL),
		                          tw_states_find_key(states, "load", NULL) };
	const TwInterval at = tw_states_at(states, keys[0], 110);
	cr_expect(at.value.signed_int == 2 && at.begin == 110 && at.end == 130);
	g_autoptr(GArray) all = tw_states_list_intervals(states, keys, 2, (TwRange){ 106, 120 }, NULL);
	cr_expect(all->len == 3 && entry(all, 0)->interval.begin == 100 && entry(all, 1)->key == keys[1]);
	g_autoptr(GArray) twos = tw_states_list_intervals(states, keys, 2, tw_range_all(), &at.value);
	cr_expect(twos->len == 2 && entry(twos, 0)->interval.end == TW_TIME_MAX &&
	          entry(twos, 1)->key == keys[0]);

	GError *error = NULL;
	cr_expect_null(tw_states_find_key(states, "pha*", &error));
	expect_error(&error, TW_ERROR_NOT_FOUND, "pha*");
	cr_expect_null(tw_states_find_key(states, "rack", &error));
	expect_error(&error, TW_ERROR_USAGE, "2 keys");
	g_autofree char *path = g_strdup_printf("traces/%s/rack", tw_trace_name(tw_traceset_trace(traceset, 1)));
	cr_expect_eq(tw_states_at(states, tw_states_find_key(states, path, NULL), 0).value.signed_int, 8);
}

Test(states, a_long_history_is_listed_without_gaps)
{
	g_autoptr(TwTraceset) traceset = open_path(test_demo());
	cr_assert(tw_traceset_has_states(traceset));
	g_autoptr(TwStates) states = tw_states_new();
	g_autoptr(TwJob) job = tw_states_build(states, traceset, TW_TIME_MAX);
	cr_assert_eq(tw_job_run(job), TW_JOB_DONE);
	const TwKey *key = tw_states_find_key(states, "cpus/1/thread", NULL);
	cr_assert(key);
	cr_expect_eq(tw_states_find_key(states, "hosts/demo/cpus/1/thread", NULL), key);
	g_autoptr(GArray) list = tw_states_list_intervals(states, &key, 1, tw_range_all(), NULL);
	cr_expect_gt(list->len, 512);
	TwTime reached = TW_TIME_MIN;
	for (guint i = 0; i < list->len; i++) {
		cr_assert_eq(entry(list, i)->interval.begin, reached);
		reached = entry(list, i)->interval.end;
	}
	cr_expect_eq(reached, TW_TIME_MAX);
}

static size_t count_cached_states(void)
{
	g_autoptr(TestRun) run = TEST_RUN("sh", "-c", "find \"$XDG_CACHE_HOME\" -type f -name histories");
	return test_count_of(run->out, "\n");
}

Test(states, are_cached_beside_those_of_the_program)
{
	g_autoptr(TestRun) run = TEST_TRACEWALK("state", "--key=threads/203/pid", "--at=50%", test_demo());
	cr_assert_eq(run->status, 0, "%s", run->err);
	cr_assert_eq(count_cached_states(), 1);
	for (int round = 0; round < 2; round++) {
		g_autoptr(TwTraceset) traceset = open_path(test_demo());
		g_autoptr(TwStates) states = tw_states_new();
		g_autoptr(TwJob) job = tw_states_load_or_build(states, traceset);
		tw_job_run(job);
		TwRange range;
		cr_assert(tw_traceset_range(traceset, &range));
		const TwKey *key = tw_states_find_key(states, "threads/203/pid", NULL);
		cr_expect_eq(tw_states_at(states, key, range.begin + 3 * TW_SECOND / 2).value.signed_int, 198);
		cr_expect_eq(count_cached_states(), 2);
	}
}
