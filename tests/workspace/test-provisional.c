/* Following a window with replays, and giving way to the history. */
#include <criterion/criterion.h>

#include "state/query.h"
#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"
#include "workspace/provisional.h"

/* One each nanosecond. */
#define EVENTS 700000

typedef struct {
	TwListener listener;
	unsigned reports;
	TwTraceset *traceset;
	TwStates *history;
	TwProvisional *provisional;
} Scene;

static Scene scene;

static void count_report(TwListener *listener)
{
	((Scene *)listener)->reports++;
}

static void open_scene(const char *folder)
{
	scene.listener.changed = count_report;
	scene.traceset = tw_traceset_open((const char *const[]){ folder, NULL }, NULL);
	scene.history = tw_states_new();
	scene.provisional = tw_provisional_new(scene.traceset, scene.history, &scene.listener);
}

static void set_up(void)
{
	const char *folder = test_folder();
	TestTrace *trace =
		test_trace_new(folder, &(TestTraceOptions){ .user_space = true, .packet_size = 65536 });
	const uint32_t tick = test_trace_declare(trace, "tick", "");
	TestStream *stream = test_trace_add_stream(trace, 0);
	for (uint64_t time = 0; time < EVENTS; time++)
		test_stream_raw_event(stream, time, tick, NULL);
	test_trace_finish(trace);
	open_scene(folder);
}

static void tear_down(void)
{
	tw_provisional_free(scene.provisional);
	tw_states_free(scene.history);
	tw_traceset_free(scene.traceset);
}

static TwWindowStates follow(TwTime cursor, TwDuration half)
{
	return tw_provisional_follow(scene.provisional, (TwRange){ cursor - half, cursor + half }, cursor);
}

/* As the browser does: a frame whenever the listener is called. It stops at new states, or with the work. */
static TwWindowStates await(TwTime cursor, TwDuration half)
{
	const TwWindowStates before = follow(cursor, half);
	TwWindowStates now = before;
	while (now.generation == before.generation && tw_provisional_is_busy(scene.provisional)) {
		g_main_context_iteration(NULL, true);
		now = follow(cursor, half);
	}
	return now;
}

static bool covers(TwWindowStates shown, TwTime begin, TwTime end)
{
	return shown.is_provisional && shown.range.begin <= begin && shown.range.end > end;
}

static void build_history(TwTime until)
{
	g_autoptr(TwJob) job = tw_states_build(scene.history, scene.traceset, until);
	tw_job_run(job);
}

Test(provisional, a_jump_is_replayed_then_widened_then_left_alone)
{
	set_up();
	cr_expect_not(follow(400000, 100).is_provisional);
	const TwWindowStates first = await(400000, 100);
	cr_expect(covers(first, 399900, 400100));
	cr_expect_gt(scene.reports, 0);
	const TwWindowStates second = await(400000, 100);
	cr_expect(covers(second, first.range.begin - 1, first.range.end));
	cr_expect_gt(tw_states_key_count(first.states), 0, "the former states last");
	cr_expect_not(tw_provisional_is_busy(scene.provisional));

	cr_expect_eq(follow(410000, 20000).generation, second.generation);
	cr_expect_not(tw_provisional_is_busy(scene.provisional), "a small pan or zoom needs no work");

	cr_expect(covers(follow(520000, 100), 519900, 520100), "a longer pan is served while the next is made");
	cr_expect_gt(await(520000, 100).range.end, second.range.end);
	tear_down();
}

Test(provisional, a_crowded_window_is_filled_from_the_cursor_outwards)
{
	set_up();
	const TwWindowStates first = await(400000, 290000);
	cr_expect(covers(first, 399000, 401000));
	cr_expect_not(covers(first, 110000, 690000));
	await(400000, 290000);
	cr_expect(covers(await(400000, 290000), 110000, 690000));
	cr_expect_not(tw_provisional_is_busy(scene.provisional));
	tear_down();
}

Test(provisional, a_replay_with_very_many_keys_is_not_widened)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare_kernel(trace);
	TestStream *stream = test_trace_add_stream(trace, 0);
	for (unsigned n = 1; n < 50000; n++)
		test_stream_event(stream, n, "sched_switch", "prev_tid=%u next_tid=%u", n, n + 1);
	test_trace_finish(trace);
	open_scene(folder);
	cr_expect(covers(await(48000, 100), 47900, 48100));
	cr_expect_not(tw_provisional_is_busy(scene.provisional));
	tear_down();
}

Test(provisional, the_history_takes_over_when_it_shows_as_much)
{
	set_up();
	const TwWindowStates replayed = await(400000, 100);
	build_history(400050);
	cr_expect_eq(follow(400000, 100).generation, replayed.generation);
	cr_expect_not(tw_provisional_is_busy(scene.provisional));
	const TwWindowStates earlier = follow(399000, 100);
	cr_expect_eq(earlier.states, scene.history);
	cr_expect_not(earlier.is_provisional);
	cr_expect_neq(earlier.generation, replayed.generation);
	tear_down();
}

Test(provisional, nothing_is_replayed_near_the_start)
{
	set_up();
	cr_expect_eq(await(1000, 100).states, scene.history);
	follow(1000, 100);
	cr_expect_not(tw_provisional_is_busy(scene.provisional));
	tear_down();
}
