/* A real recording, against what trace-cmd reported of it. */
#include <sys/resource.h>

#include "tests/cli/expect.h"
#include "trace/accessor.h"
#include "tracewalk/cursor.h"

static const char *unpack_report(const char *folder)
{
	g_autoptr(TestRun) run = TEST_RUN("xz", "-d", test_path(folder, "report.txt.xz"));
	cr_assert_eq(run->status, 0);
	return test_path(folder, "report.txt");
}

/* Returns how many of the report's fields the event has too. */
static size_t compare_scope(const TwField *own, const TwField *reported, bool *agrees)
{
	size_t compared = 0;
	for (const TwField *field = NULL; (field = tw_field_next_child(reported, field));) {
		const TwField *twin = tw_field_find(own, tw_field_type_name(tw_field_type(field)));
		if (!twin)
			continue;
		const TwValue *a = tw_field_value(twin);
		const TwValue *b = tw_field_value(field);
		/* The report has words for an irq's result, and letters that stand for several states. */
		if ((a->kind == TW_VALUE_STRING) != (b->kind == TW_VALUE_STRING) ||
		    g_str_equal(tw_field_type_name(tw_field_type(field)), "prev_state"))
			continue;
		*agrees &= a->kind == TW_VALUE_STRING ? tw_value_equal(a, b) : a->unsigned_int == b->unsigned_int;
		compared++;
	}
	return compared;
}

static void expect_as_reported(const char *dat, const char *report)
{
	g_autoptr(TwTraceset) own = tw_traceset_open((const char *[]){ dat, NULL }, NULL);
	g_autoptr(TwTraceset) reported = tw_traceset_open((const char *[]){ report, NULL }, NULL);
	cr_assert(own && reported);
	g_autoptr(TwCursor) own_cursor = tw_cursor_new(own);
	g_autoptr(TwCursor) reported_cursor = tw_cursor_new(reported);
	g_autoptr(TwFields) own_fields = tw_fields_new();
	g_autoptr(TwFields) reported_fields = tw_fields_new();
	size_t events = 0;
	size_t fields = 0;
	bool agrees = true;
	for (;
	     agrees && tw_cursor_next(own_cursor) == TW_STEP_OK && tw_cursor_next(reported_cursor) == TW_STEP_OK;
	     events++) {
		const TwEvent *a = tw_cursor_event(own_cursor);
		const TwEvent *b = tw_cursor_event(reported_cursor);
		agrees = tw_event_sort_time(a) == tw_event_sort_time(b) &&
		         tw_event_cpu_number(a) == tw_event_cpu_number(b) &&
		         g_str_equal(tw_event_type(a)->name, tw_event_type(b)->name);
		tw_fields_decode(own_fields, a, TW_SCOPE_COMMON_CONTEXT);
		tw_fields_decode(reported_fields, b, TW_SCOPE_COMMON_CONTEXT);
		compare_scope(tw_fields_scope(own_fields, TW_SCOPE_COMMON_CONTEXT),
		              tw_fields_scope(reported_fields, TW_SCOPE_COMMON_CONTEXT), &agrees);
		fields += compare_scope(tw_fields_scope(own_fields, TW_SCOPE_PAYLOAD),
		                        tw_fields_scope(reported_fields, TW_SCOPE_PAYLOAD), &agrees);
	}
	cr_expect(agrees, "event %zu differs", events);
	cr_expect_eq(events, 13441);
	cr_expect_gt(fields, 2 * events);
}

Test(recorded, both_versions_agree_with_the_report_event_by_event)
{
	const char *folder = test_recorded("ftrace");
	const char *older = test_recorded("ftrace-v6");
	const char *report = unpack_report(folder);
	expect_as_reported(test_path(folder, "trace.dat"), report);
	expect_as_reported(test_path(older, "trace.dat"), report);
}

Test(recorded, sound_headers_are_tried_in_a_child_only_once)
{
	const char *const paths[] = { test_path(test_recorded("ftrace"), "trace.dat"), NULL };
	long faults[3];
	for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
		struct rusage children;
		getrusage(RUSAGE_CHILDREN, &children);
		faults[i] = children.ru_minflt;
		g_autoptr(TwTraceset) traceset = i < 2 ? tw_traceset_open(paths, NULL) : NULL;
		cr_assert(traceset || i == 2);
	}
	cr_expect_gt(faults[1], faults[0]);
	cr_expect_eq(faults[2], faults[1]);
}

Test(recorded, sync_tells_how_to_date_a_recording)
{
	const char *folder = test_recorded("ftrace");
	g_autoptr(TestRun) run =
		TEST_TRACEWALK("info", "--sync", test_path(folder, "trace.dat"), test_path(folder, "shop.log"));
	cr_expect(strstr(run->err, "trace-cmd record --date"), "%s", run->err);
}

Test(recorded, the_report_gives_the_same_states_and_answers)
{
	const char *folder = test_recorded("ftrace");
	const char *const paths[] = { test_path(folder, "trace.dat"), unpack_report(folder) };
	g_autofree char *states = NULL;
	for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
		g_autoptr(TestRun) run = TEST_TRACEWALK("state", paths[i], "--key", "*/*/status", "--begin", "start",
		                                        "--end", "end", "--format", "json");
		cr_expect_gt(count_lines(run->out), 10000);
		states = states ? states : g_strdup(run->out);
		cr_expect(g_str_equal(states, run->out));
		expect_output_with(TEST_TRACEWALK("slowest", paths[i], "--spans", "syscall", "--format", "json"),
		                   "\"name\": \"futex\", \"id\": null, \"tid\": 390, \"comm\": \"worker-3\", "
		                   "\"begin_ns\": 48608118278, \"duration_ns\": 272490613");
		expect_output_with(
			TEST_TRACEWALK("why", paths[i], "--thread", "390", "--at", "48.7", "--format", "json"),
			"\"tid\": 391, \"comm\": \"logrotate\"");
	}
}
