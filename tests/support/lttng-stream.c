/* The LTTng writer's streams: event headers, packets and .idx files. Only the open packet is in memory. */
#include <inttypes.h>
#include <stdarg.h>

#include "tests/support/fields.h"
#include "tests/support/files.h"
#include "tests/support/lttng-private.h"

#define PACKET_MAGIC 0xC1FC1FC1U
#define INDEX_MAGIC 0xC1F1DCC1U

enum {
	INDEX_ENTRY_BYTES = 72
};

static const struct HeaderLayout {
	unsigned id_bits;
	unsigned time_bits;
	size_t short_bytes;
	size_t extended_bytes;
} header_layouts[] = {
	[TEST_HEADER_COMPACT] = { 5, 27, 4, 13 },
	[TEST_HEADER_LARGE] = { 16, 32, 6, 14 },
};

struct TestStream {
	const TestTrace *trace;
	uint32_t cpu;
	size_t packet_size;
	size_t padding;
	uint64_t sequence_number;
	uint64_t discarded;
	uint64_t size;

	char *file_name;
	uint64_t file_size;
	TestBits *index; /* Of this file. */

	TestBits *packet; /* Empty while none is open. */
	uint64_t begin;
	uint64_t clock; /* As a reader has it after the last event. */
};

static void begin_file(TestStream *stream, const char *name)
{
	stream->file_name = g_strdup(name);
	stream->file_size = 0;
	stream->index = test_bits_new(TEST_BIG_ENDIAN);
	const uint32_t header[] = { INDEX_MAGIC, 1, 1, INDEX_ENTRY_BYTES };
	for (size_t i = 0; i < G_N_ELEMENTS(header); i++)
		test_bits_put(stream->index, header[i], 32);
}

static void end_open_packet(TestStream *stream)
{
	if (stream->packet->length > 0)
		test_stream_end_packet(stream, stream->clock);
}

static void end_file(TestStream *stream)
{
	end_open_packet(stream);
	if (stream->trace->options.index && stream->file_size > 0) {
		g_autofree char *name = g_strdup_printf("index/%s.idx", stream->file_name);
		test_write_bits(test_path(stream->trace->folder, name), stream->index);
	}
	test_bits_free(stream->index);
	g_free(stream->file_name);
}

TestStream *test_trace_add_stream(TestTrace *trace, uint32_t cpu)
{
	TestStream *stream = g_new(TestStream, 1);
	*stream = (TestStream){
		.trace = trace,
		.cpu = cpu,
		.packet_size = trace->options.packet_size,
		.padding = trace->options.padding,
		.packet = test_bits_new(trace->options.order),
	};
	g_autofree char *name = g_strdup_printf("channel0_%" PRIu32, cpu);
	begin_file(stream, name);
	g_ptr_array_add(trace->streams, stream);
	return stream;
}

void test_stream_next_file(TestStream *stream, const char *name)
{
	end_file(stream);
	begin_file(stream, name);
}

void test_stream_finish(TestStream *stream)
{
	end_file(stream);
	test_bits_free(stream->packet);
	g_free(stream);
}

void test_stream_begin_packet(TestStream *stream, uint64_t begin)
{
	end_open_packet(stream);
	TestBits *packet = stream->packet;
	test_bits_put(packet, PACKET_MAGIC, 32);
	test_bits_put_bytes(packet, stream->trace->uuid, TEST_UUID_SIZE);
	test_bits_put(packet, 0, 32);
	test_bits_put(packet, stream->cpu, 64);
	/* The rest of the context is known when the packet ends. */
	test_bits_align(packet, 8 * (size_t)TEST_PACKET_EVENTS_AT - 32);
	test_bits_put(packet, stream->cpu, 32);
	stream->begin = stream->clock = begin;
}

static void append_packet_to_file(TestStream *stream)
{
	const char *path = test_path(stream->trace->folder, stream->file_name);
	const size_t size = test_bits_size(stream->packet);
	if (stream->file_size == 0)
		test_write_bits(path, stream->packet);
	else
		test_patch(path, stream->file_size, stream->packet->data, size);
	stream->file_size += size;
	stream->size += size;
}

