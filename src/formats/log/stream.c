/*
 * A log's chunks. The file is cut into blocks of one size, and a chunk holds the entries that begin in a
 * block, so it is the same however it is reached.
 *
 * Keys are the running maximum of the times, kept between the block's fence and the next. A fence is the time
 * at the start of a block, itself kept between the two fences that a bisection meets before it. So keys never
 * decrease whatever the file holds, and a chunk costs O(log n) probes at most. A block that the
 * log gains while it is open has the highest key before it as its fence, so that no key ever changes.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "formats/log/log.h"

#define POSITIONS_PER_BYTE (UINT64_C(8) * TW_POSITIONS_PER_BIT)
#define LONGEST_ENTRY (LOG_MOST_HELD / 2)

enum {
	/* Keys depend on it, and bookmarks hold keys. */
	BLOCK_BYTES = 64 * 1024,
	MARGIN_BYTES = 1024,
	PROBE_BYTES = 2 * MARGIN_BYTES,
	/* A fence is the median of an entry and this many on each side, so one wild time moves no others. */
	NEIGHBOURS = 2,
	USUAL_ENTRIES = 1024,
};

typedef struct {
	TwStream stream;
	uint64_t begin;
	uint64_t end;
	uint64_t first_block; /* In the file. Blocks are otherwise counted from this one. */
	uint64_t block_count;
	_Atomic TwTime *fences; /* Each XOR TW_TIME_MIN, so that 0 is one not yet known. */
	uint64_t fence_count;
	/* The fences that are found by probing, and where the probes stop. */
	uint64_t probed_count;
	uint64_t probed_end;
	bool is_growing;
} LogStream;

typedef struct {
	TwChunk chunk;
	uint64_t next_block;
} LogChunk;

typedef struct {
	TwTime key;
	TwTime time;
} Moment;

static uint64_t block_start(const LogStream *stream, uint64_t block)
{
	return block == 0 ? stream->begin : MIN((stream->first_block + block) * BLOCK_BYTES, stream->end);
}

static uint64_t block_at(const LogStream *stream, uint64_t offset)
{
	return MAX(offset / BLOCK_BYTES, stream->first_block) - stream->first_block;
}

static Moment moment_of(LogDial *dial, const LogEntries *entries)
{
	const LogPassage *passage = log_dial_passage(dial, entries->offset);
	const TwTime time = log_dial_time(dial, passage, &entries->head.stamp);
	return (Moment){ tw_time_add(time, passage->key_shift), tw_time_add(time, passage->time_shift) };
}

static int compare_times(const void *a, const void *b)
{
	return (*(const TwTime *)a > *(const TwTime *)b) - (*(const TwTime *)a < *(const TwTime *)b);
}

/* TW_TIME_MAX if no entry follows. */
static TwTime probe(const LogStream *stream, uint64_t offset)
{
	const LogTrace *log = log_of(&stream->stream);
	g_auto(LogEntries) entries = log_entries_in(
		&log->text, &log->syntax, MAX(offset - MARGIN_BYTES, stream->begin), stream->probed_end, PROBE_BYTES);
	LogDial dial = { .clock = &log->survey.clock };
	TwTime keys[2 * NEIGHBOURS + 1] = { 0 };
	size_t before = 0;
	size_t after = 0;
	while (after <= MIN(before, NEIGHBOURS) && log_entries_next(&entries)) {
		if (entries.offset < offset) {
			memmove(keys, keys + 1, (NEIGHBOURS - 1) * sizeof *keys);
			keys[NEIGHBOURS - 1] = moment_of(&dial, &entries).key;
			before++;
		} else {
			keys[NEIGHBOURS + after++] = moment_of(&dial, &entries).key;
		}
	}
	if (after == 0)
		return TW_TIME_MAX;
	qsort(keys + NEIGHBOURS - (after - 1), 2 * after - 1, sizeof *keys, compare_times);
	return keys[NEIGHBOURS];
}

/* The bisection halves powers of two, so that it meets the same fences when the file has grown. */
static TwTime fence(const LogStream *stream, uint64_t block)
{
	if (block == 0 || block >= stream->fence_count)
		return block == 0 ? TW_TIME_MIN : TW_TIME_MAX;
	TwTime known = atomic_load(&stream->fences[block]);
	if (known == 0) {
		const uint64_t reach = block & -block;
		const TwTime low = fence(stream, block - reach);
		const TwTime high = block + reach < stream->probed_count ? fence(stream, block + reach) : TW_TIME_MAX;
		const TwTime found = low == high ? low : probe(stream, block_start(stream, block));
		const TwTime stored = CLAMP(found, low, high) ^ TW_TIME_MIN;
		if (atomic_compare_exchange_strong(&stream->fences[block], &known, stored))
			known = stored;
	}
	return known ^ TW_TIME_MIN;
}

