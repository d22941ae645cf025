/* What the two halves of the LTTng writer share: lttng-metadata.c and lttng-stream.c. */
#pragma once

#include "tests/support/lttng.h"

enum {
	TEST_UUID_SIZE = 16
};

struct TestTrace {
	const char *folder;
	TestTraceOptions options; /* With the defaults filled in. */
	uint8_t uuid[TEST_UUID_SIZE];
	GString *declarations;
	GPtrArray *names;  /* By event id. */
	GPtrArray *fields; /* By event id; NULL for a type declared in TSDL. */
	GPtrArray *streams;
};

/* Ends the open packet, closes the files and frees the stream. */
void test_stream_finish(TestStream *stream);
