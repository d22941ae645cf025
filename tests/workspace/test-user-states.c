/* States that users set: against a naive model, and as they follow traces and survive trouble. */
#include "base/value.h"
#include "state/query.h"
#include "tests/workspace/fixture.h"

#define TICKS 24

static const TwValue values[] = {
	{ .kind = TW_VALUE_NONE },
	{ .kind = TW_VALUE_STRING, .bytes = { "12: \xff\n", 6 } },
	{ .kind = TW_VALUE_STRING, .bytes = { "", 0 } },
	{ .kind = TW_VALUE_SIGNED, .signed_int = INT64_MIN },
	{ .kind = TW_VALUE_UNSIGNED, .unsigned_int = UINT64_MAX },
	{ .kind = TW_VALUE_FLOAT, .real = 0.1 + 0.2 },
	{ .kind = TW_VALUE_BLOB, .bytes = { "a\0b", 3 } },
	{ .kind = TW_VALUE_BOOL, .unsigned_int = 1 },
};

static TwTime time_of(int tick)
{
	return tick == 0 ? TW_TIME_MIN : tick == TICKS ? TW_TIME_MAX : tick;
}

static int below_favouring_zero(GRand *random, int limit)
{
	const int number = g_rand_int_range(random, -2, limit);
	return MAX(number, 0);
}

static TwInterval interval_at(const TwStates *states, const char *path, TwTime time)
{
	const TwKey *key = tw_states_descendant(states, NULL, path);
	return key ? tw_states_at(states, key, time) : (TwInterval){ .begin = TW_TIME_MIN, .end = TW_TIME_MAX };
}

static void expect_model(const TwStates *states, const char *path, const int *model)
{
	for (int begin = 0, end = 0; begin < TICKS; begin = end) {
		while (end < TICKS && model[end] == model[begin])
			end++;
		const TwInterval found = interval_at(states, path, time_of(begin));
		cr_assert(tw_value_equal(&found.value, &values[model[begin]]), "%s at %d", path, begin);
		cr_assert(found.begin == time_of(begin) && found.end == time_of(end), "%s at %d", path, begin);
	}
}

Test(user_states, two_programs_agree_with_a_naive_model)
{
	g_autoptr(TwWorkspace) workspace = open_workspace(write_pair(), NULL);
	const TwTraceset *traceset = tw_workspace_traceset(workspace);
	const TwTrace *trace = tw_traceset_trace(traceset, 1);
	g_autoptr(TwUserStates) one = tw_user_states_open(traceset);
	g_autoptr(TwUserStates) other = tw_user_states_open(traceset);
	g_autoptr(GRand) random = g_rand_new_with_seed(5);
	g_autofree char *owned = g_strconcat("traces/", tw_trace_name(trace), "/a/b", NULL);
	int models[2][TICKS] = { 0 };
	for (int round = 0; round < 60; round++) {
		TwAssignment batch[3];
		const size_t count = 1 + round % G_N_ELEMENTS(batch);
		for (size_t i = 0; i < count; i++) {
			const int begin = below_favouring_zero(random, TICKS);
			const int end = g_rand_int_range(random, begin + 1, TICKS + 1);
			const int value = below_favouring_zero(random, G_N_ELEMENTS(values));
			const bool is_owned = g_rand_boolean(random);
			batch[i] = (TwAssignment){ is_owned ? trace : NULL,
				                       "a/b",
				                       { values[value], time_of(begin), time_of(end) } };
			for (int tick = begin; tick < end; tick++)
				models[is_owned][tick] = value;
		}
		TwUserStates *user = g_rand_boolean(random) ? one : other;
		cr_assert(tw_user_states_set(user, batch, count, NULL));
		g_autoptr(TwStates) states = tw_user_states_load(user);
		expect_model(states, "a/b", models[0]);
		expect_model(states, owned, models[1]);
	}
}

static void set_from_2000(TwWorkspace *workspace, const TwTrace *trace, const char *key)
{
	const TwAssignment assignment = { trace, key, { tw_value_signed(7), 2000, TW_TIME_MAX } };
	cr_assert(tw_workspace_set_state(workspace, &assignment, NULL));
}

