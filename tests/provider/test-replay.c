/* A replay from the middle of a trace against the history of the whole: it may know less, but nothing else.
 */
#include <criterion/criterion.h>
#include <inttypes.h>

#include "base/value.h"
#include "provider/replay.h"
#include "state/query.h"
#include "tests/provider/expect.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"
#include "tracewalk/cursor.h"

enum {
	MOMENTS = 12
};

typedef struct {
	const TwStates *history;
	size_t known; /* Intervals that said something. */
	size_t wrong;
} Verdict;

static bool is(const TwValue *value, const char *text)
{
	const TwValue wanted = tw_value_string(text);
	return tw_value_equal(value, &wanted);
}

static const TwKey *counterpart(const TwStates *states, const TwKey *key)
{
	const TwKey *parent = tw_key_parent(key) ? counterpart(states, tw_key_parent(key)) : NULL;
	return parent || !tw_key_parent(key) ? tw_states_child(states, parent, tw_key_name(key)) : NULL;
}

static bool agrees(const TwValue *said, const TwValue *truth)
{
	if (is(said, "running") && (is(truth, "user") || is(truth, "syscall")))
		return true;
	return tw_value_equal(said, truth) || is(truth, "unknown");
}

static bool holds_throughout(const TwStates *history, const TwKey *key, const TwInterval *said)
{
	for (TwTime time = said->begin; key && time < said->end;) {
		const TwInterval truth = tw_states_at(history, key, time);
		if (!agrees(&said->value, &truth.value))
			return false;
		time = truth.end;
	}
	return key != NULL;
}

/* A stack may lack its outer frames, so a frame may be at any depth of the history's. */
static bool is_borne_out(const TwStates *history, const TwKey *key, const TwInterval *said)
{
	const TwKey *parent = tw_key_parent(key);
	if (!parent || strcmp(tw_key_name(parent), "stack") != 0)
		return holds_throughout(history, counterpart(history, key), said);
	const TwKey *stack = counterpart(history, parent);
	for (int depth = 0; stack; depth++) {
		g_autofree char *name = g_strdup_printf("%d", depth);
		const TwKey *frame = tw_states_child(history, stack, name);
		if (!frame || holds_throughout(history, frame, said))
			return frame != NULL;
	}
	return false;
}

static void judge_key(Verdict *verdict, const TwReplay *replay, const TwKey *key)
{
	for (TwTime time = replay->range.begin; time < replay->range.end;) {
		TwInterval said = tw_states_at(replay->states, key, time);
		said.begin = time;
		time = said.end = MIN(said.end, replay->range.end);
		if (said.value.kind == TW_VALUE_NONE || is(&said.value, "unknown"))
			continue;
		verdict->known++;
		if (is_borne_out(verdict->history, key, &said))
			continue;
		g_autofree char *path = tw_key_path(key);
		if (verdict->wrong++ < 5)
			cr_expect_fail("%s is not %s from %" PRId64 " to %" PRId64, path,
			               said.value.kind == TW_VALUE_STRING ? said.value.bytes.data : "that", said.begin,
			               said.end);
	}
}

static GArray *event_times(const TwTraceset *traceset)
{
	GArray *times = g_array_new(false, false, sizeof(TwTime));
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	while (tw_cursor_next(cursor) == TW_STEP_OK) {
		const TwTime time = tw_event_sort_time(tw_cursor_event(cursor));
		g_array_append_val(times, time);
	}
	return times;
}

static TwReplay replay_at(const TwTraceset *traceset, TwTime moment, TwReplaySize size,
                          const TwStates *history)
{
	TwReplay replay = { 0 };
	g_autoptr(TwJob) job = tw_replay_job(&replay, traceset, moment, size, history);
	cr_assert_eq(tw_job_run(job), TW_JOB_DONE);
	return replay;
}

static void expect_right_or_unknown(const char *path, TwReplaySize size)
{
	g_autoptr(TwTraceset) traceset = open_traceset(path);
	g_autoptr(TwStates) history = build_states(path);
	g_autoptr(GArray) times = event_times(traceset);
	g_autoptr(GRand) random = g_rand_new_with_seed(5);
	Verdict verdict = { .history = history };
	for (int i = 0; i < MOMENTS; i++) {
		const TwTime moment = g_array_index(times, TwTime, g_rand_int_range(random, 0, (int)times->len));
		const TwReplay replay = replay_at(traceset, moment, size, NULL);
		cr_expect(replay.range.begin <= moment && moment < replay.range.end);
		for (size_t k = 0; k < tw_states_key_count(replay.states); k++)
			judge_key(&verdict, &replay, tw_states_key(replay.states, k));
		tw_states_free(replay.states);
	}
	cr_expect_eq(verdict.wrong, 0, "%zu of %zu are wrong", verdict.wrong, verdict.known);
	cr_expect_gt(verdict.known, MOMENTS * size.reach / 4);
}

static const TwReplaySize small = { .reach = 400, .run_up = 300 };

Test(replay, of_the_demo_is_right_or_unknown)
{
	expect_right_or_unknown(test_demo(), small);
}

Test(replay, of_a_busy_kernel_is_right_or_unknown)
{
	expect_right_or_unknown(test_recorded("kernel-busy"), (TwReplaySize){ 3000, 1000 });
}

Test(replay, of_perf_is_right_or_unknown)
{
	expect_right_or_unknown(test_recorded("perf-ctf"), small);
}

Test(replay, of_a_lossy_trace_is_right_or_unknown)
{
	expect_right_or_unknown(test_recorded("lossy"), small);
}

Test(replay, of_an_unknown_trace_is_right_or_unknown)
{
	expect_right_or_unknown(test_shared("traces/public/lttng-php"), (TwReplaySize){ 100, 50 });
}

Test(replay, covers_its_reach_on_both_sides_and_no_more)
{
	g_autoptr(TwTraceset) traceset = open_traceset(test_demo());
	g_autoptr(GArray) times = event_times(traceset);
	const TwTime *at = &g_array_index(times, TwTime, times->len / 2);
	cr_assert_lt(at[-1], at[0]);
	const TwReplay replay = replay_at(traceset, *at, small, NULL);
	cr_expect_eq(replay.range.begin, at[-400]);
	cr_expect_eq(replay.range.end, at[400]);
	cr_expect_eq(tw_states_built_until(replay.states), at[400]);
	tw_states_free(replay.states);
}

Test(replay, gives_up_where_the_history_is_close_behind)
{
	g_autoptr(TwTraceset) traceset = open_traceset(test_demo());
	g_autoptr(GArray) times = event_times(traceset);
	const TwTime *at = &g_array_index(times, TwTime, times->len / 2);
	g_autoptr(TwStates) history = tw_states_new();
	cr_expect_null(replay_at(traceset, g_array_index(times, TwTime, 500), small, history).states);
	g_autoptr(TwJob) job = tw_states_build(history, traceset, at[-600]);
	tw_job_run(job);
	cr_expect_null(replay_at(traceset, *at, small, history).states);
	g_autoptr(TwStates) further = replay_at(traceset, at[200], small, history).states;
	cr_expect_not_null(further);
}
