/* Whatever goes wrong here fails the test. */
#include "tests/spans/measure.h"

#include <criterion/criterion.h>
#include <inttypes.h>

Measured open_spans(const char *path)
{
	g_autoptr(GError) error = NULL;
	TwTraceset *traceset = tw_traceset_open((const char *const[]){ path, NULL }, &error);
	cr_assert(traceset, "%s", error ? error->message : "");
	return (Measured){ traceset, tw_spans_new(traceset) };
}

void run_all(const Measured *measured)
{
	g_autoptr(TwJob) job = tw_spans_job(measured->spans);
	cr_assert_eq(tw_job_run(job), TW_JOB_DONE);
}

const TwSpanKind *run_kind(const Measured *measured, const char *name)
{
	g_autoptr(GError) error = NULL;
	cr_assert(tw_spans_select(measured->spans, name, &error), "%s", error ? error->message : "");
	run_all(measured);
	return find_kind(measured, name);
}

void measured_clear(Measured *measured)
{
	tw_spans_free(measured->spans);
	tw_traceset_free(measured->traceset);
}

const TwSpanKind *find_kind(const Measured *measured, const char *name)
{
	const TwSpanKind *kind = NULL;
	for (size_t i = 0; (kind = tw_spans_kind(measured->spans, i)); i++) {
		if (strcmp(tw_span_kind_name(kind), name) == 0)
			break;
	}
	cr_assert(kind, "no kind %s", name);
	return kind;
}

void expect_kinds(const Measured *measured, const char *expected)
{
	g_autoptr(GString) text = g_string_new(NULL);
	for (size_t i = 0; i < tw_spans_kind_count(measured->spans); i++)
		g_string_append_printf(text, "%s%s", i ? " " : "",
		                       tw_span_kind_name(tw_spans_kind(measured->spans, i)));
	cr_expect_str_eq(text->str, expected, "\"%s\" is not \"%s\"", text->str, expected);
}

void expect_spans(const TwSpanKind *kind, const char *expected)
{
	g_autoptr(GString) text = g_string_new(NULL);
	for (size_t i = 0; i < tw_span_kind_span_count(kind); i++) {
		const TwSpan *span = tw_span_kind_span(kind, i);
		g_string_append_printf(text, "%s%s", i ? " " : "", span->name);
		if (span->id)
			g_string_append_printf(text, "#%s", span->id);
		if (span->tid != TW_NO_ID)
			g_string_append_printf(text, "@%" PRId64, span->tid);
		g_string_append_printf(text, ":%" PRId64 "+%" PRId64 "%s", span->begin, span->duration,
		                       span->across_loss ? "!" : "");
	}
	cr_expect_str_eq(text->str, expected, "\"%s\" is not \"%s\"", text->str, expected);
}

void expect_unmatched(const TwSpanKind *kind, uint64_t begins, uint64_t ends)
{
	const TwSpanSummary *summary = tw_span_kind_summary(kind);
	cr_expect(summary->unmatched_begins == begins && summary->unmatched_ends == ends,
	          "%s has %" PRIu64 " and %" PRIu64 " unmatched, not %" PRIu64 " and %" PRIu64,
	          tw_span_kind_name(kind), summary->unmatched_begins, summary->unmatched_ends, begins, ends);
}

TestTrace *new_job_trace(const char *folder, const char *fields)
{
	TestTrace *trace =
		test_trace_new(folder, &(TestTraceOptions){ .user_space = true, .context = "s32 vtid" });
	test_trace_declare(trace, "app:job_begin", fields);
	test_trace_declare(trace, "app:job_end", fields);
	return trace;
}

void write_switch(TestStream *stream, uint64_t time, int previous, int next)
{
	test_stream_event(stream, time, "sched_switch", "prev_tid=%d prev_comm=t%d next_tid=%d next_comm=t%d",
	                  previous, previous, next, next);
}
