#include "formats/ftrace/blocks.h"

#include <inttypes.h>

#include "trace/trace.h"

/* How many blocks away a notice looks for an event to take its time from. */
#define NOTICE_REACH 8

void ftrace_stream_init(FtraceStream *self, const TwStreamOps *ops, TwTrace *trace, char *name, uint32_t cpu)
{
	self->stream = (TwStream){
		.ops = ops,
		.trace = trace,
		.path = g_strdup(trace->path),
		.has_clock = true,
		.cpu = cpu,
		.id = trace->streams->len,
	};
	self->stream.name = name;
	g_mutex_init(&self->lock);
	self->blocks = g_array_new(FALSE, FALSE, sizeof(FtraceBlock));
	self->reached = TW_TIME_MIN;
	g_ptr_array_add(trace->streams, self);
}

void ftrace_stream_free(TwStream *stream)
{
	FtraceStream *self = (FtraceStream *)stream;
	g_array_unref(self->blocks);
	g_mutex_clear(&self->lock);
	g_free(self);
}

void ftrace_stream_free_chunk(TwChunk *chunk)
{
	g_free(((FtraceChunk *)chunk)->lengths);
	g_free(chunk);
}

static void add_record(FtraceChunk *self, TwRecord record, TwTime time, size_t length)
{
	TwChunk *chunk = &self->chunk;
	if (G_UNLIKELY(chunk->count == self->capacity)) {
		self->capacity = MAX(1024, self->capacity * 2);
		chunk->records = g_renew(TwRecord, chunk->records, self->capacity);
		chunk->times = g_renew(TwTime, chunk->times, self->capacity);
		self->lengths = g_renew(uint32_t, self->lengths, self->capacity);
		if (chunk->cpu == TW_NO_CPU)
			chunk->cpus = g_renew(uint32_t, chunk->cpus, self->capacity);
	}
	chunk->records[chunk->count] = record;
	chunk->times[chunk->count] = time;
	self->lengths[chunk->count++] = (uint32_t)length;
}

void ftrace_chunk_add_event(FtraceChunk *self, const TwEventType *type, TwTime time, TwTime key, size_t start,
                            size_t body, size_t length)
{
	const TwRecord record = { MAX(key, ftrace_chunk_last_key(self)), type, (uint32_t)start * 8,
		                      (uint32_t)body * 8 };
	add_record(self, record, time, length);
	self->chunk.end = (uint32_t)(body + length) * 8;
}

void ftrace_chunk_add_notice(FtraceChunk *self, TwNotice *notice, size_t start)
{
	TwChunk *chunk = &self->chunk;
	if (!chunk->notices)
		chunk->notices = tw_notice_array_new();
	notice->position = chunk->base + start * FTRACE_POSITIONS_PER_BYTE;
	if (chunk->count > 0)
		notice->position = MAX(notice->position, tw_chunk_position(chunk, chunk->count - 1) + 1);
	const TwRecord record = { .key = ftrace_chunk_last_key(self), .start = chunk->notices->len };
	g_ptr_array_add(chunk->notices, notice);
	add_record(self, record, record.key, 0);
}

TwNotice *ftrace_loss_notice(const char *path, uint64_t offset, uint64_t count)
{
	TwNotice *notice = count ? tw_notice_new(TW_NOTICE_LOST_EVENTS, path, offset, "%" PRIu64 " event%s lost",
	                                         count, count == 1 ? "" : "s")
	                         : tw_notice_new(TW_NOTICE_LOST_EVENTS, path, offset, "events lost");
	notice->count = count;
	return notice;
}

static bool find_block(FtraceStream *self, guint index, FtraceBlock *block)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
	while (index >= self->blocks->len && self->extend)
		self->extend(self);
	if (index < self->blocks->len)
		*block = g_array_index(self->blocks, FtraceBlock, index);
	return index < self->blocks->len;
}

/* It may be empty, and notices before its first event have no key yet. NULL beyond the last block. */
static TwChunk *read_block(FtraceStream *self, guint index)
{
	FtraceBlock block;
	if (!find_block(self, index, &block))
		return NULL;
	FtraceChunk *chunk = g_new0(FtraceChunk, 1);
	atomic_init(&chunk->chunk.references, 1);
	chunk->chunk.stream = &self->stream;
	chunk->chunk.base = block.start * FTRACE_POSITIONS_PER_BYTE;
	chunk->chunk.cpu = self->stream.cpu;
	chunk->chunk.packet = (TwBytes){ "", 0 };
	chunk->block = index;
	self->fill(self, &block, chunk);
	return &chunk->chunk;
}

/* These give TW_TIME_MIN if no event is within reach. */
static TwTime last_key_before(FtraceStream *self, guint index)
{
	TwTime key = TW_TIME_MIN;
	for (guint back = 1; back <= MIN(index, NOTICE_REACH) && key == TW_TIME_MIN; back++) {
		g_autoptr(TwChunk) chunk = read_block(self, index - back);
		key = chunk ? ftrace_chunk_last_key((FtraceChunk *)chunk) : key;
	}
	return key;
}

