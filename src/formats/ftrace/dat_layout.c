/* trace-cmd.dat.v6(5) and trace-cmd.dat.v7(5) describe the file. */
#include "formats/ftrace/dat_layout.h"

#include <inttypes.h>

#include "tracewalk/error.h"

enum {
	MAGIC_BYTES = 10,
	LABEL_BYTES = 10,
	SECTION_HEADER_BYTES = 16,
	SECTION_IS_COMPRESSED = 1,
	LONGEST_TEXT = 512,
	MOST_CPUS = 8192,
	MOST_OPTIONS = 1 << 17,
	SMALLEST_PAGE = 256,
	LARGEST_PAGE = 1 << 22,
};

typedef enum {
	OPTION_DONE = 0,
	OPTION_DATE = 1,
	OPTION_BUFFER = 3,
	OPTION_CLOCK = 4,
	OPTION_UNAME = 5,
	OPTION_OFFSET = 7,
	OPTION_VERSION = 9,
	OPTION_CYCLES = 14,
	OPTION_FIRST_SECTION = 16,
	OPTION_LAST_SECTION = 21,
	OPTION_LATENCY_TEXT = 22,
} Option;

/* After the first error, everything reads as zero. */
typedef struct {
	DatLayout *layout;
	TwFile *file;
	uint64_t at;
	GError *error;
	uint32_t page_size;
	uint32_t cpu_count; /* In version 6. */
	unsigned options;
	DatCompression compression;
} Walk;

static void require(Walk *walk, bool holds, const char *what)
{
	if (!holds && !walk->error)
		g_set_error(&walk->error, TW_ERROR, TW_ERROR_INVALID,
		            "the header is damaged: %s, before byte %" PRIu64, what, walk->at);
}

static void skip(Walk *walk, uint64_t length)
{
	const uint64_t size = tw_file_size(walk->file);
	if (walk->at <= size && length <= size - walk->at)
		walk->at += length;
	else if (!walk->error)
		g_set_error(&walk->error, TW_ERROR, TW_ERROR_INVALID,
		            "the file is cut short or damaged: it ends at byte %" PRIu64
		            ", before the headers that say where its events are",
		            size);
}

static uint64_t number(Walk *walk, size_t size)
{
	uint8_t bytes[8] = { 0 };
	skip(walk, size);
	if (!walk->error)
		tw_file_read(walk->file, walk->at - size, bytes, size);
	return dat_number(bytes, size, walk->layout->is_big_endian);
}

/* Up to a NUL, which is passed, or of `most` bytes. */
static const char *text(Walk *walk, uint64_t most)
{
	char bytes[LONGEST_TEXT + 1] = "";
	if (!walk->error)
		tw_file_read(walk->file, walk->at, (uint8_t *)bytes, MIN(most, LONGEST_TEXT));
	skip(walk, MIN(most, strlen(bytes) + 1));
	return g_string_chunk_insert_const(walk->layout->texts, bytes);
}

/* From the kernel's list of clocks, in which the one in use is in brackets. */
static void read_clock(Walk *walk, uint64_t size)
{
	const char *chosen = strchr(text(walk, size), '[');
	if (chosen && !walk->layout->clock)
		walk->layout->clock =
			g_string_chunk_insert_len(walk->layout->texts, chosen + 1, (gssize)strcspn(chosen + 1, "]"));
}

static void refuse_latency_text(Walk *walk)
{
	if (!walk->error)
		g_set_error(&walk->error, TW_ERROR, TW_ERROR_UNSUPPORTED,
		            "it holds a latency tracer's text, not events; open the output of `trace-cmd report`");
}