/* Makes room for the record at `count`, and for a notice after it. */
static void reserve(TwChunk *chunk, uint32_t *capacity)
{
	if (chunk->count + 2 <= *capacity)
		return;
	*capacity = MAX(USUAL_ENTRIES, 2 * *capacity);
	chunk->records = g_renew(TwRecord, chunk->records, *capacity);
	chunk->times = g_renew(TwTime, chunk->times, *capacity);
}

static bool begins_entry(const LogTrace *log, uint64_t offset)
{
	g_auto(LogEntries) entries = log_entries_in(&log->text, &log->syntax, offset, offset + 1, MARGIN_BYTES);
	return log_entries_next(&entries);
}

/* Why the lines stop short of the next entry, or NULL if they do not. */
static TwNotice *find_trouble(const LogStream *stream, const LogLines *lines)
{
	const LogTrace *log = log_of(&stream->stream);
	const char *path = stream->stream.path;
	if (lines->has_failed)
		return tw_notice_new(TW_NOTICE_DAMAGE, path, lines->base + lines->length, "cannot read on: %s",
		                     lines->cause ? g_strerror(lines->cause)
		                                  : "the file has shrunk since it was opened");
	if (lines->next < stream->end && !begins_entry(log, lines->next))
		return tw_notice_new(TW_NOTICE_DAMAGE, path, lines->next,
		                     "an entry is longer than %zu MiB, and the rest of it is not shown",
		                     LONGEST_ENTRY >> 20);
	return NULL;
}

/* Takes `notice`, and puts it last in the chunk. */
static void add_notice(TwChunk *chunk, TwNotice *notice, TwStreamPosition position, TwTime key)
{
	notice->position = position;
	if (!chunk->notices)
		chunk->notices = tw_notice_array_new();
	chunk->times[chunk->count] = key;
	chunk->records[chunk->count++] = (TwRecord){ .key = key, .start = chunk->notices->len };
	g_ptr_array_add(chunk->notices, notice);
}

static guint first_straggler_after(const GArray *stragglers, uint64_t offset)
{
	guint low = 0;
	for (guint high = stragglers ? stragglers->len : 0; low < high;) {
		const guint middle = low + (high - low) / 2;
		if (g_array_index(stragglers, LogStraggler, middle).begin > offset)
			high = middle;
		else
			low = middle + 1;
	}
	return low;
}

/*
 * Such lines are part of the chunk's last entry, which ends at `end`. A reader that has passed it would never
 * see them, so a notice repeats them.
 */
static void tell_of_stragglers(const LogStream *stream, TwChunk *chunk, uint32_t *capacity,
                               const LogLines *lines, guint *next, uint64_t end)
{
	const GArray *stragglers = log_of(&stream->stream)->growth.stragglers;
	for (; stragglers && chunk->count > 0 && *next < stragglers->len; ++*next) {
		const LogStraggler *late = &g_array_index(stragglers, LogStraggler, *next);
		if (late->end > end)
			return;
		g_autofree char *text = g_strndup(lines->data + (late->begin - lines->base), late->end - late->begin);
		if (!*g_strchomp(text))
			continue;
		reserve(chunk, capacity);
		add_notice(chunk,
		           tw_notice_new(TW_NOTICE_REMARK, stream->stream.path, late->begin,
		                         "after a pause, the entry before goes on: %s", text),
		           (late->begin - stream->begin) * POSITIONS_PER_BYTE, chunk->records[chunk->count - 1].key);
	}
}

static void settle_keys(const LogStream *stream, uint64_t block, TwChunk *chunk)
{
	TwTime key = fence(stream, block);
	const TwTime highest = fence(stream, block + 1);
	bool are_times_keys = true;
	for (uint32_t i = 0; i < chunk->count; i++) {
		key = CLAMP(chunk->records[i].key, key, highest);
		/* Where the file has shrunk, probes find nothing. */
		chunk->records[i].key = MIN(key, TW_TIME_MAX - 1);
		are_times_keys &= key == chunk->times[i];
	}
	if (are_times_keys)
		g_clear_pointer(&chunk->times, g_free);
}

