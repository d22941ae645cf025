/* The provider of last resort. */
#include <criterion/criterion.h>

#include "provider/generic/spans.h"
#include "provider/linux/linux.h"
#include "state/query.h"
#include "tests/provider/expect.h"
#include "tests/support/files.h"
#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"

#define THREADS "s32 vtid, text16 procname"

/* The same throughout a test. */
static const char *folder(void)
{
	static const char *path;
	if (!path)
		path = test_folder();
	return test_path(path, "trace");
}

static TestTrace *application(const char *path, const char *context)
{
	TestTrace *trace = test_trace_new(path, &(TestTraceOptions){ .user_space = true, .context = context });
	test_trace_declare(trace, "app:work_begin", "");
	test_trace_declare(trace, "app:work_end", "");
	test_trace_declare(trace, "app:call_enter", "string name");
	test_trace_declare(trace, "app:call_leave", "");
	test_trace_declare(trace, "app:job_start", "u32 id");
	test_trace_declare(trace, "app:job_stop", "u32 id");
	test_trace_declare(trace, "app:note", "");
	return trace;
}

static size_t count_keys(const TwStates *states, const char *glob)
{
	g_autoptr(GPtrArray) keys = tw_states_find_keys(states, glob);
	return keys->len;
}

static void expect_groups(const char *path, const char *expected)
{
	g_autoptr(TwTraceset) traceset = open_traceset(path);
	g_autoptr(GPtrArray) groups = tw_row_groups_for(traceset);
	g_autoptr(GString) titles = g_string_new(NULL);
	for (guint i = 0; i < groups->len; i++)
		g_string_append_printf(titles, "%s;", ((const TwRowGroup *)groups->pdata[i])->title);
	cr_expect_str_eq(titles->str, expected);
}

Test(generic, pairs_nest_in_each_thread_across_cpus)
{
	TestTrace *trace = application(folder(), THREADS);
	TestStream *cpu0 = test_trace_add_stream(trace, 0);
	TestStream *cpu1 = test_trace_add_stream(trace, 1);
	test_stream_event(cpu0, 5, "app:work_end", "context.vtid=7 context.procname=web");
	test_stream_event(cpu0, 10, "app:work_begin", "context.vtid=7 context.procname=web");
	test_stream_event(cpu0, 20, "app:call_enter", "context.vtid=7 context.procname=web name=parse");
	test_stream_event(cpu0, 25, "app:work_begin", "context.vtid=8 context.procname=db");
	test_stream_event(cpu1, 30, "app:call_leave", "context.vtid=7 context.procname=web");
	test_stream_event(cpu1, 40, "app:work_end", "context.vtid=7 context.procname=webby");
	test_trace_finish(trace);
	g_autoptr(TwStates) states = build_states(folder());
	expect_history(states, "lanes/7/stack/0", "10:work 40:-");
	expect_history(states, "lanes/7/stack/1", "20:parse 30:-");
	expect_history(states, "lanes/8/stack/0", "25:work");
	expect_history(states, "lanes/7/name", "5:web 40:webby");
	expect_history(states, "lanes/8/event", "25:app:work_begin 26:-");
	expect_history(states, "events/app:work_begin/event", "10:app:work_begin 11:- 25:app:work_begin 26:-");
	cr_expect_eq(count_keys(states, "events/app:note/*"), 0);
	expect_groups(folder(), "spans;activity;event types;");
}

Test(generic, spans_with_ids_overlap_and_end_in_any_thread)
{
	TestTrace *trace = application(folder(), THREADS);
	TestStream *cpu = test_trace_add_stream(trace, 0);
	test_stream_event(cpu, 10, "app:job_start", "context.vtid=7 id=1");
	test_stream_event(cpu, 20, "app:job_start", "context.vtid=7 id=2");
	test_stream_event(cpu, 30, "app:job_stop", "context.vtid=8 id=1");
	test_stream_event(cpu, 40, "app:job_start", "context.vtid=7 id=3");
	test_stream_event(cpu, 50, "app:job_stop", "context.vtid=7 id=2");
	test_trace_finish(trace);
	g_autoptr(TwStates) states = build_states(folder());
	expect_history(states, "lanes/7/stack/0", "10:job 30:- 40:job");
	expect_history(states, "lanes/7/stack/1", "20:job 50:-");
}

Test(generic, without_threads_an_end_prefers_its_own_cpu)
{
	TestTrace *trace = application(folder(), NULL);
	TestStream *cpu0 = test_trace_add_stream(trace, 0);
	TestStream *cpu1 = test_trace_add_stream(trace, 1);
	test_stream_event(cpu0, 10, "app:work_begin", "%s", "");
	test_stream_event(cpu1, 20, "app:work_begin", "%s", "");
	test_stream_event(cpu0, 30, "app:work_end", "%s", "");
	test_stream_event(cpu0, 40, "app:work_end", "%s", "");
	test_trace_finish(trace);
	g_autoptr(TwStates) states = build_states(folder());
	expect_history(states, "lanes/cpu0/stack/0", "10:work 30:-");
	expect_history(states, "lanes/cpu1/stack/0", "20:work 40:-");
}