static void read_extent(Walk *walk, DatExtent extent)
{
	extent.offset = number(walk, 8);
	extent.size = number(walk, 8);
	require(walk,
	        extent.page_size >= SMALLEST_PAGE && extent.page_size <= LARGEST_PAGE &&
	            (extent.page_size & (extent.page_size - 1)) == 0,
	        "an impossible page size");
	require(walk, extent.cpu < MOST_CPUS && walk->layout->extents->len < MOST_OPTIONS, "too many CPUs");
	require(walk, (extent.offset | extent.size) < UINT64_C(1) << 56, "an impossible place for a CPU's data");
	if (extent.size > 0 && !walk->error)
		g_array_append_val(walk->layout->extents, extent);
}

static void read_cpu_table(Walk *walk, const char *label, const char *instance)
{
	if (g_str_has_prefix(label, "latency"))
		refuse_latency_text(walk);
	require(walk, g_str_equal(label, "flyrecord"), "no table of CPUs");
	for (uint32_t cpu = 0; cpu < walk->cpu_count && !walk->error; cpu++)
		read_extent(walk, (DatExtent){ .instance = instance, .cpu = cpu, .page_size = walk->page_size });
}

static void read_buffer(Walk *walk)
{
	const uint64_t section = number(walk, 8);
	DatExtent extent = { .instance = text(walk, LONGEST_TEXT) };
	if (walk->layout->version == 6) {
		walk->at = section;
		read_cpu_table(walk, text(walk, LABEL_BYTES), extent.instance);
		return;
	}
	const char *clock = text(walk, LONGEST_TEXT);
	extent.page_size = (uint32_t)number(walk, 4);
	const uint64_t count = number(walk, 4);
	if (*clock && count > 0 && (!*extent.instance || !walk->layout->clock))
		walk->layout->clock = clock;
	const uint64_t table = walk->at;
	walk->at = section;
	require(walk, number(walk, 2) == OPTION_BUFFER, "a buffer is not where it is said to be");
	extent.compression = number(walk, 2) & SECTION_IS_COMPRESSED ? walk->compression : DAT_PLAIN;
	walk->at = table;
	for (uint64_t i = 0; i < count && !walk->error; i++) {
		extent.cpu = (uint32_t)number(walk, 4);
		read_extent(walk, extent);
	}
}

static void check_section(Walk *walk, uint64_t id)
{
	walk->at = number(walk, 8);
	require(walk, number(walk, 2) == id, "a section is not where it is said to be");
	skip(walk, 6);
	skip(walk, number(walk, 8));
}

static void add_offset(Walk *walk, uint64_t size, TwDuration unit)
{
	/* A negative one may be written as its two's complement. */
	const uint64_t offset = g_ascii_strtoull(text(walk, size), NULL, 0) * (uint64_t)unit;
	walk->layout->offset = tw_time_add(walk->layout->offset, (TwDuration)offset);
}

static void read_option(Walk *walk, uint64_t id)
{
	DatLayout *layout = walk->layout;
	const uint64_t size = number(walk, 4);
	const uint64_t start = walk->at;
	require(walk, ++walk->options < MOST_OPTIONS, "options without end");
	if (id == OPTION_DATE) {
		layout->has_date = true;
		add_offset(walk, size, 1000);
	} else if (id == OPTION_OFFSET) {
		add_offset(walk, size, 1);
	} else if (id == OPTION_BUFFER) {
		read_buffer(walk);
	} else if (id == OPTION_CLOCK) {
		read_clock(walk, size);
	} else if (id == OPTION_UNAME) {
		layout->uname = text(walk, size);
	} else if (id == OPTION_VERSION) {
		layout->recorder_version = text(walk, size);
	} else if (id == OPTION_CYCLES) {
		layout->multiplier = (uint32_t)number(walk, 4);
		layout->shift = (uint32_t)number(walk, 4);
		require(walk, layout->shift < 64, "an impossible clock rate");
	} else if (id == OPTION_LATENCY_TEXT) {
		refuse_latency_text(walk);
	} else if (id >= OPTION_FIRST_SECTION && id <= OPTION_LAST_SECTION && layout->version > 6) {
		check_section(walk, id);
	}
	walk->at = start;
	skip(walk, size);
}