/* NULL if no entry begins in the block, or if the first is not before `limit`. */
static TwChunk *read_block(LogStream *stream, uint64_t block, TwStreamPosition limit)
{
	const LogTrace *log = log_of(&stream->stream);
	const uint64_t from = block_start(stream, block);
	const uint64_t to = block_start(stream, block + 1);
	g_auto(LogEntries) entries = log_entries_in(&log->text, &log->syntax, from, to, to - from + MARGIN_BYTES);
	LogLines *lines = &entries.lines;
	if (block == 0)
		lines->keep_from = from;
	bool is_found = log_entries_next(&entries);
	const uint64_t start = is_found && block > 0 ? entries.offset : from;
	const TwStreamPosition base = (start - stream->begin) * POSITIONS_PER_BYTE;
	if ((!is_found && !lines->has_failed) || base >= limit)
		return NULL;

	LogChunk *made = g_new0(LogChunk, 1);
	TwChunk *chunk = &made->chunk;
	*chunk = (TwChunk){
		.references = 1, .stream = &stream->stream, .base = base, .packet = { "", 0 }, .cpu = TW_NO_CPU
	};
	lines->keep_from = start;
	lines->read_size = PROBE_BYTES;
	entries.to = MIN(stream->end, to + LONGEST_ENTRY);
	LogDial dial = { .clock = &log->survey.clock };
	uint32_t capacity = 0;
	reserve(chunk, &capacity);
	guint straggler = first_straggler_after(log->growth.stragglers, start);
	for (; is_found && entries.offset < to; is_found = log_entries_next(&entries)) {
		tell_of_stragglers(stream, chunk, &capacity, lines, &straggler, entries.offset);
		reserve(chunk, &capacity);
		const Moment moment = moment_of(&dial, &entries);
		const uint32_t bit = (uint32_t)(entries.offset - start) * 8;
		chunk->times[chunk->count] = moment.time;
		chunk->records[chunk->count] =
			(TwRecord){ moment.key, &log->types[entries.head.stamp.level], chunk->count > 0 ? bit : 0, bit };
		chunk->count++;
	}
	const uint64_t end = is_found ? entries.offset : chunk->count > 0 ? lines->next : start;
	tell_of_stragglers(stream, chunk, &capacity, lines, &straggler, end);
	chunk->is_open_ended = stream->is_growing && !is_found;
	TwNotice *trouble = is_found ? NULL : find_trouble(stream, lines);
	const bool has_shrunk = trouble && lines->has_failed && lines->cause == 0;
	made->next_block = has_shrunk ? stream->block_count : MAX(block + 1, block_at(stream, end));
	chunk->end = (uint32_t)(end - start) * 8;
	if (chunk->count > 0)
		memmove(lines->data, lines->data + (start - lines->base), end - start);
	chunk->data = (uint8_t *)g_steal_pointer(&lines->data);
	if (trouble)
		add_notice(chunk, trouble, base + (end - start) * POSITIONS_PER_BYTE - (chunk->count > 0),
		           chunk->count > 0 ? chunk->records[chunk->count - 1].key : log->survey.times.begin);
	settle_keys(stream, block, chunk);
	return chunk;
}

/* A followed log that has been emptied has its lines in a copy, where opening again finds them. */
static TwChunk *unless_replaced(const LogStream *stream, TwChunk *chunk)
{
	const LogTrace *log = log_of(&stream->stream);
	if (chunk && !tw_tail_is_intact(&log->tail, log->text.file))
		g_clear_pointer(&chunk, tw_chunk_unref);
	return chunk;
}

static TwChunk *first_from(LogStream *stream, uint64_t block)
{
	TwChunk *chunk = NULL;
	while (!chunk && block < stream->block_count)
		chunk = read_block(stream, block++, TW_POSITION_END);
	return unless_replaced(stream, chunk);
}

static TwChunk *chunk_after(TwStream *stream, const TwChunk *chunk)
{
	return first_from((LogStream *)stream, chunk ? ((const LogChunk *)chunk)->next_block : 0);
}

static TwChunk *chunk_before(TwStream *base, TwStreamPosition position)
{
	LogStream *stream = (LogStream *)base;
	if (stream->block_count == 0)
		return NULL;
	const uint64_t offset = stream->begin + MIN(position / POSITIONS_PER_BYTE, base->size - 1);
	TwChunk *chunk = NULL;
	for (uint64_t block = block_at(stream, offset) + 1; !chunk && position > 0 && block-- > 0;)
		chunk = read_block(stream, block, position);
	return unless_replaced(stream, chunk);
}

