/* One CPU's data: pages of the kernel's ring buffer, as they are or compressed a few at a time. */
#include <errno.h>
#include <inttypes.h>

#include "formats/ftrace/blocks.h"
#include "formats/ftrace/dat.h"

enum {
	/* An entry starts with a word that holds its kind, and the time since the one before. */
	KIND_BITS = 5,
	DELTA_BITS = 27,
	KIND_LONG_EVENT = 0, /* Its length follows. Other kinds below the next are lengths, in words. */
	KIND_PADDING = 29,
	KIND_LONG_DELTA = 30,
	KIND_TIME = 31,
	WORD = 4,
	PAGE_TIME_BYTES = 8,
	/* A compressed block starts with its two lengths. */
	BLOCK_HEADER_BYTES = 8,
	LARGEST_BLOCK = 1 << 26,
	BLOCKS_AT_A_STEP = 256,
};

/* In the word that holds a page's length. */
#define PAGE_FOLLOWS_LOSS (UINT64_C(1) << 31)
#define PAGE_COUNTS_LOSS (UINT64_C(1) << 30)
#define PAGE_LENGTH_MASK (PAGE_COUNTS_LOSS - 1)
#define ABSOLUTE_TIME_MASK ((UINT64_C(1) << 59) - 1)
#define LATEST_TIME (UINT64_C(1) << 62)

typedef struct {
	FtraceStream base;
	const DatTrace *trace;
	DatExtent extent;
} DatStream;

/* Where the reading of a block has got to. */
typedef struct {
	const DatStream *stream;
	const FtraceBlock *block;
	FtraceChunk *chunk;
	size_t at;
	uint64_t clock;
} Reading;

static uint64_t number_at(const Reading *reading, size_t at, size_t size)
{
	return dat_number(reading->chunk->chunk.data + at, size, reading->stream->trace->layout.is_big_endian);
}

static uint64_t file_offset(const Reading *reading)
{
	return reading->block->file_offset + (reading->stream->extent.compression == DAT_PLAIN ? reading->at : 0);
}

static void add_damage(const Reading *reading, uint64_t bytes, const char *cause)
{
	const TwChunk *chunk = &reading->chunk->chunk;
	if (chunk->count > 0 && !chunk->records[chunk->count - 1].type) {
		TwNotice *last = g_ptr_array_index(chunk->notices, chunk->notices->len - 1);
		if (last->kind == TW_NOTICE_DAMAGE && g_str_equal(last->cause, cause)) {
			last->count += bytes;
			return;
		}
	}
	TwNotice *notice =
		tw_notice_new(TW_NOTICE_DAMAGE, chunk->stream->path, file_offset(reading), "%s", cause);
	notice->count = bytes;
	ftrace_chunk_add_notice(reading->chunk, notice, reading->at);
}

static TwTime time_of(const DatLayout *layout, uint64_t clock)
{
	const __uint128_t time =
		layout->multiplier ? (__uint128_t)clock * layout->multiplier >> layout->shift : clock;
	return MAX(tw_time_add((TwTime)MIN(time, LATEST_TIME), layout->offset), -(TwTime)LATEST_TIME);
}

static void add_event(const Reading *reading, size_t body, size_t length)
{
	const DatTrace *trace = reading->stream->trace;
	const uint64_t id = length >= 2 ? number_at(reading, body, 2) : 0;
	const DatType *type = id < trace->types_by_id->len ? g_ptr_array_index(trace->types_by_id, id) : NULL;
	if (G_LIKELY(type && length >= type->least_length)) {
		const TwTime time = time_of(&trace->layout, reading->clock);
		ftrace_chunk_add_event(reading->chunk, &type->type, time, time, reading->at, body, length);
		return;
	}
	g_autofree char *cause = type ? g_strdup_printf("a %s event is too short for its fields", type->type.name)
	                              : g_strdup_printf("unknown event id %" PRIu64, id);
	add_damage(reading, length, cause);
}

static uint64_t clock_after(uint64_t clock, uint64_t kind, uint64_t delta, uint64_t argument)
{
	if (kind == KIND_TIME)
		return (clock & ~ABSOLUTE_TIME_MASK) | argument << DELTA_BITS | delta;
	return clock + (kind == KIND_LONG_DELTA ? argument << DELTA_BITS | delta : delta);
}

static uint64_t body_length(uint64_t kind, uint64_t argument)
{
	/* The argument counts itself. */
	if (kind == KIND_LONG_EVENT || kind == KIND_PADDING)
		return (argument - 1) / WORD * WORD;
	return kind < KIND_PADDING ? kind * WORD : 0;
}