static void read_options(Walk *walk)
{
	for (uint64_t id; (id = number(walk, 2)) != OPTION_DONE;)
		read_option(walk, id);
}

static void skip_formats(Walk *walk)
{
	for (uint64_t left = number(walk, 4); left > 0 && !walk->error; left--) {
		const uint64_t size = number(walk, 8);
		require(walk, size > 0, "an empty event format");
		skip(walk, size);
	}
}

static void read_version_6(Walk *walk)
{
	require(walk, g_str_equal(text(walk, LONGEST_TEXT), "header_page"), "no description of pages");
	skip(walk, number(walk, 8));
	require(walk, g_str_equal(text(walk, LONGEST_TEXT), "header_event"), "no description of events");
	skip(walk, number(walk, 8));
	skip_formats(walk);
	for (uint64_t systems = number(walk, 4); systems > 0 && !walk->error; systems--) {
		require(walk, *text(walk, LONGEST_TEXT), "a subsystem with no name");
		skip_formats(walk);
	}
	skip(walk, number(walk, 4)); /* Symbols. */
	skip(walk, number(walk, 4)); /* trace_printk's formats. */
	skip(walk, number(walk, 8)); /* The names of threads. */
	walk->cpu_count = (uint32_t)number(walk, 4);
	const char *label = text(walk, LABEL_BYTES);
	if (g_str_has_prefix(label, "options")) {
		read_options(walk);
		label = text(walk, LABEL_BYTES);
	}
	read_cpu_table(walk, label, "");
	/* Early versions name the clock only here, if at all. */
	Walk rest = *walk;
	if (!walk->error) {
		read_clock(&rest, number(&rest, 8));
		g_clear_error(&rest.error);
	}
}

static void read_version_7(Walk *walk)
{
	const char *compression = text(walk, LONGEST_TEXT);
	text(walk, LONGEST_TEXT);
	if (g_str_equal(compression, "zstd"))
		walk->compression = DAT_ZSTD;
	else if (g_str_equal(compression, "zlib"))
		walk->compression = DAT_ZLIB;
	else
		require(walk, g_str_equal(compression, "none"), "an unknown kind of compression");
	for (uint64_t section; (section = number(walk, 8)) != 0;) {
		walk->at = section;
		require(walk, number(walk, 2) == OPTION_DONE, "options are not where they are said to be");
		require(walk, ++walk->options < MOST_OPTIONS, "options without end");
		skip(walk, SECTION_HEADER_BYTES - 2);
		read_options(walk);
		skip(walk, 4);
	}
}

bool dat_layout_read(DatLayout *layout, TwFile *file, GError **error)
{
	*layout = (DatLayout){ .extents = g_array_new(FALSE, FALSE, sizeof(DatExtent)),
		                   .texts = g_string_chunk_new(256) };
	Walk walk = { .layout = layout, .file = file, .at = MAGIC_BYTES };
	layout->version = (unsigned)g_ascii_strtoull(text(&walk, LONGEST_TEXT), NULL, 10);
	layout->is_big_endian = number(&walk, 1) != 0;
	skip(&walk, 1);
	walk.page_size = (uint32_t)number(&walk, 4);
	if (layout->version == 6)
		read_version_6(&walk);
	else if (layout->version == 7)
		read_version_7(&walk);
	else if (!walk.error)
		g_set_error(&walk.error, TW_ERROR, TW_ERROR_UNSUPPORTED,
		            "it is a trace.dat of version %u, and only 6 and 7 can be read", layout->version);
	if (!walk.error)
		return true;
	g_propagate_error(error, walk.error);
	return false;
}

void dat_layout_clear(DatLayout *layout)
{
	g_clear_pointer(&layout->extents, g_array_unref);
	g_clear_pointer(&layout->texts, g_string_chunk_free);
}