static TwChunk *chunk_near(TwStream *base, TwTime key)
{
	LogStream *stream = (LogStream *)base;
	uint64_t block = 0;
	for (uint64_t step = UINT64_C(1) << 62; key != TW_TIME_MIN && step > 0; step /= 2)
		if (fence(stream, block + step) < key)
			block += step;
	TwChunk *chunk = first_from(stream, block);
	return chunk ? chunk : chunk_before(base, TW_POSITION_END);
}

static double prepare(G_GNUC_UNUSED TwStream *stream, G_GNUC_UNUSED bool advance, TwTime *reached)
{
	*reached = TW_TIME_MAX;
	return 1;
}

static bool no_cycles(G_GNUC_UNUSED const TwChunk *chunk, G_GNUC_UNUSED const TwRecord *record,
                      uint64_t *cycles)
{
	*cycles = 0;
	return false;
}

/* A log has no specification to break. */
static void audit(G_GNUC_UNUSED const TwStream *stream, G_GNUC_UNUSED const TwChunk *chunk,
                  G_GNUC_UNUSED GPtrArray *notices)
{
}

static void free_chunk(TwChunk *chunk)
{
	g_free(chunk);
}

static void free_stream(TwStream *stream)
{
	g_free((gpointer)((LogStream *)stream)->fences);
	g_free(stream);
}

static void set_end(LogStream *stream, uint64_t end)
{
	stream->end = end;
	stream->stream.size = end - stream->begin;
	stream->block_count = end > stream->begin ? block_at(stream, end - 1) + 1 : 0;
}

static void probe_up_to(LogStream *stream, uint64_t block_count)
{
	g_free((gpointer)stream->fences);
	stream->fences = g_malloc0_n(block_count, sizeof *stream->fences);
	stream->fence_count = stream->probed_count = block_count;
}

TwStream *log_stream_new(const LogTrace *log, uint64_t begin, uint64_t end)
{
	static const TwStreamOps ops = {
		.after = chunk_after,
		.before = chunk_before,
		.near = chunk_near,
		.prepare = prepare,
		.decode = log_decode,
		.cycles = no_cycles,
		.audit = audit,
		.free_chunk = free_chunk,
		.free = free_stream,
	};
	const guint number = log->trace.streams->len;
	LogStream *stream = g_new(LogStream, 1);
	*stream = (LogStream){
		.stream = {
			.ops = &ops,
			.trace = &log->trace,
			.name = number == 0 ? g_strdup("lines") : g_strdup_printf("lines-from-%" PRIu64, begin),
			.path = g_strdup(log->trace.path),
			.has_clock = true,
			.cpu = TW_NO_CPU,
			.id = number,
		},
		.begin = begin,
		.probed_end = end,
		/* A title belongs to the first entry, and so to its block. */
		.first_block = MIN(MAX(begin, log->first_entry), end - 1) / BLOCK_BYTES,
	};
	set_end(stream, end);
	probe_up_to(stream, stream->block_count);
	return &stream->stream;
}

static void add_fences(LogStream *stream)
{
	if (stream->fence_count < stream->block_count)
		stream->fences = g_realloc_n((gpointer)stream->fences, stream->block_count, sizeof *stream->fences);
	for (; stream->fence_count < stream->block_count; stream->fence_count++) {
		const uint64_t block = stream->fence_count;
		g_autoptr(TwChunk) chunk = read_block(stream, block - 1, TW_POSITION_END);
		const TwTime key =
			chunk && chunk->count > 0 ? chunk->records[chunk->count - 1].key : fence(stream, block - 1);
		/* 0 would stand for a fence that is not known. */
		stream->fences[block] = MAX(key, TW_TIME_MIN + 1) ^ TW_TIME_MIN;
	}
}

void log_stream_let_grow(TwStream *base, uint64_t last_entry, uint64_t end)
{
	LogStream *stream = (LogStream *)base;
	stream->is_growing = true;
	probe_up_to(stream, block_at(stream, last_entry) + 1);
	set_end(stream, MAX(end, stream->begin));
	add_fences(stream);
}

void log_stream_lengthen(TwStream *base, uint64_t end)
{
	set_end((LogStream *)base, end);
	add_fences((LogStream *)base);
	base->growths++;
}
