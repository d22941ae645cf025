/* What the tests of tables share. */
#include "tests/tables/asking.h"

#include <string.h>

#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"

static char *squeezed(const char *text)
{
	GString *words = g_string_new(NULL);
	for (; *text; text++) {
		if (!g_ascii_isspace(*text))
			g_string_append_c(words, *text);
		else if (!g_ascii_isspace(text[1]))
			g_string_append_c(words, ' ');
	}
	return g_string_free(words, FALSE);
}

void expect_current_row(Screen *screen, const char *text)
{
	const char *mark = g_strrstr(screen_text(screen), "\n>");
	cr_assert(mark, "there is no current row in\n%s", screen_text(screen));
	g_autofree char *row = g_strchug(squeezed(mark + 2));
	cr_assert(g_str_has_prefix(row, text), "the current row is not '%s' in\n%s", text, screen_text(screen));
}

void expect_words(Screen *screen, const char *text)
{
	g_autofree char *words = squeezed(screen_text(screen));
	cr_assert(strstr(words, text), "'%s' is not in\n%s", text, screen_text(screen));
}

const char *write_jobs(int count, const char *label)
{
	const char *folder = test_folder();
	TestTrace *trace =
		test_trace_new(folder, &(TestTraceOptions){ .user_space = true, .context = "s32 vtid" });
	test_trace_declare(trace, "app:job_begin", "u32 id, string label");
	test_trace_declare(trace, "app:job_end", "u32 id");
	test_trace_declare(trace, "app:never", "u32 id");
	TestStream *stream = test_trace_add_stream(trace, 0);
	uint64_t time = 1000;
	for (int id = 0; id < count; id++) {
		test_stream_event(stream, time, "app:job_begin", "context.vtid=7 id=%d label='%s'", id, label);
		time += (uint64_t)id + 1;
		test_stream_event(stream, time++, "app:job_end", "context.vtid=7 id=%d", id);
	}
	test_trace_finish(trace);
	return folder;
}
