/* Pairs that names suggest, function calls, and pairs that the user gives. */
#include <criterion/criterion.h>

#include "tests/spans/measure.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"
#include "tracewalk/error.h"

static Measured declare_only(const char *names, const char *fields)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, &(TestTraceOptions){ .user_space = true });
	g_auto(GStrv) each = g_strsplit(names, " ", -1);
	for (char **name = each; *name; name++)
		test_trace_declare(trace, *name, fields);
	test_stream_event(test_trace_add_stream(trace, 0), 1, each[0], "");
	test_trace_finish(trace);
	return open_spans(folder);
}

Test(pairs, names_suggest_kinds)
{
	g_auto(Measured) measured =
		declare_only("a_begin a_end b_entry b_exit c_enter c_exit d_start d_end e.start e.stop f:begin f:end "
	                 "GCStart_V2 GCEnd_V1 lone_begin odd_start odd_exit restart restop _begin _end",
	                 "");
	expect_kinds(&measured, "GC a b c d e f");
}

Test(pairs, only_a_field_that_identifies_is_an_id)
{
	static const char *const cases[][2] = {
		{ "u32 user_id, u32 job_id, u32 id", "by id" },
		{ "u32 user_id, u32 job_id", "by job_id" },
		{ "string requestId", "by requestId" },
		{ "x64 job", "by job" },
		{ "u32 cpu_id, u32 thread_id, u32 valid, u32 ClrInstanceID, double id", "nested" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_auto(Measured) measured = declare_only("a:job_begin a:job_end", cases[i][0]);
		g_autofree char *expected = g_strconcat("a:job_begin to a:job_end, ", cases[i][1], NULL);
		cr_expect_str_eq(tw_span_kind_description(find_kind(&measured, "a:job")), expected);
	}
}

/* `script` is events such as "b1:7", the begin of id 7 in thread 1, at the times 10, 20 and so on. */
static const char *write_jobs(const char *field, const char *script)
{
	const char *folder = test_folder();
	TestTrace *trace = new_job_trace(folder, field);
	TestStream *stream = test_trace_add_stream(trace, 0);
	g_auto(GStrv) events = g_strsplit(script, " ", -1);
	for (uint64_t i = 0; events[i]; i++)
		test_stream_event(stream, 10 * i + 10, events[i][0] == 'b' ? "app:job_begin" : "app:job_end",
		                  "context.vtid=%c %s=%s", events[i][1], strchr(field, ' ') + 1, events[i] + 3);
	test_trace_finish(trace);
	return folder;
}

Test(pairs, nest_in_each_thread)
{
	g_auto(Measured) measured = open_spans(write_jobs("u32 size", "e1:0 b1:0 b2:0 b1:0 e1:0 e2:0 e1:0 b2:0"));
	const TwSpanKind *kind = run_kind(&measured, "app:job");
	expect_spans(kind, "app:job@1:20+50 app:job@2:30+30 app:job@1:40+10");
	expect_unmatched(kind, 1, 1);
}

Test(pairs, an_id_crosses_threads_and_overlaps)
{
	g_auto(Measured) measured = open_spans(write_jobs("string id", "b1:x b1:y e2:x e1:z b1:w e1:y"));
	const TwSpanKind *kind = run_kind(&measured, "app:job");
	expect_spans(kind, "app:job#y@1:20+40 app:job#x@1:10+20");
	expect_unmatched(kind, 1, 1);
}

Test(pairs, threads_that_share_an_id_keep_their_own_spans)
{
	g_auto(Measured) measured = open_spans(write_jobs("x32 id", "b1:255 b2:255 e1:255 b3:1 e2:255"));
	expect_spans(run_kind(&measured, "app:job"), "app:job#0xff@2:20+30 app:job#0xff@1:10+20");
}

Test(pairs, with_no_threads_a_stream_comes_first)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, &(TestTraceOptions){ .user_space = true });
	test_trace_declare(trace, "f_enter", "");
	test_trace_declare(trace, "f_exit", "");
	TestStream *cpu0 = test_trace_add_stream(trace, 0);
	TestStream *cpu1 = test_trace_add_stream(trace, 1);
	test_stream_event(cpu0, 10, "f_enter", "");
	test_stream_event(cpu1, 11, "f_enter", "");
	test_stream_event(cpu0, 20, "f_exit", "");
	test_stream_event(cpu0, 40, "f_exit", "");
	test_trace_finish(trace);
	g_auto(Measured) measured = open_spans(folder);
	expect_spans(run_kind(&measured, "f"), "f:11+29 f:10+10");
}

