#include "tests/rules/fixture.h"

#include <criterion/criterion.h>

#include "tests/support/files.h"
#include "tests/support/sandbox.h"

#define FIELDS "s64 n, u64 m, string text, double real"

TestTrace *app_trace_new(const char *folder, const char *hostname)
{
	TestTrace *trace = test_trace_new(folder, &(TestTraceOptions){ .user_space = true,
	                                                               .hostname = hostname,
	                                                               .context = "s32 vtid, text16 procname" });
	test_trace_declare(trace, "app:a", FIELDS);
	test_trace_declare(trace, "app:b", FIELDS);
	test_trace_declare(trace, "app:c", FIELDS);
	return trace;
}

void lose_events(TestStream *stream, uint64_t time, uint64_t total)
{
	test_stream_end_packet(stream, time);
	test_stream_set_discarded(stream, total);
	test_stream_begin_packet(stream, time);
	test_stream_end_packet(stream, time);
}

const char *write_app_trace(const char *events)
{
	const char *folder = test_folder();
	TestTrace *trace = app_trace_new(folder, NULL);
	TestStream *stream = test_trace_add_stream(trace, 0);
	g_auto(GStrv) lines = g_strsplit(events, "; ", -1);
	for (size_t i = 0; lines[i]; i++) {
		g_auto(GStrv) words = g_strsplit(lines[i], " ", 3);
		const uint64_t time = g_ascii_strtoull(words[0], NULL, 10);
		g_autofree char *name = g_strconcat("app:", words[1], NULL);
		if (g_str_equal(words[1], "lost"))
			lose_events(stream, time, i);
		else
			test_stream_event(stream, time, name, "%s", words[2] ? words[2] : "");
	}
	test_trace_finish(trace);
	return folder;
}

const char *write_provider(const char *text)
{
	const char *path = test_path(test_folder(), "mine.yaml");
	g_autofree char *whole = g_strconcat("version: 1\n", text, NULL);
	test_write_text(path, whole);
	return path;
}

TwStates *build_with(const char *trace, const char *provider_text)
{
	g_autoptr(TwTraceset) traceset = open_traceset(trace);
	g_autoptr(GError) error = NULL;
	const bool is_added = tw_traceset_add_provider(traceset, write_provider(provider_text), &error);
	cr_assert(is_added, "%s", error ? error->message : "");
	TwStates *states = tw_states_new();
	g_autoptr(TwJob) job = tw_states_build(states, traceset, TW_TIME_MAX);
	cr_assert_eq(tw_job_run(job), TW_JOB_DONE);
	return states;
}

void expect_no_key(const TwStates *states, const char *glob)
{
	g_autoptr(GPtrArray) keys = tw_states_find_keys(states, glob);
	cr_expect_eq(keys->len, 0, "%u keys match %s", keys->len, glob);
}