/* False if an entry runs past `end`. */
static bool read_entries(Reading *reading, size_t end)
{
	const bool is_big_endian = reading->stream->trace->layout.is_big_endian;
	while (reading->at + WORD <= end) {
		const uint64_t word = number_at(reading, reading->at, WORD);
		const uint64_t kind = is_big_endian ? word >> DELTA_BITS : word % (1U << KIND_BITS);
		const uint64_t delta = is_big_endian ? word % (1U << DELTA_BITS) : word >> KIND_BITS;
		if (kind == KIND_PADDING && delta == 0)
			return true;
		const bool has_argument = kind == KIND_LONG_EVENT || kind >= KIND_PADDING;
		const size_t body = reading->at + (has_argument ? 2 * WORD : WORD);
		if (body > end)
			return false;
		const uint64_t argument = has_argument ? number_at(reading, body - WORD, WORD) : 0;
		reading->clock = clock_after(reading->clock, kind, delta, argument);
		const uint64_t length = body_length(kind, argument);
		if (length > end - body)
			return false;
		if (kind < KIND_PADDING)
			add_event(reading, body, length);
		reading->at = body + length;
	}
	return true;
}

/* The page's bytes end at `limit`, which is early if the file is cut short. */
static void read_page(Reading *reading, size_t limit)
{
	const size_t long_size = reading->stream->trace->long_size;
	const size_t page_end = reading->at + reading->stream->extent.page_size;
	const size_t first = reading->at + PAGE_TIME_BYTES + long_size;
	if (first > limit)
		return;
	reading->clock = number_at(reading, reading->at, PAGE_TIME_BYTES);
	const uint64_t commit = number_at(reading, reading->at + PAGE_TIME_BYTES, long_size);
	const size_t end = first + (commit & PAGE_LENGTH_MASK);
	if (end > page_end) {
		add_damage(reading, limit - reading->at, "a page has an impossible length");
		return;
	}
	if (end == first && reading->clock == 0) {
		add_damage(reading, limit - reading->at, "a page is blank");
		return;
	}
	if (commit & PAGE_FOLLOWS_LOSS) {
		const bool is_counted = commit & PAGE_COUNTS_LOSS && end + long_size <= limit;
		TwNotice *notice = ftrace_loss_notice(reading->stream->base.stream.path, file_offset(reading),
		                                      is_counted ? number_at(reading, end, long_size) : 0);
		ftrace_chunk_add_notice(reading->chunk, notice, reading->at);
	}
	reading->at = first;
	if (!read_entries(reading, MIN(end, limit)) && end <= limit)
		add_damage(reading, end - reading->at, "an event runs past the end of its page");
}

/* Returns how many bytes it got, and if they are too few, says why. */
static size_t fetch(const DatStream *self, const FtraceBlock *block, uint8_t *data, const char **trouble)
{
	if (block->stored_length == 0) {
		*trouble = "a compressed block has an impossible length, so the rest of this CPU's data is lost";
		return 0;
	}
	const bool is_plain = self->extent.compression == DAT_PLAIN;
	g_autofree uint8_t *stored = is_plain ? NULL : g_malloc(block->stored_length);
	const size_t got = tw_file_read(self->trace->base.file, block->file_offset, is_plain ? data : stored,
	                                block->stored_length);
	if (got < block->stored_length) {
		*trouble = errno ? g_strerror(errno) : "the file is cut short";
		return is_plain ? got : 0;
	}
	if (is_plain ||
	    dat_decompress(self->extent.compression, (TwBytes){ (char *)stored, got }, data, block->length))
		return block->length;
	*trouble = "a compressed block cannot be unpacked";
	return 0;
}

static void fill(const FtraceStream *stream, const FtraceBlock *block, FtraceChunk *chunk)
{
	const DatStream *self = (const DatStream *)stream;
	chunk->chunk.data = g_malloc(block->length);
	const char *trouble = NULL;
	const size_t got = fetch(self, block, chunk->chunk.data, &trouble);
	Reading reading = { .stream = self, .block = block, .chunk = chunk };
	for (size_t page = 0; page < got; page += self->extent.page_size) {
		reading.at = page;
		read_page(&reading, MIN(got, page + self->extent.page_size));
	}
	reading.at = got;
	if (trouble)
		add_damage(&reading, block->length - got, trouble);
}

/* The place of the compressed block that would come next. */
static FtraceBlock next_block(const DatStream *self, const GArray *blocks)
{
	if (blocks->len == 0)
		return (FtraceBlock){ .file_offset = self->extent.offset + WORD + BLOCK_HEADER_BYTES };
	const FtraceBlock *last = &g_array_index(blocks, FtraceBlock, blocks->len - 1);
	return (FtraceBlock){ .start = last->start + last->length,
		                  .file_offset = last->file_offset + last->stored_length + BLOCK_HEADER_BYTES };
}

