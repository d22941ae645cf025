/* For tests with LTTng's own daemons. */
#pragma once

#include "tests/control/expect.h"
#include "tests/support/daemons.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"

TwTracer *open_lttng(void);
/* A session that records `pattern`, if that is not NULL, to a new folder. Gives the folder. */
const char *create_session(TwTracer *tracer, const char *name, const char *pattern);
bool switch_on(TwTracer *tracer, const char *session, const char *pattern, const char *channel,
               const char *filter, GError **error);
bool switch_off(TwTracer *tracer, const char *session, const char *pattern, GError **error);
size_t count_sessions(TwTracer *tracer);

/* Runs the ticker for `count` ticks, with all of its tracepoints. */
void tick(const char *count);
/* Starts one that ticks until `*input` is closed, and waits until the daemon knows it. */
GPid start_ticking(TwTracer *tracer, int *input);
/* Likewise, but it only keeps its tracepoints known. */
GPid start_idling(TwTracer *tracer, int *input);
void stop_ticking(GPid ticker, int input);

/* As babeltrace2 prints it. */
char *read_trace(const char *folder);
/* Each event's name and number, as in "begin0 tick0 end1". */
void expect_events(const char *folder, const char *expected);
