/* The LTTng writer's trace: its options, its event types and its metadata file. */
#include <inttypes.h>
#include <string.h>

#include "tests/support/fields.h"
#include "tests/support/files.h"
#include "tests/support/lttng-private.h"

enum {
	PAGE_BYTES = 4096,
	METADATA_HEADER_BYTES = 37,
	METADATA_MAGIC = 0x75D11D57,
};

static const char integer_types[] =
	"typealias integer { size = 5; align = 1; signed = false; } := uint5_t;\n"
	"typealias integer { size = 8; align = 8; signed = false; } := uint8_t;\n"
	"typealias integer { size = 16; align = 8; signed = false; } := uint16_t;\n"
	"typealias integer { size = 32; align = 8; signed = false; } := uint32_t;\n"
	"typealias integer { size = 64; align = 8; signed = false; } := uint64_t;\n";

static const char stream_types[] =
	"typealias integer { size = 27; align = 1; map = clock.monotonic.value; } := time27_t;\n"
	"typealias integer { size = 32; align = 8; map = clock.monotonic.value; } := time32_t;\n"
	"typealias integer { size = 64; align = 8; map = clock.monotonic.value; } := time64_t;\n"
	"struct packet_context {\n"
	"\ttime64_t timestamp_begin; time64_t timestamp_end; uint64_t content_size; uint64_t packet_size;\n"
	"\tuint64_t packet_seq_num; uint64_t events_discarded; uint32_t cpu_id;\n"
	"};\n"
	"struct event_header_compact {\n"
	"\tenum : uint5_t { compact = 0 ... 30, extended = 31 } id;\n"
	"\tvariant <id> {\n"
	"\t\tstruct { time27_t timestamp; } compact;\n"
	"\t\tstruct { uint32_t id; time64_t timestamp; } extended;\n"
	"\t} v;\n"
	"} align(8);\n"
	"struct event_header_large {\n"
	"\tenum : uint16_t { compact = 0 ... 65534, extended = 65535 } id;\n"
	"\tvariant <id> {\n"
	"\t\tstruct { time32_t timestamp; } compact;\n"
	"\t\tstruct { uint32_t id; time64_t timestamp; } extended;\n"
	"\t} v;\n"
	"} align(8);\n";

static void parse_uuid(const char *text, uint8_t uuid[TEST_UUID_SIZE])
{
	if (!g_uuid_string_is_valid(text))
		g_error("'%s' is not a UUID", text);
	for (size_t i = 0; i < TEST_UUID_SIZE; i++, text += 2) {
		text += *text == '-';
		uuid[i] = (uint8_t)(16 * g_ascii_xdigit_value(text[0]) + g_ascii_xdigit_value(text[1]));
	}
}

static void fill_in_defaults(TestTraceOptions *options)
{
	if (!options->uuid) {
		g_autofree char *uuid = g_uuid_string_random();
		options->uuid = g_intern_string(uuid);
	}
	if (!options->hostname)
		options->hostname = "test";
	if (!options->context)
		options->context = "";
	if (!options->packet_size)
		options->packet_size = PAGE_BYTES;
	if (!options->padding)
		options->padding = options->packet_size;
}

TestTrace *test_trace_new(const char *folder, const TestTraceOptions *options)
{
	TestTrace *trace = g_new0(TestTrace, 1);
	trace->folder = g_intern_string(folder);
	if (options)
		trace->options = *options;
	fill_in_defaults(&trace->options);
	parse_uuid(trace->options.uuid, trace->uuid);
	trace->declarations = g_string_new("");
	trace->names = g_ptr_array_new_with_free_func(g_free);
	trace->fields = g_ptr_array_new_with_free_func(g_free);
	trace->streams = g_ptr_array_new();
	return trace;
}

static uint32_t declare(TestTrace *trace, const char *name, const char *fields, const char *members)
{
	const uint32_t id = trace->names->len;
	g_ptr_array_add(trace->names, g_strdup(name));
	g_ptr_array_add(trace->fields, g_strdup(fields));
	g_string_append_printf(trace->declarations,
	                       "\nevent {\n\tname = \"%s\";\n\tid = %" PRIu32 ";\n\tstream_id = 0;\n"
	                       "\tfields := struct {\n%s\t};\n};\n",
	                       name, id, members);
	return id;
}

uint32_t test_trace_declare(TestTrace *trace, const char *name, const char *fields)
{
	g_autoptr(GString) members = g_string_new("");
	test_fields_declare(fields, members);
	return declare(trace, name, fields, members->str);
}

uint32_t test_trace_declare_tsdl(TestTrace *trace, const char *name, const char *members)
{
	return declare(trace, name, NULL, members);
}

