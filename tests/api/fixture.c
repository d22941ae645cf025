#include "tests/api/fixture.h"

#include <inttypes.h>
#include <string.h>

TwTraceset *open_path(const char *path)
{
	g_autoptr(GError) error = NULL;
	TwTraceset *traceset = tw_traceset_open((const char *const[]){ path, NULL }, &error);
	cr_assert(traceset, "%s", error ? error->message : "");
	return traceset;
}

void write_ticks(const char *folder, const char *host, unsigned first, unsigned count)
{
	TestTrace *trace = test_trace_new(folder, &(TestTraceOptions){ .hostname = host });
	test_trace_declare(trace, "tick", "u32 number");
	TestStream *cpus[] = { test_trace_add_stream(trace, 0), test_trace_add_stream(trace, 1) };
	for (unsigned i = 0; i < count; i++)
		test_stream_event(cpus[i % 2], first + 10 * i, "tick", "number=%u", i);
	test_trace_finish(trace);
}

const char *times_ahead(TwCursor *cursor)
{
	g_autoptr(GString) times = g_string_new(NULL);
	while (tw_cursor_next(cursor) == TW_STEP_OK)
		g_string_append_printf(times, "%" PRId64 " ", tw_event_sort_time(tw_cursor_event(cursor)));
	return test_intern(times->str);
}

void expect_error(GError **error, TwErrorCode code, const char *part)
{
	cr_assert(*error, "no error with '%s'", part);
	cr_expect(g_error_matches(*error, TW_ERROR, (int)code) && strstr((*error)->message, part),
	          "%d '%s' is not %d with '%s'", (*error)->code, (*error)->message, code, part);
	g_clear_error(error);
}

void expect_text(char *text, const char *expected)
{
	cr_expect_str_eq(text, expected);
	g_free(text);
}
