/*
 * Writes traces in LTTng's layout.
 *
 *     TestTrace *trace = test_trace_new(folder, &(TestTraceOptions){ .index = true });
 *     test_trace_declare_kernel(trace);
 *     TestStream *cpu0 = test_trace_add_stream(trace, 0);
 *     test_stream_event(cpu0, 1000, "sched_switch", "prev_tid=0 next_tid=%d next_comm=worker", 7);
 *     test_trace_finish(trace);
 *
 * Times are cycles of a 1 GHz clock, and are written as given even if they step back.
 */
#pragma once

#include <stdbool.h>

#include "tests/support/bits.h"

typedef struct TestTrace TestTrace;
typedef struct TestStream TestStream;

/* Either falls back to the extended header when the id or the time does not fit. */
typedef enum {
	TEST_HEADER_COMPACT, /* 5 bits of id, 27 of time. */
	TEST_HEADER_LARGE,   /* 16 bits of id, 32 of time. */
} TestHeader;

/* In bytes from the start of a packet, for tests that damage one. Sizes are in bits, in 64-bit fields. */
enum {
	TEST_PACKET_MAGIC_AT = 0,
	TEST_PACKET_UUID_AT = 4,
	TEST_PACKET_BEGIN_AT = 32,
	TEST_PACKET_END_AT = 40,
	TEST_PACKET_CONTENT_SIZE_AT = 48,
	TEST_PACKET_SIZE_AT = 56,
	TEST_PACKET_EVENTS_AT = 84,
};

/* Every member may be left out. The strings must last until test_trace_finish(). */
typedef struct {
	TestByteOrder order;
	TestHeader header;
	const char *uuid;     /* By default a new one for each trace. */
	const char *hostname; /* "test" */
	const char *boot_id;  /* The clock's UUID; by default it has none. */
	bool user_space;      /* From lttng-ust, not lttng-modules. */
	int64_t clock_offset; /* Nanoseconds from the epoch to cycle 0. */
	const char *context;  /* Fields (see fields.h) before each payload; set them as "context.vtid=7". */
	size_t packet_size;   /* A packet ends by itself rather than outgrow this many bytes; 4096. */
	size_t padding;       /* Packets are padded to a multiple of this; `packet_size`. 1 is no padding. */
	bool index;           /* Write index/NAME.idx. */
	bool packetized_metadata;
} TestTraceOptions;

/* Creates `folder`. `options` may be NULL. */
TestTrace *test_trace_new(const char *folder, const TestTraceOptions *options);
/* Ends the streams, writes the metadata, and frees the trace and its streams. */
void test_trace_finish(TestTrace *trace);

/* Declares an event type whose `fields` are in the notation of fields.h. Returns its id: 0, then 1, ... */
uint32_t test_trace_declare(TestTrace *trace, const char *name, const char *fields);
/* The same from the members of a TSDL struct, aligned to 8 bits at most; for test_stream_raw_event(). */
uint32_t test_trace_declare_tsdl(TestTrace *trace, const char *name, const char *members);
/* Declares the scheduler, system call, interrupt and state dump events that kernel.c lists. */
void test_trace_declare_kernel(TestTrace *trace);
uint32_t test_trace_event_id(const TestTrace *trace, const char *name);

/* Its file is channel0_`cpu`. */
TestStream *test_trace_add_stream(TestTrace *trace, uint32_t cpu);
/* Ends the open packet; the stream goes on in the file `name`. */
void test_stream_next_file(TestStream *stream, const char *name);

/* Appends an event. `values` is a printf format that gives values in the notation of fields.h. */
void test_stream_event(TestStream *stream, uint64_t time, const char *name, const char *values, ...)
	G_GNUC_PRINTF(4, 5);
/* Appends an event whose context and payload are `body`, which may be NULL. */
void test_stream_raw_event(TestStream *stream, uint64_t time, uint32_t id, const TestBits *body);

/*
 * Left alone, a packet begins at its first event. It ends at the event that did not fit or, if it is ended by
 * anything else, at its last. These two choose the boundaries and the times, which need not be true.
 */
void test_stream_begin_packet(TestStream *stream, uint64_t begin);
void test_stream_end_packet(TestStream *stream, uint64_t end);
/* These three hold for the open packet, or else the next, and those after it. Sequence numbers count on. */
void test_stream_set_packet_size(TestStream *stream, size_t packet_size, size_t padding);
void test_stream_set_sequence_number(TestStream *stream, uint64_t number);
void test_stream_set_discarded(TestStream *stream, uint64_t total);

/* Bytes in the packets that have ended, in all the stream's files. */
uint64_t test_stream_size(const TestStream *stream);
