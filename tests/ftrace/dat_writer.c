#include "tests/ftrace/dat_writer.h"

#include <string.h>

#include "tests/support/files.h"
#include "tests/support/sandbox.h"

enum {
	PAGE = 4096,
	CPUS = 3,
	ID_PRINT = 5,
	ID_BPRINT,
	ID_TICK,
	ID_SAMPLE,
};

typedef struct {
	GByteArray *pages;
	GByteArray *entries; /* Of the page that is being filled. */
	uint64_t page_time;
	uint64_t time;
	uint64_t lost;
} Buffer;

struct DatWriter {
	DatStyle style;
	Buffer cpus[CPUS];
};

static void set(const DatWriter *writer, GByteArray *out, size_t at, size_t size, uint64_t number)
{
	for (size_t i = 0; i < size; i++)
		out->data[at + (writer->style.is_big_endian ? size - 1 - i : i)] = (uint8_t)(number >> 8 * i);
}

/* Returns where it is. */
static size_t put(const DatWriter *writer, GByteArray *out, size_t size, uint64_t number)
{
	g_byte_array_set_size(out, out->len + (guint)size);
	set(writer, out, out->len - size, size, number);
	return out->len - size;
}

static void put_string(GByteArray *out, const char *text)
{
	g_byte_array_append(out, (const uint8_t *)text, (guint)strlen(text) + 1);
}

static void put_sized(const DatWriter *writer, GByteArray *out, size_t size, const char *text)
{
	put(writer, out, size, strlen(text));
	g_byte_array_append(out, (const uint8_t *)text, (guint)strlen(text));
}

static void pad(GByteArray *out, size_t multiple)
{
	while (out->len % multiple)
		g_byte_array_append(out, (const uint8_t *)"", 1);
}

DatWriter *dat_writer_new(DatStyle style)
{
	DatWriter *writer = g_new0(DatWriter, 1);
	writer->style = style;
	for (size_t i = 0; i < CPUS; i++)
		writer->cpus[i] = (Buffer){ .pages = g_byte_array_new(), .entries = g_byte_array_new() };
	return writer;
}

static void end_page(const DatWriter *writer, Buffer *buffer)
{
	if (buffer->entries->len == 0)
		return;
	put(writer, buffer->pages, 8, buffer->page_time);
	put(writer, buffer->pages, writer->style.long_size, buffer->entries->len | (buffer->lost ? 3U << 30 : 0));
	g_byte_array_append(buffer->pages, buffer->entries->data, buffer->entries->len);
	put(writer, buffer->pages, writer->style.long_size, buffer->lost);
	pad(buffer->pages, PAGE);
	g_byte_array_set_size(buffer->entries, 0);
	buffer->lost = 0;
}

void dat_write_loss(DatWriter *writer, unsigned cpu, uint64_t count)
{
	end_page(writer, &writer->cpus[cpu]);
	writer->cpus[cpu].lost = count;
}

static void put_entry(const DatWriter *writer, GByteArray *out, uint64_t kind, uint64_t delta)
{
	delta %= 1 << 27;
	put(writer, out, 4, writer->style.is_big_endian ? kind << 27 | delta : delta << 5 | kind);
}

static GByteArray *begin_event(const DatWriter *writer, unsigned id)
{
	GByteArray *body = g_byte_array_new();
	put(writer, body, 2, id);
	put(writer, body, 2, 0);
	put(writer, body, 4, 7);
	return body;
}

static void end_event(DatWriter *writer, unsigned cpu, uint64_t time, GByteArray *body)
{
	Buffer *buffer = &writer->cpus[cpu];
	pad(body, 4);
	if (buffer->entries->len + body->len + 40 > PAGE)
		end_page(writer, buffer);
	if (buffer->entries->len == 0)
		buffer->page_time = buffer->time = time;
	uint64_t delta = time - buffer->time;
	buffer->time = time;
	if (delta >> 27) {
		put_entry(writer, buffer->entries, 30, delta);
		put(writer, buffer->entries, 4, delta >> 27);
		delta = 0;
	}
	const bool is_long = body->len > 28 * 4;
	put_entry(writer, buffer->entries, is_long ? 0 : body->len / 4, delta);
	if (is_long)
		put(writer, buffer->entries, 4, body->len + 4);
	g_byte_array_append(buffer->entries, body->data, body->len);
	g_byte_array_unref(body);
}

#define FIELD(declaration, offset, size, is_signed)                                                          \
	"\tfield:" declaration ";\toffset:" #offset ";\tsize:" #size ";\tsigned:" #is_signed ";\n"
#define FORMAT(name, id, fields, print)                                                                      \
	"name: " name "\nID: " #id "\nformat:\n" FIELD("unsigned short common_type", 0, 2, 0)                    \
		FIELD("unsigned char common_flags", 2, 1, 0) FIELD("unsigned char common_preempt_count", 3, 1, 0)    \
			FIELD("int common_pid", 4, 4, 1) "\n" fields "\nprint fmt: " print "\n"

