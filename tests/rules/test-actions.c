/* What rules do to keys. */
#include <criterion/criterion.h>

#include "provider/replay.h"
#include "tests/rules/fixture.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"

static TwValue value_at(const TwStates *states, const char *key, TwTime time)
{
	return tw_states_at(states, only_key(states, key), time).value;
}

Test(actions, run_in_order_and_see_each_other)
{
	g_autoptr(TwStates) states =
		build_with(write_app_trace("10 a n=1; 20 a n=2; 30 b; 40 a n=-3"), "rules:\n"
	                                                                       "- on: app:a\n"
	                                                                       "  set:\n"
	                                                                       "    x/old: '{state(x/new)}'\n"
	                                                                       "    x/new: {n}\n"
	                                                                       "- if: state ( 'x/new' ) == 2\n"
	                                                                       "  add: {twos: 1}\n"
	                                                                       "- on: '*:b'\n"
	                                                                       "  clear: x\n");
	expect_history(states, "x/new", "10:1 20:2 30:- 40:-3");
	expect_history(states, "x/old", "20:1 30:-");
	expect_history(states, "twos", "20:1 30:2");
}

Test(actions, values_are_templates_or_keep_their_types)
{
	g_autoptr(TwStates) states = build_with(
		write_app_trace("10 a n=1500000 m=255 text=hi real=0.5 context.vtid=7 context.procname=me"),
		"define: {who: '{comm}-{tid}'}\n"
		"rules:\n"
		"- on: app:a\n"
		"  set:\n"
		"    words: '$who {{{text}}} $$5 {hex(m & 15)} {duration(n)} {real} {name}'\n"
		"    other: ['{state(none)}!', '{symbol(m) | absent | \"a|b}\"}']\n"
		"    real: '{real}'\n"
		"    wide: '{m}'\n"
		"    half: 0.5\n"
		"    agent: 007\n"
		"    by/{text}-{m}/n: 1\n"
		"    by/{state(none)}/n: 2\n");
	expect_history(states, "words", "10:me-7 {hi} $5 0xf 1.5 ms 0.5 app:a");
	expect_history(states, "other", "10:a|b}");
	expect_history(states, "agent", "10:007");
	expect_history(states, "by/*/n", "10:1");
	expect_history(states, "by/hi-255/n", "10:1");
	cr_expect_eq(value_at(states, "wide", 10).kind, TW_VALUE_UNSIGNED);
	cr_expect_eq(value_at(states, "real", 10).real, 0.5);
	cr_expect_eq(value_at(states, "half", 10).real, 0.5);
}

Test(actions, look_ups_chain_through_notes_that_have_no_history)
{
	g_autoptr(TwStates) states =
		build_with(write_app_trace("1 a n=5 text=_node; 2 b n=9 m=5; 3 c n=9; 4 c n=8"),
	               "rules:\n"
	               "- {on: app:a, set: {'_nodes/{n}': '{text}', 'seen/{text}': 1}}\n"
	               "- {on: app:b, set: {'timers/{n}/_node': '{m}'}}\n"
	               "- {on: app:c, set: {owner: '{state(_nodes/{state(timers/{n}/_node)})}'}}\n");
	expect_history(states, "owner", "3:_node 4:-");
	expect_history(states, "*_*", "1:1");
}

Test(actions, sums_are_exact_and_then_floats)
{
	g_autoptr(TwStates) states = build_with(
		write_app_trace("1 a m=9007199254740993; 2 b m=9007199254740992; 3 a m=18446744073709551615; 4 c"),
		"rules:\n"
		"- {on: app:a, add: {sum: '{m}'}}\n"
		"- {on: app:b, add: {sum: '-{m}'}}\n"
		"- {on: app:c, add: {sum: '{text}'}}\n");
	cr_expect_eq(value_at(states, "sum", 2).signed_int, 1);
	cr_expect_eq(value_at(states, "sum", 3).real, 0x1p64);
	cr_expect_str_eq(value_at(states, "sum", 4).bytes.data, "unknown");
}

#define STACK_RULES                                                                                          \
	"rules:\n"                                                                                               \
	"- {on: app:a, push: {s: '{text}'}}\n"                                                                   \
	"- {on: app:b, pop: {s: '{text}'}}\n"                                                                    \
	"- {on: app:c, pop: s}\n"                                                                                \
	"- {on: '*', set: {top: '{state(s)}'}}\n"

Test(actions, unbalanced_exits_unwind_or_are_ignored)
{
	g_autoptr(TwStates) states = build_with(
		write_app_trace(
			"1 c; 2 a text=f; 3 a text=g; 4 a text=h; 5 b text=x; 6 b text=g; 7 c; 8 c; 9 a text=k"),
		STACK_RULES);
	expect_history(states, "s/0", "2:f 7:- 9:k");
	expect_history(states, "s/1", "3:g 6:-");
	expect_history(states, "s/2", "4:h 6:-");
	expect_history(states, "top", "2:f 3:g 4:h 6:f 7:- 9:k");
}

Test(actions, a_stack_that_only_grows_makes_no_more_keys_and_still_balances)
{
	g_autoptr(GString) events = g_string_new("1 a text=f");
	for (int i = 2; i <= 2199; i++)
		g_string_append_printf(events, "; %d %s text=g", i, i <= 1100 ? "a" : "b");
	g_autoptr(TwStates) states = build_with(write_app_trace(events->str), STACK_RULES);
	expect_history(states, "s/0", "1:f");
	expect_history(states, "s/1", "2:g 2199:-");
	expect_no_key(states, "s/1024");
}