uint32_t test_trace_event_id(const TestTrace *trace, const char *name)
{
	unsigned id = 0;
	if (!g_ptr_array_find_with_equal_func(trace->names, name, g_str_equal, &id))
		g_error("the event type %s is not declared", name);
	return id;
}

static void describe_trace(const TestTraceOptions *options, GString *tsdl)
{
	g_string_append_printf(tsdl,
	                       "trace {\n\tmajor = 1;\n\tminor = 8;\n\tuuid = \"%s\";\n\tbyte_order = %s;\n"
	                       "\tpacket.header := struct {\n\t\tuint32_t magic; uint8_t uuid[16];\n"
	                       "\t\tuint32_t stream_id; uint64_t stream_instance_id;\n\t};\n};\n",
	                       options->uuid, options->order == TEST_BIG_ENDIAN ? "be" : "le");
	g_string_append_printf(tsdl,
	                       "env {\n\thostname = \"%s\";\n\tdomain = \"%s\";\n\ttracer_name = \"%s\";\n"
	                       "\ttracer_major = 2;\n\ttracer_minor = 13;\n\ttracer_patchlevel = 9;\n%s};\n",
	                       options->hostname, options->user_space ? "ust" : "kernel",
	                       options->user_space ? "lttng-ust" : "lttng-modules",
	                       options->user_space ? ""
	                                           : "\tsysname = \"Linux\";\n\tkernel_release = \"6.1.0\";\n");
	g_string_append_printf(
		tsdl, "clock {\n\tname = \"monotonic\";\n\tfreq = 1000000000;\n\toffset = %" PRId64 ";\n",
		options->clock_offset);
	if (options->boot_id)
		g_string_append_printf(tsdl, "\tuuid = \"%s\";\n", options->boot_id);
	g_string_append(tsdl, "};\n");
}

static void describe_stream(const TestTraceOptions *options, GString *tsdl)
{
	g_string_append(tsdl, stream_types);
	g_string_append_printf(tsdl,
	                       "stream {\n\tid = 0;\n\tevent.header := struct event_header_%s;\n"
	                       "\tpacket.context := struct packet_context;\n",
	                       options->header == TEST_HEADER_LARGE ? "large" : "compact");
	if (*options->context) {
		g_string_append(tsdl, "\tevent.context := struct {\n");
		test_fields_declare(options->context, tsdl);
		g_string_append(tsdl, "\t};\n");
	}
	g_string_append(tsdl, "};\n");
}

static void write_packetized(const TestTrace *trace, const GString *tsdl, const char *path)
{
	g_autoptr(TestBits) bits = test_bits_new(trace->options.order);
	for (size_t done = 0; done < tsdl->len;) {
		const size_t size = MIN(tsdl->len - done, PAGE_BYTES - METADATA_HEADER_BYTES);
		test_bits_put(bits, METADATA_MAGIC, 32);
		test_bits_put_bytes(bits, trace->uuid, TEST_UUID_SIZE);
		test_bits_put(bits, 0, 32); /* Checksum. */
		test_bits_put(bits, 8 * (METADATA_HEADER_BYTES + size), 32);
		test_bits_put(bits, 8 * (size_t)PAGE_BYTES, 32);
		test_bits_put(bits, 0, 24); /* No compression, encryption or checksum. */
		test_bits_put(bits, 1, 8);  /* CTF 1.8. */
		test_bits_put(bits, 8, 8);
		test_bits_put_text(bits, tsdl->str + done, PAGE_BYTES - METADATA_HEADER_BYTES);
		done += size;
	}
	test_write_bits(path, bits);
}

static void write_metadata(const TestTrace *trace)
{
	g_autoptr(GString) tsdl = g_string_new("/* CTF 1.8 */\n");
	g_string_append(tsdl, integer_types);
	describe_trace(&trace->options, tsdl);
	describe_stream(&trace->options, tsdl);
	g_string_append(tsdl, trace->declarations->str);
	const char *path = test_path(trace->folder, "metadata");
	if (trace->options.packetized_metadata)
		write_packetized(trace, tsdl, path);
	else
		test_write_text(path, tsdl->str);
}

void test_trace_finish(TestTrace *trace)
{
	for (unsigned i = 0; i < trace->streams->len; i++)
		test_stream_finish(trace->streams->pdata[i]);
	write_metadata(trace);
	g_ptr_array_unref(trace->streams);
	g_ptr_array_unref(trace->fields);
	g_ptr_array_unref(trace->names);
	g_string_free(trace->declarations, TRUE);
	g_free(trace);
}