Test(generic, lost_events_end_what_is_open)
{
	TestTrace *trace = application(folder(), THREADS);
	TestStream *cpu = test_trace_add_stream(trace, 0);
	test_stream_event(cpu, 10, "app:work_begin", "context.vtid=7");
	test_stream_end_packet(cpu, 20);
	test_stream_set_sequence_number(cpu, 5);
	test_stream_event(cpu, 100, "app:work_begin", "context.vtid=7");
	test_stream_event(cpu, 110, "app:work_end", "context.vtid=7");
	test_trace_finish(trace);
	g_autoptr(TwStates) states = build_states(folder());
	const TwKey *outer = only_key(states, "lanes/7/stack/0");
	cr_expect_leq(tw_states_at(states, outer, 10).end, 100);
	cr_expect_eq(tw_states_at(states, outer, 105).end, 110);
	cr_expect_eq(count_keys(states, "lanes/7/stack/*"), 1);
}

Test(generic, deep_recursion_is_cut_off_but_still_pairs)
{
	TestTrace *trace = application(folder(), THREADS);
	TestStream *cpu = test_trace_add_stream(trace, 0);
	for (uint64_t i = 0; i < 200; i++)
		test_stream_event(cpu, 10 + i, i < 100 ? "app:work_begin" : "app:work_end", "context.vtid=7");
	test_trace_finish(trace);
	g_autoptr(TwStates) states = build_states(folder());
	cr_expect_eq(count_keys(states, "lanes/7/stack/*"), MOST_DEPTH);
	expect_history(states, "lanes/7/stack/0", "10:work 209:-");
	expect_history(states, "lanes/7/stack/31", "41:work 178:-");
}

Test(generic, spans_that_never_end_are_let_go)
{
	TestTrace *trace = application(folder(), NULL);
	TestStream *cpu = test_trace_add_stream(trace, 0);
	const uint32_t begin = test_trace_event_id(trace, "app:work_begin");
	test_stream_event(cpu, 1, "app:job_start", "id=1");
	for (uint64_t i = 0; i < MOST_OPEN_SPANS; i++)
		test_stream_raw_event(cpu, 10 + i, begin, NULL);
	test_trace_finish(trace);
	g_autoptr(TwStates) states = build_states(folder());
	cr_expect_eq(tw_states_at(states, only_key(states, "lanes/cpu0/stack/0"), 1).end,
	             10 + MOST_OPEN_SPANS - 1);
}

Test(generic, without_pairs_there_are_no_spans)
{
	TestTrace *trace = test_trace_new(folder(), &(TestTraceOptions){ .user_space = true });
	test_trace_declare(trace, "a/b_begin", "");
	test_trace_declare(trace, "lttng_ust_statedump:start", "");
	test_trace_declare(trace, "lttng_ust_statedump:end", "");
	TestStream *cpu = test_trace_add_stream(trace, 0);
	test_stream_event(cpu, 10, "a/b_begin", "%s", "");
	test_stream_event(cpu, 10, "a/b_begin", "%s", "");
	test_trace_finish(trace);
	expect_groups(folder(), "event types;activity;");
	g_autoptr(TwStates) states = build_states(folder());
	expect_history(states, "events/a-b_begin/event", "10:a/b_begin 11:-");
}

Test(generic, it_takes_only_the_trace_that_linux_does_not_show)
{
	TestTrace *kernel = test_trace_new(test_path(folder(), "kernel"), NULL);
	test_trace_declare_kernel(kernel);
	test_stream_event(test_trace_add_stream(kernel, 0), 5, "sched_switch", "next_tid=7");
	test_trace_finish(kernel);
	TestTrace *trace = application(test_path(folder(), "ust"), THREADS);
	test_stream_event(test_trace_add_stream(trace, 0), 10, "app:work_begin", "context.vtid=7");
	test_trace_finish(trace);

	g_autoptr(TwStates) states = build_states(folder());
	expect_history(states, "cpus/0/thread", "5:7");
	expect_history(states, "lanes/7/stack/0", "10:work");
	cr_expect_eq(count_keys(states, "events/*/event"), 1);
	g_autoptr(TwStates) of_kernel = build_states(test_path(folder(), "kernel"));
	cr_expect_eq(count_keys(of_kernel, "lanes/*"), 0);
	g_autoptr(TwTraceset) alone = open_traceset(test_path(folder(), "ust"));
	cr_expect(tw_traceset_has_states(alone));
	cr_expect_not(tw_linux_states_available(alone));
}
