#include <criterion/criterion.h>
#include <inttypes.h>

#include "base/value.h"
#include "tests/rules/fixture.h"
#include "tests/screens/screen.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"

/* Each of `events` is "TIME TID entry|exit [ADDRESS]" or "TIME lost". Thread 0 leaves out the contexts. */
static const char *write_calls(const char *provider, const char *events)
{
	const char *folder = test_folder();
	const bool has_threads = !g_str_has_prefix(strchr(events, ' '), " 0 ");
	const char *context = has_threads ? "s32 vtid, text16 procname" : NULL;
	TestTrace *trace = test_trace_new(folder, &(TestTraceOptions){ .user_space = true, .context = context });
	g_autofree char *entry = g_strconcat(provider, ":func_entry", NULL);
	g_autofree char *leave = g_strconcat(provider, ":func_exit", NULL);
	test_trace_declare(trace, entry, "x64 addr");
	test_trace_declare(trace, leave, g_str_has_suffix(provider, "_fast") ? "" : "x64 addr");
	test_trace_declare(trace, "lttng_ust_statedump:bin_info", "x64 baddr, u64 memsz, string path, u8 is_pic");
	TestStream *stream = test_trace_add_stream(trace, 0);
	test_stream_event(stream, 0, "lttng_ust_statedump:bin_info",
	                  "baddr=0x500000 memsz=8192 path=/none/app is_pic=1");
	g_auto(GStrv) lines = g_strsplit(events, "; ", -1);
	for (size_t i = 0; lines[i]; i++) {
		g_auto(GStrv) words = g_strsplit(lines[i], " ", -1);
		const uint64_t time = g_ascii_strtoull(words[0], NULL, 10);
		if (g_str_equal(words[1], "lost")) {
			lose_events(stream, time, i);
			continue;
		}
		g_autoptr(GString) values = g_string_new(NULL);
		if (has_threads)
			g_string_printf(values, "context.vtid=%s context.procname=app-%s", words[1], words[1]);
		if (words[3])
			g_string_append_printf(values, " addr=%s", words[3]);
		test_stream_event(stream, time, g_str_equal(words[2], "entry") ? entry : leave, "%s", values->str);
	}
	test_trace_finish(trace);
	test_write_text(test_path(folder, "app.nm"), "1000 T main\n1100 t parse\n1200 t lex\n2000 B _end\n");
	return folder;
}

#define FULL "lttng_ust_cyg_profile"
#define FAST "lttng_ust_cyg_profile_fast"
#define MAIN " 0x501000"
#define PARSE " 0x501100"
#define LEX " 0x501200"

Test(callstack, threads_have_their_own_stacks_and_exits_need_not_balance)
{
	g_autoptr(TwStates) states = build_states(
		write_calls(FULL, "1 7 exit" LEX "; 2 7 entry" MAIN "; 3 8 entry 0x99; 4 7 entry" PARSE
	                      "; 5 7 entry" LEX "; 6 7 exit 0x99; 7 7 exit" PARSE "; 8 8 exit 0x99"));
	expect_history(states, "callstacks/7/stack/0", "2:main");
	expect_history(states, "callstacks/7/stack/1", "4:parse 7:-");
	expect_history(states, "callstacks/7/stack/2", "5:lex 7:-");
	expect_history(states, "callstacks/8/stack/0", "3:0x99 8:-");
}

Test(callstack, the_fast_variant_starts_afresh_after_a_loss)
{
	g_autoptr(TwStates) states = build_states(
		write_calls(FAST, "1 7 exit; 2 7 entry" MAIN "; 3 7 entry" PARSE "; 4 7 exit; 5 7 entry" PARSE
	                      "; 6 lost; 8 7 exit; 9 7 entry" LEX "; 10 7 exit; 11 7 exit"));
	expect_history(states, "callstacks/7/stack/0", "2:main 6:unknown 8:- 9:lex 10:-");
	expect_history(states, "callstacks/7/name", "2:app-7");
}

Test(callstack, a_trace_with_no_contexts_has_one_stack)
{
	g_autoptr(TwStates) states = build_states(write_calls(FULL, "1 0 entry" MAIN "; 2 0 exit" MAIN));
	expect_history(states, "callstacks/all/stack/0", "1:main 2:-");
}