Test(user_states, follow_their_trace_and_stay_out_of_the_built_ones)
{
	const char *pair = write_pair();
	g_autoptr(TwWorkspace) both = open_workspace(pair, NULL);
	set_from_2000(both, NULL, "shared");
	set_from_2000(both, tw_traceset_trace(tw_workspace_traceset(both), 0), "own");
	cr_expect_eq(tw_states_key_count(tw_workspace_states(both)), 0);

	g_autofree char *kernel = g_build_filename(pair, "kernel", NULL);
	g_autoptr(TwWorkspace) moved = open_workspace(kernel, "kernel=500ns");
	const TwInterval own = interval_at(tw_workspace_user_states(moved), "traces/kernel/own", 3000);
	cr_expect(own.value.signed_int == 7 && own.begin == 2500 && own.end == TW_TIME_MAX);

	g_autofree char *ust = g_build_filename(pair, "ust", NULL);
	g_autoptr(TwWorkspace) alone = open_workspace(ust, NULL);
	g_autoptr(GPtrArray) keys = tw_states_find_keys(tw_workspace_user_states(alone), "*");
	cr_assert_eq(keys->len, 1);
	cr_expect_str_eq(tw_key_name(keys->pdata[0]), "shared");
}

Test(user_states, a_damaged_file_is_set_aside_and_its_entries_recovered)
{
	g_autoptr(TwWorkspace) workspace = open_workspace(write_trace(test_folder(), "t", 3), NULL);
	set_from_2000(workspace, NULL, "kept");
	g_autofree char *identity = tw_trace_identity(tw_traceset_trace(tw_workspace_traceset(workspace), 0));
	g_autofree char *path = g_strdup_printf("%s/tracewalk/states/%s.yaml", g_get_user_data_dir(), identity);
	g_autofree char *text = NULL;
	cr_assert(g_file_get_contents(path, &text, NULL, NULL));
	g_autofree char *damaged = g_strconcat(text, "- key: [\n", NULL);
	cr_assert(g_file_set_contents(path, damaged, -1, NULL));

	cr_expect_eq(interval_at(tw_workspace_user_states(workspace), "kept", 2000).value.signed_int, 7);
	g_autofree char *warning = tw_workspace_take_warning(workspace);
	cr_expect(warning && strstr(warning, "damaged state file"));
	g_autofree char *aside = g_strconcat(path, ".damaged-1", NULL);
	g_autofree char *kept = NULL;
	cr_assert(g_file_get_contents(aside, &kept, NULL, NULL));
	cr_expect_str_eq(kept, damaged);
}

static void set_always(const char *path, int64_t number)
{
	g_autoptr(TwWorkspace) workspace = open_workspace(path, NULL);
	const TwAssignment assignment = { NULL, "a", { tw_value_signed(number), TW_TIME_MIN, TW_TIME_MAX } };
	cr_assert(tw_workspace_set_state(workspace, &assignment, NULL));
}

static int64_t number_in(const char *path)
{
	g_autoptr(TwWorkspace) workspace = open_workspace(path, NULL);
	return interval_at(tw_workspace_user_states(workspace), "a", 0).value.signed_int;
}

Test(user_states, setting_with_one_trace_open_takes_nothing_from_the_other)
{
	const char *pair = write_pair();
	g_autofree char *kernel = g_build_filename(pair, "kernel", NULL);
	g_autofree char *ust = g_build_filename(pair, "ust", NULL);
	set_always(pair, 1);
	set_always(ust, 2);
	cr_expect_eq(number_in(kernel), 1);
	cr_expect_eq(number_in(ust), 2);
	cr_expect_eq(number_in(pair), 2);
}

Test(user_states, the_last_one_set_holds_when_traces_come_together)
{
	const char *pair = write_pair();
	g_autofree char *kernel = g_build_filename(pair, "kernel", NULL);
	g_autofree char *ust = g_build_filename(pair, "ust", NULL);
	set_always(kernel, 1);
	set_always(kernel, 2);
	set_always(ust, 3);
	cr_expect_eq(number_in(pair), 3);
}
