/* LTTng-shaped traces of numbered events, whose every line is known in advance. */
#pragma once

#include "tests/support/lttng.h"

/* Event `n` has the time TICK_TIME(n) and reads "TIME tick {n}". */
#define TICK_TIME(n) (1000 + (uint64_t)(n)*10)

enum {
	TICK_BYTES = 8,
	TICKS_PER_PACKET = (4096 - TEST_PACKET_EVENTS_AT) / TICK_BYTES,
};

TestTrace *test_ticks_new(const char *folder, const TestTraceOptions *options);
/* From `first`, and below `end`. */
void test_ticks_add(TestStream *stream, unsigned first, unsigned end);
void test_ticks_expect(GString *lines, unsigned first, unsigned end);
/* One stream of `count` ticks. Returns its file. */
const char *test_ticks_write(const char *folder, const TestTraceOptions *options, unsigned count);
/* Reads the trace with test_read_all(), and fails at the first line that is not as expected. */
void test_expect_lines(const char *path, const char *expected);
