/* Small traces, and providers given as text. */
#pragma once

#include "tests/provider/expect.h"
#include "tests/support/lttng.h"

/* Declares app:a, app:b and app:c with fields n, m, text and real, and the contexts vtid and procname. */
TestTrace *app_trace_new(const char *folder, const char *hostname);
/* Each of `events` is "TIME NAME VALUES", such as "10 a n=1", or "TIME lost". Returns the folder. */
const char *write_app_trace(const char *events);
/* Events are lost between the stream's last event and its next. */
void lose_events(TestStream *stream, uint64_t time, uint64_t total);
/* The path of mine.yaml, which has a version and then `text`. */
const char *write_provider(const char *text);
TwStates *build_with(const char *trace, const char *provider_text);
void expect_no_key(const TwStates *states, const char *glob);