/* One whose lengths are impossible is added with nothing stored. Returns whether more follow. */
static bool add_compressed(const DatStream *self, GArray *blocks, uint64_t stored_length, uint64_t length)
{
	FtraceBlock block = next_block(self, blocks);
	/* The extent's size leaves out the count of blocks. */
	const uint64_t end = self->extent.offset + WORD + self->extent.size;
	const bool is_sound = stored_length > 0 && stored_length <= LARGEST_BLOCK && length > 0 &&
	                      length <= LARGEST_BLOCK && block.file_offset + stored_length <= end;
	block.stored_length = is_sound ? (uint32_t)stored_length : 0;
	block.length = is_sound ? (uint32_t)length : self->extent.page_size;
	g_array_append_val(blocks, block);
	return is_sound && block.file_offset + stored_length + BLOCK_HEADER_BYTES < end;
}

static void hop_over_blocks(FtraceStream *stream)
{
	const DatStream *self = (const DatStream *)stream;
	const bool is_big_endian = self->trace->layout.is_big_endian;
	for (unsigned i = 0; i < BLOCKS_AT_A_STEP && stream->extend; i++) {
		const uint64_t at = next_block(self, stream->blocks).file_offset - BLOCK_HEADER_BYTES;
		uint8_t header[BLOCK_HEADER_BYTES] = { 0 };
		tw_file_read(self->trace->base.file, at, header, sizeof header);
		if (!add_compressed(self, stream->blocks, dat_number(header, WORD, is_big_endian),
		                    dat_number(header + WORD, WORD, is_big_endian)))
			stream->extend = NULL;
		stream->fraction = (double)(at - self->extent.offset) / (double)self->extent.size;
	}
}

static void save_marks(TwStream *stream, GByteArray *out)
{
	const DatStream *self = (const DatStream *)stream;
	for (guint i = 0; self->extent.compression != DAT_PLAIN && i < self->base.blocks->len; i++) {
		const FtraceBlock *block = &g_array_index(self->base.blocks, FtraceBlock, i);
		tw_varint_append(out, block->stored_length);
		tw_varint_append(out, block->length);
	}
}

static bool load_marks(TwStream *stream, TwByteReader *reader)
{
	DatStream *self = (DatStream *)stream;
	if (self->extent.compression == DAT_PLAIN)
		return true;
	g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(FtraceBlock));
	for (bool has_more = true; has_more;) {
		const uint64_t stored_length = tw_varint_get(reader);
		if (!tw_reader_has_more(reader))
			return false;
		has_more = add_compressed(self, blocks, stored_length, tw_varint_get(reader));
	}
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->base.lock);
	if (self->base.extend) {
		g_array_unref(self->base.blocks);
		self->base.blocks = g_steal_pointer(&blocks);
		self->base.extend = NULL;
	}
	return true;
}

static const TwStreamOps ops = {
	.after = ftrace_stream_after,
	.before = ftrace_stream_before,
	.near = ftrace_stream_near,
	.prepare = ftrace_stream_prepare,
	.save_marks = save_marks,
	.load_marks = load_marks,
	.decode = dat_decode,
	.cycles = ftrace_stream_cycles,
	.free_chunk = ftrace_stream_free_chunk,
	.free = ftrace_stream_free,
};

/* Up to the block in which the file ends. */
static void list_plain_blocks(DatStream *self, uint64_t present)
{
	const DatExtent *extent = &self->extent;
	const uint64_t step = MAX(TW_USUAL_CHUNK_BYTES, extent->page_size);
	for (uint64_t start = 0; start < extent->size && start <= present; start += step) {
		const uint32_t length = (uint32_t)MIN(step, extent->size - start);
		const FtraceBlock block = { start, extent->offset + start, length, length };
		g_array_append_val(self->base.blocks, block);
	}
}

/* Positions count unpacked bytes, and so must the size, by which work is shared out. */
static uint64_t estimate_unpacked_size(const DatStream *self)
{
	const FtraceBlock next = next_block(self, self->base.blocks);
	const double ratio = (double)next.start / (double)(next.file_offset - self->extent.offset);
	return self->base.extend ? (uint64_t)(ratio * (double)self->base.stream.size) : next.start;
}

void dat_add_stream(DatTrace *trace, const DatExtent *extent)
{
	DatStream *self = g_new0(DatStream, 1);
	char *name =
		g_strdup_printf("%s%scpu%" PRIu32, extent->instance, *extent->instance ? "/" : "", extent->cpu);
	ftrace_stream_init(&self->base, &ops, &trace->base.trace, name, extent->cpu);
	self->trace = trace;
	self->extent = *extent;
	self->base.fill = fill;
	self->base.stream.size = MIN(extent->size, tw_file_size(trace->base.file) - extent->offset);
	if (extent->compression == DAT_PLAIN) {
		list_plain_blocks(self, self->base.stream.size);
		return;
	}
	self->base.extend = hop_over_blocks;
	TwTime reached = 0;
	ftrace_stream_prepare(&self->base.stream, true, &reached);
	self->base.stream.size = estimate_unpacked_size(self);
}