static const char *const own_formats[] = {
	FORMAT("print", 5, FIELD("u64 ip", 8, 8, 0) FIELD("char buf[]", 16, 0, 1), "\"%s\", REC->buf"),
	FORMAT("bprint", 6,
	       FIELD("u64 ip", 8, 8, 0) FIELD("const char * fmt", 16, 8, 0) FIELD("u32 buf[]", 24, 0, 0),
	       "\"%ps: %s\", (void *)REC->ip, REC->fmt"),
};

static const char *const test_formats[] = {
	FORMAT("tick", 7, FIELD("int n", 8, 4, 1), "\"%s\", __print_flags(REC->n & 1, \"|\", { 1, \"odd\" })"),
	FORMAT("sample", 8,
	       FIELD("short small", 8, 2, 1) FIELD("u8 pair[2]", 10, 2, 0) FIELD("char word[4]", 12, 4, 1)
	           FIELD("__data_loc char[] far", 16, 4, 1) FIELD("__rel_loc char[] near", 20, 4, 1)
	               FIELD("__data_loc u16[] many", 24, 4, 0),
	       "\"\""),
};

void dat_write_tick(DatWriter *writer, unsigned cpu, uint64_t time, int32_t n)
{
	GByteArray *body = begin_event(writer, ID_TICK);
	put(writer, body, 4, (uint64_t)n);
	end_event(writer, cpu, time, body);
}

void dat_write_sample(DatWriter *writer, unsigned cpu, uint64_t time)
{
	GByteArray *body = begin_event(writer, ID_SAMPLE);
	put(writer, body, 2, (uint64_t)-2);
	g_byte_array_append(body, (const uint8_t *)"\1\377full", 6);
	put(writer, body, 4, 4 << 16 | 28);
	put(writer, body, 4, 4 << 16 | 8);
	put(writer, body, 4, 4 << 16 | 36);
	put_string(body, "abc");
	put_string(body, "def");
	put(writer, body, 2, 258);
	put(writer, body, 2, 3);
	end_event(writer, cpu, time, body);
}

void dat_write_marker(DatWriter *writer, unsigned cpu, uint64_t time, const char *text)
{
	GByteArray *body = begin_event(writer, ID_PRINT);
	put(writer, body, 8, 0x1004);
	put_string(body, text);
	end_event(writer, cpu, time, body);
}

void dat_write_printk(DatWriter *writer, unsigned cpu, uint64_t time, int32_t n)
{
	GByteArray *body = begin_event(writer, ID_BPRINT);
	put(writer, body, 8, 0x1008);
	put(writer, body, 8, 0x5000);
	put(writer, body, 4, (uint64_t)n);
	end_event(writer, cpu, time, body);
}

/* In the order of version 6, and numbered from 16 in version 7. */
#define SECTIONS 6

static void put_section(const DatWriter *writer, GByteArray *out, unsigned section)
{
	if (section == 0) {
		put_string(out, "header_page");
		put_sized(writer, out, 8,
		          writer->style.long_size == 8
		              ? FIELD(" u64 timestamp", 0, 8, 0) FIELD(" local_t commit", 8, 8, 1)
		                    FIELD(" char data", 16, 4080, 1)
		              : FIELD(" u64 timestamp", 0, 8, 0) FIELD(" local_t commit", 8, 4, 1)
		                    FIELD(" char data", 12, 4084, 1));
		put_string(out, "header_event");
		put_sized(writer, out, 8, "# compressed entry header\n");
	} else if (section <= 2) {
		if (section == 2) {
			put(writer, out, 4, 1);
			put_string(out, "test");
		}
		put(writer, out, 4, 2);
		for (size_t i = 0; i < 2; i++)
			put_sized(writer, out, 8, section == 1 ? own_formats[i] : test_formats[i]);
	} else if (section == 3) {
		put_sized(writer, out, 4, "00001000 T do_work\n00002000 T rest\n");
	} else if (section == 4) {
		put_sized(writer, out, 4, "0x5000 : \"got %d\\n\"\n");
	} else {
		put_sized(writer, out, 8, "7 my task\n");
	}
}

static void put_option(const DatWriter *writer, GByteArray *out, unsigned id, const char *text)
{
	put(writer, out, 2, id);
	put(writer, out, 4, strlen(text) + 1);
	put_string(out, text);
}

static void put_common_options(const DatWriter *writer, GByteArray *out)
{
	put_option(writer, out, 5, "Linux board 6.1.0 armv7l");
	if (writer->style.date)
		put_option(writer, out, 1, writer->style.date);
}

static void put_plain_buffer(const DatWriter *writer, GByteArray *out, const Buffer *first,
                             const Buffer *second)
{
	put_string(out, "flyrecord");
	const size_t table = out->len;
	for (int i = 0; i < 4; i++)
		put(writer, out, 8, 0);
	pad(out, PAGE);
	for (size_t i = 0; i < (second ? 2 : 1); i++) {
		const GByteArray *pages = (i ? second : first)->pages;
		set(writer, out, table + 16 * i, 8, out->len);
		set(writer, out, table + 16 * i + 8, 8, pages->len);
		g_byte_array_append(out, pages->data, pages->len);
	}
}