Test(pairs, functions_unwind_to_the_one_that_returns)
{
	const char *folder = test_folder();
	TestTrace *trace = new_job_trace(folder, "");
	test_trace_declare(trace, "lttng_ust_cyg_profile:func_entry", "x64 addr");
	test_trace_declare(trace, "lttng_ust_cyg_profile:func_exit", "x64 addr");
	test_trace_declare(trace, "lttng_ust_cyg_profile_fast:func_entry", "x64 addr");
	test_trace_declare(trace, "lttng_ust_cyg_profile_fast:func_exit", "");
	test_trace_declare(trace, "function_entry", "");
	test_trace_declare(trace, "function_exit", "");
	TestStream *stream = test_trace_add_stream(trace, 0);
	test_stream_event(stream, 10, "lttng_ust_cyg_profile:func_entry", "context.vtid=1 addr=16");
	test_stream_event(stream, 11, "lttng_ust_cyg_profile:func_entry", "context.vtid=1 addr=32");
	test_stream_event(stream, 12, "lttng_ust_cyg_profile:func_exit", "context.vtid=1 addr=48");
	test_stream_event(stream, 20, "lttng_ust_cyg_profile:func_exit", "context.vtid=1 addr=16");
	test_stream_event(stream, 21, "lttng_ust_cyg_profile:func_exit", "context.vtid=1 addr=32");
	test_stream_event(stream, 30, "lttng_ust_cyg_profile_fast:func_entry", "context.vtid=2 addr=64");
	test_stream_event(stream, 33, "lttng_ust_cyg_profile_fast:func_exit", "context.vtid=2");
	test_trace_finish(trace);
	g_auto(Measured) measured = open_spans(folder);
	expect_kinds(&measured, "app:job function_entry function");
	const TwSpanKind *kind = run_kind(&measured, "function");
	expect_spans(kind, "0x10@1:10+10 0x40@2:30+3");
	expect_unmatched(kind, 1, 2);
}

Test(pairs, a_filter_leaves_nesting_alone)
{
	g_auto(Measured) measured = open_spans(write_jobs("u32 size", "b1:9 b1:1 e1:1 e1:1 b1:1 e2:1"));
	cr_assert(tw_spans_set_filter(measured.spans, "size > 5", NULL));
	const TwSpanKind *kind = run_kind(&measured, "app:job");
	expect_spans(kind, "app:job@1:10+30");
	expect_unmatched(kind, 0, 0);
}

Test(pairs, either_event_may_meet_each_condition)
{
	const char *const cases[][2] = {
		{ "size == 2", "app:job@1:10+10" },
		{ "size == 1 && size == 2", "app:job@1:10+10" },
		{ "size == 1 || size == 4", "app:job@1:10+10 app:job@1:30+10" },
		{ "!(size == 2)", "app:job@1:30+10" },
		{ "size != 2", "app:job@1:30+10" },
		{ "size != 3 && size > 0", "app:job@1:10+10" },
		{ "name != \"app:job_end\"", "" },
	};
	const char *folder = write_jobs("u32 size", "b1:1 e1:2 b1:3 e1:4");
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_auto(Measured) measured = open_spans(folder);
		cr_assert(tw_spans_set_filter(measured.spans, cases[i][0], NULL));
		expect_spans(run_kind(&measured, "app:job"), cases[i][1]);
	}
}

Test(pairs, a_range_holds_both_events)
{
	g_auto(Measured) measured = open_spans(write_jobs("u32 id", "b1:1 b1:2 e1:1 b1:3 e1:2 e1:3"));
	tw_spans_set_range(measured.spans, (TwRange){ 20, 50 });
	const TwSpanKind *kind = run_kind(&measured, "app:job");
	expect_spans(kind, "app:job#2@1:20+30");
	expect_unmatched(kind, 1, 1);
}

Test(pairs, the_user_gives_two_filters_and_a_key)
{
	g_auto(Measured) measured = open_spans(write_jobs("u32 size", "b1:1 b1:2 e2:1 b1:3 b1:4 e2:2"));
	const char *begin = "name == \"*_begin\"";
	cr_assert(tw_spans_add_pair(measured.spans, "keyed", begin, "name == \"*_end\"", "size", NULL));
	cr_assert(tw_spans_add_pair(measured.spans, "period", begin, begin, NULL, NULL));
	run_all(&measured);
	expect_kinds(&measured, "period keyed app:job");
	expect_spans(find_kind(&measured, "keyed"), "keyed#2@1:20+40 keyed#1@1:10+20");
	expect_spans(find_kind(&measured, "period"), "period@1:20+20 period@1:10+10 period@1:40+10");
}

static void expect_error(bool succeeded, GError **error, const char *pattern)
{
	cr_assert_not(succeeded);
	cr_expect_eq((*error)->code, TW_ERROR_USAGE);
	cr_expect(g_pattern_match_simple(pattern, (*error)->message), "%s", (*error)->message);
	g_clear_error(error);
}

Test(pairs, a_bad_pair_says_which_part_is_wrong)
{
	g_auto(Measured) measured = open_spans(test_demo());
	const char *begin = "name == \"shop:request_begin\"";
	GError *error = NULL;
	expect_error(tw_spans_add_pair(measured.spans, "x", "id ==", begin, NULL, &error), &error,
	             "the filter that begins a span: column *");
	expect_error(tw_spans_add_pair(measured.spans, "x", begin, "name == \"none\"", NULL, &error), &error,
	             "the filter that ends a span: no event *");
	expect_error(tw_spans_add_pair(measured.spans, "x", begin, begin, "nonesuch", &error), &error,
	             "the key of a span: *nonesuch*");
	expect_error(tw_spans_add_pair(measured.spans, "x", begin, begin, "rows", &error), &error,
	             "*has the key");
}

Test(pairs, a_missing_kind_says_what_there_is_or_what_to_record)
{
	g_auto(Measured) user = open_spans(test_path(test_demo(), "ust"));
	GError *error = NULL;
	expect_error(tw_spans_select(user.spans, "request", &error), &error,
	             "*did you mean \"shop:request\"*the kinds here are shop:db_query, shop:request*");
	expect_error(tw_spans_select(user.spans, "syscall", &error), &error,
	             "*lttng enable-event --kernel --syscall*");
	g_auto(Measured) bare = declare_only("tick", "");
	expect_error(tw_spans_select(bare.spans, "x", &error), &error, "*nor of any other: record *NAME_begin*");
}