static TwTime first_key_from(FtraceStream *self, guint index)
{
	for (guint ahead = 0; ahead < NOTICE_REACH; ahead++) {
		g_autoptr(TwChunk) chunk = read_block(self, index + ahead);
		for (uint32_t i = 0; chunk && i < chunk->count; i++)
			if (chunk->records[i].type)
				return chunk->records[i].key;
	}
	return TW_TIME_MIN;
}

/* False deep in a long stretch of damage, whose start has been reported. */
static bool date_notices(FtraceStream *self, TwChunk *chunk, guint index)
{
	TwTime opening = chunk->records[0].key;
	if (opening == TW_TIME_MIN)
		opening = last_key_before(self, index);
	if (opening == TW_TIME_MIN)
		opening = first_key_from(self, index);
	if (opening == TW_TIME_MIN && index > 0)
		return false;
	TwTime next = chunk->records[chunk->count - 1].type ? TW_TIME_MIN : first_key_from(self, index + 1);
	for (uint32_t i = chunk->count; i-- > 0;) {
		TwRecord *record = &chunk->records[i];
		if (record->type) {
			next = record->key;
			continue;
		}
		if (record->key == TW_TIME_MIN) {
			const TwTime key = opening == TW_TIME_MIN ? 0 : opening;
			record->key = chunk->times[i] = next == TW_TIME_MIN ? key : MIN(key, next);
		}
		TwNotice *notice = g_ptr_array_index(chunk->notices, record->start);
		notice->has_range = next >= record->key;
		notice->range = (TwRange){ record->key, MAX(next, record->key) };
	}
	return true;
}

/* The first chunk that is not empty, from block `index` on in steps of 1 or -1. */
static TwChunk *chunk_from(FtraceStream *self, int64_t index, int step)
{
	for (; index >= 0; index += step) {
		g_autoptr(TwChunk) chunk = read_block(self, (guint)index);
		if (!chunk)
			break;
		if (chunk->count > 0 && (!chunk->notices || date_notices(self, chunk, (guint)index)))
			return g_steal_pointer(&chunk);
	}
	return NULL;
}

TwChunk *ftrace_stream_after(TwStream *stream, const TwChunk *chunk)
{
	return chunk_from((FtraceStream *)stream, chunk ? ((const FtraceChunk *)chunk)->block + 1 : 0, 1);
}

static TwStreamPosition block_position(const FtraceStream *self, guint index)
{
	return g_array_index(self->blocks, FtraceBlock, index).start * FTRACE_POSITIONS_PER_BYTE;
}

static guint count_blocks_before(FtraceStream *self, TwStreamPosition position)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
	while (self->extend && (self->blocks->len == 0 || block_position(self, self->blocks->len - 1) < position))
		self->extend(self);
	guint low = 0;
	for (guint high = self->blocks->len; low < high;) {
		const guint middle = low + (high - low) / 2;
		if (block_position(self, middle) < position)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

TwChunk *ftrace_stream_before(TwStream *stream, TwStreamPosition position)
{
	FtraceStream *self = (FtraceStream *)stream;
	g_autoptr(TwChunk) chunk = chunk_from(self, (int64_t)count_blocks_before(self, position) - 1, -1);
	if (chunk && tw_chunk_position(chunk, 0) >= position)
		return chunk_from(self, (int64_t)((const FtraceChunk *)chunk)->block - 1, -1);
	return g_steal_pointer(&chunk);
}

static guint count_known_blocks(FtraceStream *self)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
	return self->blocks->len;
}

double ftrace_stream_prepare(TwStream *stream, bool advance, TwTime *reached)
{
	FtraceStream *self = (FtraceStream *)stream;
	g_mutex_lock(&self->lock);
	if (advance && self->extend) {
		self->extend(self);
		const guint count = self->blocks->len;
		g_mutex_unlock(&self->lock);
		const TwTime key = last_key_before(self, count);
		g_mutex_lock(&self->lock);
		self->reached = MAX(self->reached, key);
	}
	*reached = self->extend ? self->reached : TW_TIME_MAX;
	const double fraction = self->extend ? MIN(self->fraction, 0.999) : 1;
	g_mutex_unlock(&self->lock);
	return fraction;
}

TwChunk *ftrace_stream_near(TwStream *stream, TwTime key)
{
	FtraceStream *self = (FtraceStream *)stream;
	TwTime reached = 0;
	for (bool advance = false; ftrace_stream_prepare(stream, advance, &reached) < 1 && reached < key;)
		advance = true;
	g_autoptr(TwChunk) best = NULL;
	guint low = 0;
	for (guint high = key == TW_TIME_MIN ? 0 : count_known_blocks(self); low < high;) {
		const guint middle = low + (high - low) / 2;
		g_autoptr(TwChunk) chunk = chunk_from(self, middle, 1);
		if (!chunk || chunk->records[0].key >= key) {
			high = middle;
			continue;
		}
		low = ((const FtraceChunk *)chunk)->block + 1;
		tw_chunk_unref(best);
		best = g_steal_pointer(&chunk);
	}
	return best ? g_steal_pointer(&best) : chunk_from(self, 0, 1);
}

/* The kernel's clocks count nanoseconds. */
bool ftrace_stream_cycles(const TwChunk *chunk, const TwRecord *record, uint64_t *cycles)
{
	*cycles = (uint64_t)chunk->times[record - chunk->records];
	return true;
}