static void put_version_6(const DatWriter *writer, GByteArray *out)
{
	for (unsigned section = 0; section < SECTIONS; section++)
		put_section(writer, out, section);
	put(writer, out, 4, 2);
	put_string(out, "options  ");
	put_common_options(writer, out);
	const bool has_instance = writer->cpus[2].pages->len > 0;
	size_t instance = 0;
	if (has_instance) {
		put(writer, out, 2, 3);
		put(writer, out, 4, 8 + sizeof "side");
		instance = put(writer, out, 8, 0);
		put_string(out, "side");
	}
	put(writer, out, 2, 0);
	put_plain_buffer(writer, out, &writer->cpus[0], &writer->cpus[1]);
	if (has_instance) {
		set(writer, out, instance, 8, out->len);
		put_plain_buffer(writer, out, &writer->cpus[2], NULL);
	}
}

/* Returns where it starts. */
static size_t begin_section(const DatWriter *writer, GByteArray *out, unsigned id, bool is_compressed)
{
	const size_t start = put(writer, out, 2, id);
	put(writer, out, 2, is_compressed);
	put(writer, out, 4, 0);
	put(writer, out, 8, 0);
	return start;
}

static void end_section(const DatWriter *writer, GByteArray *out, size_t start)
{
	set(writer, out, start + 8, 8, out->len - start - 16);
}

static void put_compressed(const DatWriter *writer, GByteArray *out, const GByteArray *pages)
{
	/* The start of a zstd frame that holds 4096 bytes as they are. */
	static const uint8_t frame[] = { 0x28, 0xb5, 0x2f, 0xfd, 0x60, 0x00, 0x0f, 0x01, 0x80, 0x00 };
	put(writer, out, 4, pages->len / PAGE);
	for (size_t at = 0; at < pages->len; at += PAGE) {
		put(writer, out, 4, sizeof frame + PAGE);
		put(writer, out, 4, PAGE);
		g_byte_array_append(out, frame, sizeof frame);
		g_byte_array_append(out, pages->data + at, PAGE);
	}
}

/* The data goes to `out`, and the option that finds it to `options`. */
static void put_compressed_buffer(const DatWriter *writer, GByteArray *out, GByteArray *options,
                                  const char *name, const Buffer *cpus, unsigned count)
{
	const size_t section = begin_section(writer, out, 3, true);
	put(writer, options, 2, 3);
	const size_t size = put(writer, options, 4, 0);
	put(writer, options, 8, section);
	put_string(options, name);
	put_string(options, "local");
	put(writer, options, 4, PAGE);
	put(writer, options, 4, count);
	for (unsigned cpu = 0; cpu < count; cpu++) {
		const size_t start = out->len;
		put_compressed(writer, out, cpus[cpu].pages);
		put(writer, options, 4, cpu);
		put(writer, options, 8, start);
		put(writer, options, 8, out->len - start - 4);
	}
	set(writer, options, size, 4, options->len - size - 4);
	end_section(writer, out, section);
}

static void put_version_7(const DatWriter *writer, GByteArray *out)
{
	put_string(out, "zstd");
	put_string(out, "1.2");
	const size_t link = put(writer, out, 8, 0);
	g_autoptr(GByteArray) options = g_byte_array_new();
	for (unsigned section = 0; section < SECTIONS; section++) {
		const size_t start = begin_section(writer, out, 16 + section, false);
		put_section(writer, out, section);
		end_section(writer, out, start);
		put(writer, options, 2, 16 + section);
		put(writer, options, 4, 8);
		put(writer, options, 8, start);
	}
	put_common_options(writer, options);
	put_compressed_buffer(writer, out, options, "", writer->cpus, 2);
	put_compressed_buffer(writer, out, options, "side", &writer->cpus[2], 1);
	put(writer, options, 2, 0);
	put(writer, options, 4, 8);
	put(writer, options, 8, 0);
	const size_t start = begin_section(writer, out, 0, false);
	g_byte_array_append(out, options->data, options->len);
	end_section(writer, out, start);
	set(writer, out, link, 8, start);
}

const char *dat_writer_finish(DatWriter *writer)
{
	for (size_t i = 0; i < CPUS; i++)
		end_page(writer, &writer->cpus[i]);
	g_autoptr(GByteArray) out = g_byte_array_new();
	put_string(out, writer->style.version == 6 ? "\x17\x08\x44tracing6" : "\x17\x08\x44tracing7");
	put(writer, out, 1, writer->style.is_big_endian);
	put(writer, out, 1, writer->style.long_size);
	put(writer, out, 4, PAGE);
	(writer->style.version == 6 ? put_version_6 : put_version_7)(writer, out);
	const char *path = test_path(test_folder(), "trace.dat");
	test_write_bytes(path, out->data, out->len);
	for (size_t i = 0; i < CPUS; i++) {
		g_byte_array_unref(writer->cpus[i].pages);
		g_byte_array_unref(writer->cpus[i].entries);
	}
	g_free(writer);
	return path;
}
