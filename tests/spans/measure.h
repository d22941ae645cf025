/* Measuring the spans of a trace, and comparing them with text. */
#pragma once

#include "tests/support/lttng.h"
#include "tracewalk/spans.h"

typedef struct {
	TwTraceset *traceset;
	TwSpans *spans;
} Measured;

/* The job has not run yet. */
Measured open_spans(const char *path);
/* Runs the job, with only the kind `name`, and returns that. */
const TwSpanKind *run_kind(const Measured *measured, const char *name);
void run_all(const Measured *measured);
void measured_clear(Measured *measured);

/* Fails the test if there is none. */
const TwSpanKind *find_kind(const Measured *measured, const char *name);
/* `expected` is their names in order, with spaces between. */
void expect_kinds(const Measured *measured, const char *expected);
/* `expected` lists them as "NAME#ID@TID:BEGIN+DURATION", with "!" if across a loss, and spaces between. */
void expect_spans(const TwSpanKind *kind, const char *expected);
void expect_unmatched(const TwSpanKind *kind, uint64_t begins, uint64_t ends);

/* A user-space trace with a vtid context, and the events app:job_begin and app:job_end with these fields. */
TestTrace *new_job_trace(const char *folder, const char *fields);
void write_switch(TestStream *stream, uint64_t time, int previous, int next);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Measured, measured_clear)
