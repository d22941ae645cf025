/* Traces for the tests of queries, and a plain merged scan to compare with. */
#pragma once

#include <criterion/criterion.h>

#include "tests/support/files.h"
#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"
#include "tracewalk/owner.h"
#include "tracewalk/query.h"

#define ALL_TIME ((TwRange){ TW_TIME_MIN, TW_TIME_MAX })

typedef struct {
	TwPlace place;
	const TwEventType *type; /* NULL for a notice. */
	int64_t tid;
	uint32_t cpu;
} Scanned;

TwTraceset *open_traceset(const char *path);
TwStates *build_states(const TwTraceset *traceset);
TwQuery *make_query(const TwTraceset *traceset, const TwStates *states, const char *filter);
void run_job(TwJob *job);

/* Every event and notice (Scanned) of a traceset of one host with no containers, by decoding them in order.
 */
GArray *scan_naively(const TwTraceset *traceset);
/* The field of that name in the scope, or TW_NO_ID. */
int64_t read_number(const TwEvent *event, TwScope scope, const char *name);

TestTrace *new_kernel_trace(const char *folder, const TestTraceOptions *options);
/* It has one type of event, "app:tick", with the field `n`. */
TestTrace *new_user_trace(const char *folder, const char *context);
/* Threads are called "tN". */
void write_switch(TestStream *stream, uint64_t time, int out, int in);
/* Two CPUs with losses and long stretches without a switch, and user-space events without contexts. */
const char *write_random_session(guint32 seed);