Test(actions, a_loss_makes_all_but_kept_keys_unknown)
{
	g_autoptr(TwStates) states =
		build_with(write_app_trace("10 a text=f; 11 a text=g; 20 lost; 30 b; 40 a text=h"),
	               "keep: k/*\n"
	               "rules:\n"
	               "- on: app:a\n"
	               "  set: {last: '{text}', k/last: '{text}'}\n"
	               "  add: {count: 1}\n"
	               "  push: {s: '{text}'}\n"
	               "- {on: app:b, set: {copy: 'was {state(last)}'}}\n");
	expect_history(states, "last", "10:f 11:g 20:unknown 40:h");
	expect_history(states, "k/last", "10:f 11:g 40:h");
	expect_history(states, "count", "10:1 11:2 20:unknown");
	expect_history(states, "copy", "30:unknown");
	expect_history(states, "s/0", "10:f 20:unknown 40:h");
	expect_history(states, "s/1", "11:g 20:-");
}

Test(actions, hosts_have_their_own_keys_and_losses)
{
	const char *folder = test_folder();
	for (int i = 0; i < 2; i++) {
		TestTrace *trace = app_trace_new(test_path(folder, i ? "b" : "a"), i ? "beta" : "alpha");
		TestStream *stream = test_trace_add_stream(trace, 0);
		test_stream_event(stream, 10 + i, "app:a", "n=%d", i + 1);
		if (i == 0)
			lose_events(stream, 20, 1);
		test_stream_event(stream, 30 + i, "app:a", "n=5");
		test_trace_finish(trace);
	}
	g_autoptr(TwStates) states = build_with(folder, "rules: [{on: app:a, add: {sum: '{n}'}}]");
	expect_history(states, "hosts/alpha/sum", "10:1 20:unknown 31:-");
	expect_history(states, "hosts/beta/sum", "11:2 31:7");
}

Test(actions, a_kernel_event_has_the_thread_and_states_that_linux_gives)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare_kernel(trace);
	test_trace_declare(trace, "ping", "");
	TestStream *stream = test_trace_add_stream(trace, 2);
	test_stream_event(stream, 10, "sched_switch", "next_tid=7 next_comm=seven");
	test_stream_event(stream, 20, "ping", "");
	test_stream_event(stream, 30, "sched_switch",
	                  "prev_tid=7 prev_comm=seven prev_state=1 next_tid=8 next_comm=eight");
	test_stream_event(stream, 40, "ping", "");
	test_trace_finish(trace);
	g_autoptr(TwStates) states =
		build_with(folder, "rules: [{on: ping, set: {by: '{comm} {tid} {state(threads/7/status)}'}}]");
	expect_history(states, "by", "20:seven 7 user 40:eight 8 blocked");
}

Test(actions, enumerations_give_labels_or_numbers)
{
	g_autoptr(TwStates) states = build_with(
		test_demo(),
		"rules: [{on: shop:state, if: 'state == \"STOPPED\"', set: {end: '{state} {number(state)}'}}]");
	cr_expect_str_eq(value_at(states, "end", TW_TIME_MAX - 1).bytes.data, "STOPPED 5");
}

Test(actions, a_replay_from_midway_guesses_nothing)
{
	g_autoptr(GString) events = g_string_new("1 b n=4");
	for (int i = 2; i <= 400; i++)
		g_string_append_printf(events, "; %d a n=%d", i, i);
	g_autoptr(TwTraceset) traceset = open_traceset(write_app_trace(events->str));
	cr_assert(tw_traceset_add_provider(
		traceset,
		write_provider("rules:\n"
	                   "- {on: app:b, set: {mode: '{n}'}}\n"
	                   "- on: app:a\n"
	                   "  add: {count: 1}\n"
	                   "  set: {n: '{n}', copy: '{state(mode) | 0}', is: plain}\n"
	                   "- {on: app:a, if: 'state(mode) == 4', set: {is: special}}\n"),
		NULL));
	TwReplay replay = { 0 };
	g_autoptr(TwJob) job = tw_replay_job(&replay, traceset, 300, (TwReplaySize){ 20, 20 }, NULL);
	cr_assert_eq(tw_job_run(job), TW_JOB_DONE);
	g_autoptr(TwStates) states = replay.states;
	cr_expect_eq(value_at(states, "n", 300).signed_int, 300);
	for (const char *const *key = (const char *const[]){ "count", "copy", "is", NULL }; *key; key++)
		cr_expect_str_eq(value_at(states, *key, 300).bytes.data, "unknown", "%s", *key);
}

Test(actions, only_kept_keys_outlast_their_recording)
{
	const char *folder = test_folder();
	for (int run = 0; run < 2; run++) {
		TestTrace *trace = app_trace_new(test_path(folder, run ? "second" : "first"), "one");
		TestStream *stream = test_trace_add_stream(trace, 0);
		test_stream_event(stream, 100 * run + 10, "app:a", "n=%d", run);
		test_stream_event(stream, 100 * run + 20, "app:b", "n=0");
		test_trace_finish(trace);
	}
	g_autoptr(TwStates) states = build_with(folder, "keep: [name]\n"
	                                                "rules:\n"
	                                                "  - on: app:a\n"
	                                                "    set: { name: '{n}', mode: '{n}' }\n"
	                                                "    push: { calls: '{n}' }\n");
	expect_history(states, "name", "10:0 110:1");
	expect_history(states, "mode", "10:0 21:- 110:1");
	expect_history(states, "calls/0", "10:0 21:- 110:1");
}