void test_stream_end_packet(TestStream *stream, uint64_t end)
{
	TestBits *packet = stream->packet;
	if (packet->length == 0)
		test_stream_begin_packet(stream, end);
	const uint64_t content_bits = packet->length;
	test_bits_align(packet, 8 * stream->padding);

	const uint64_t context[] = {
		stream->begin, end, content_bits, packet->length, stream->sequence_number, stream->discarded,
	};
	for (size_t i = 0; i < G_N_ELEMENTS(context); i++)
		test_bits_set(packet, 8 * (TEST_PACKET_BEGIN_AT + 8 * i), context[i], 64);

	const uint64_t entry[] = {
		stream->file_size, packet->length,          content_bits, stream->begin, end, stream->discarded, 0,
		stream->cpu,       stream->sequence_number,
	};
	for (size_t i = 0; i < G_N_ELEMENTS(entry); i++)
		test_bits_put(stream->index, entry[i], 64);

	append_packet_to_file(stream);
	test_bits_clear(packet);
	stream->sequence_number++;
}

static uint64_t extended_marker(const struct HeaderLayout *layout)
{
	return (UINT64_C(1) << layout->id_bits) - 1;
}

static bool fits_short_header(const TestStream *stream, const struct HeaderLayout *layout, uint64_t time,
                              uint32_t id)
{
	return id < extended_marker(layout) && time >= stream->clock &&
	       (time - stream->clock) >> layout->time_bits == 0;
}

static void put_header(TestStream *stream, const struct HeaderLayout *layout, uint64_t time, uint32_t id)
{
	if (fits_short_header(stream, layout, time, id)) {
		test_bits_put(stream->packet, id, layout->id_bits);
		test_bits_put(stream->packet, time, layout->time_bits);
	} else {
		test_bits_put(stream->packet, extended_marker(layout), layout->id_bits);
		test_bits_align(stream->packet, 8);
		test_bits_put(stream->packet, id, 32);
		test_bits_put(stream->packet, time, 64);
	}
	stream->clock = time;
}

void test_stream_raw_event(TestStream *stream, uint64_t time, uint32_t id, const TestBits *body)
{
	const struct HeaderLayout *layout = &header_layouts[stream->trace->options.header];
	const size_t size =
		(fits_short_header(stream, layout, time, id) ? layout->short_bytes : layout->extended_bytes) +
		(body ? test_bits_size(body) : 0);
	const size_t used = test_bits_size(stream->packet);
	if (used > TEST_PACKET_EVENTS_AT && used + size > stream->packet_size)
		test_stream_end_packet(stream, MAX(time, stream->clock));
	if (stream->packet->length == 0)
		test_stream_begin_packet(stream, time);

	stream->packet->length = 8 * test_bits_size(stream->packet);
	put_header(stream, layout, time, id);
	if (body) {
		test_bits_put_bytes(stream->packet, body->data, test_bits_size(body));
		/* If this event is the packet's last, the content ends at its last bit. */
		stream->packet->length -= 8 * test_bits_size(body) - body->length;
	}
}

void test_stream_event(TestStream *stream, uint64_t time, const char *name, const char *values, ...)
{
	va_list arguments;
	va_start(arguments, values);
	g_autofree char *text = g_strdup_vprintf(values, arguments);
	va_end(arguments);

	const TestTrace *trace = stream->trace;
	const uint32_t id = test_trace_event_id(trace, name);
	if (!trace->fields->pdata[id])
		g_error("%s was declared in TSDL: use test_stream_raw_event()", name);
	g_autoptr(GHashTable) unused = test_fields_parse_values(text);
	g_autoptr(TestBits) body = test_bits_new(trace->options.order);
	test_fields_encode(trace->options.context, "context.", unused, body);
	test_fields_encode(trace->fields->pdata[id], "", unused, body);
	if (g_hash_table_size(unused) > 0)
		g_error("%s lacks a field in: %s", name, text);
	test_stream_raw_event(stream, time, id, body);
}

void test_stream_set_packet_size(TestStream *stream, size_t packet_size, size_t padding)
{
	stream->packet_size = packet_size;
	stream->padding = padding;
}

void test_stream_set_sequence_number(TestStream *stream, uint64_t number)
{
	stream->sequence_number = number;
}

void test_stream_set_discarded(TestStream *stream, uint64_t total)
{
	stream->discarded = total;
}

uint64_t test_stream_size(const TestStream *stream)
{
	return stream->size;
}