Test(callstack, the_timeline_is_a_flame_chart_for_each_thread)
{
	const char *trace =
		write_calls(FULL, "1 7 entry" MAIN "; 2 8 entry 0x99; 200 7 entry" PARSE "; 500 7 entry" LEX
	                      "; 700 7 exit" LEX "; 800 7 exit" PARSE "; 999 7 exit" MAIN);
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = trace, .width = 120, .height = 40 });
	screen_expect(screen, "Timeline: call stacks");
	const Rect parse = screen_find(screen, " parse ");
	const Rect lex = screen_find(screen, " lex ");
	const char *outer = screen_line(screen, parse.y - 1);
	cr_expect(strstr(outer, "app-7") && strstr(outer, " main "), "%s", screen_text(screen));
	cr_expect(lex.y == parse.y + 1 && lex.x > parse.x, "%s", screen_text(screen));
	cr_expect_gt(screen_find(screen, " 0x99 ").y, lex.y, "%s", screen_text(screen));
}

typedef struct {
	int64_t count;
	TwDuration total;
	TwDuration longest;
	TwTime longest_begin;
} Calls;

/* Of `function`, or of all if that is NULL. */
static Calls calls_in(const TwStates *states, const char *glob, const char *function)
{
	Calls calls = { 0 };
	g_autoptr(GPtrArray) keys = tw_states_find_keys(states, glob);
	const TwValue wanted = tw_value_string(function ? function : "");
	for (guint i = 0; i < keys->len; i++) {
		for (TwInterval at = { .end = TW_TIME_MIN }; at.end != TW_TIME_MAX;) {
			at = tw_states_at(states, keys->pdata[i], at.end);
			if (function ? !tw_value_equal(&at.value, &wanted) : at.value.kind == TW_VALUE_NONE)
				continue;
			calls.count++;
			calls.total += at.end - at.begin;
			if (at.end - at.begin > calls.longest)
				calls = (Calls){ calls.count, calls.total, at.end - at.begin, at.begin };
		}
	}
	return calls;
}

#define FRAMES "callstacks/*/stack/*"

static TwStates *build_recorded(const char *name)
{
	TwStates *states = build_states(test_recorded(name));
	cr_expect_eq(calls_in(states, FRAMES, NULL).count, 4667);
	cr_expect_eq(calls_in(states, FRAMES, "render_node").count, 1400);
	cr_expect_eq(calls_in(states, FRAMES, "checksum").count, 1000);
	cr_expect_eq(calls_in(states, FRAMES, "sleep_us").count, 412);
	cr_expect_eq(calls_in(states, FRAMES, "handle_request").count, 200);
	cr_expect_eq(calls_in(states, FRAMES, "audit_append").count, 31);
	cr_expect_gt(calls_in(states, "callstacks/*/stack/6", "checksum").count, 0);
	expect_no_key(states, "callstacks/*/stack/7");
	return states;
}

Test(callstack, the_recorded_program)
{
	g_autoptr(TwStates) states = build_recorded("callstack");
	cr_expect_eq(calls_in(states, FRAMES, "audit_append").longest, 203477852);
	cr_expect_eq(calls_in(states, FRAMES, "audit_append").longest_begin, 1798187989794568193);
	cr_expect_eq(calls_in(states, "callstacks/351/stack/*", "rotate_audit").total, 218850623);
	cr_expect_eq(calls_in(states, FRAMES, "handle_request").total, 1783300678);
}

Test(callstack, the_recorded_position_independent_program)
{
	g_autoptr(TwStates) states = build_recorded("callstack-pie");
	cr_expect_eq(calls_in(states, FRAMES, "audit_append").longest, 206193350);
	cr_expect_eq(calls_in(states, FRAMES, "audit_append").longest_begin, 1798187992548568075);
	cr_expect_eq(calls_in(states, "callstacks/372/stack/*", "rotate_audit").total, 217264792);
	cr_expect_eq(calls_in(states, FRAMES, "handle_request").total, 1770208091);
}
