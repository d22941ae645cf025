/* Reaching any chunk of a program's stream: by its `find`, or else from marks left on the way through it. */
#include "formats/custom/custom.h"

/* At this many, every other one is dropped. */
#define MOST_MARKS 32768

static const CustomMark beginning = { 0, TW_TIME_MIN };

static CustomMark *mark_at(const CustomStream *self, guint index)
{
	return &g_array_index(self->marks, CustomMark, index);
}

static void push_frontier(CustomStream *self, CustomMark mark)
{
	self->frontier = mark;
	self->stream.size = MAX(self->stream.size, mark.position);
	if (++self->chunks % self->stride != 0)
		return;
	g_array_append_val(self->marks, mark);
	if (self->marks->len < MOST_MARKS)
		return;
	for (guint i = 0; i < MOST_MARKS / 2; i++)
		*mark_at(self, i) = *mark_at(self, 2 * i);
	g_array_set_size(self->marks, MOST_MARKS / 2);
	self->stride *= 2;
}

static TwChunk *chunk_at(CustomStream *self, CustomMark start)
{
	if (start.position == CUSTOM_NOWHERE)
		return NULL;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->trace->lock);
	CustomChunk *chunk = custom_read_chunk(self, start);
	if (chunk && !self->can_find && chunk->next.position != CUSTOM_NOWHERE &&
	    chunk->next.position > self->frontier.position)
		push_frontier(self, chunk->next);
	return (TwChunk *)chunk;
}

static TwChunk *after(TwStream *stream, const TwChunk *chunk)
{
	return chunk_at((CustomStream *)stream, chunk ? ((const CustomChunk *)chunk)->next : beginning);
}

/* The position of the first event from that block on, or CUSTOM_NOWHERE. */
static uint64_t probe(CustomStream *self, uint64_t block, TwTime *time)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->trace->lock);
	for (uint64_t position = custom_find_entry(self, block * CUSTOM_BLOCK); position != CUSTOM_NOWHERE;) {
		const uint64_t here = position;
		const TwReadStatus status = custom_read_entry(self, &position);
		if (status == TW_READ_FAILED) {
			position = custom_recover(self, here);
		} else if (status != TW_READ_OK) {
			break;
		} else if (self->trace->entry.kind == CUSTOM_EVENT) {
			*time = self->trace->entry.time;
			return here;
		}
	}
	return CUSTOM_NOWHERE;
}

/* A chunk that starts a little before `limit`. It looks further back each time, to cross long entries. */
static CustomMark find_before(CustomStream *self, uint64_t limit)
{
	const uint64_t last = MIN(limit - 1, self->stream.size) / CUSTOM_BLOCK;
	TwTime time = 0;
	for (uint64_t back = 0; back < last; back = 2 * back + 1) {
		const uint64_t position = probe(self, last - back, &time);
		if (position < limit)
			return (CustomMark){ position, TW_TIME_MIN };
	}
	return beginning;
}

static CustomMark find_near(CustomStream *self, TwTime key)
{
	CustomMark best = beginning;
	uint64_t low = 1;
	for (uint64_t high = self->stream.size / CUSTOM_BLOCK + 1; low < high;) {
		const uint64_t middle = low + (high - low) / 2;
		TwTime time = 0;
		const uint64_t position = probe(self, middle, &time);
		if (position == CUSTOM_NOWHERE || time >= key) {
			high = middle;
			continue;
		}
		best.position = position;
		low = position / CUSTOM_BLOCK + 1;
	}
	return best;
}

static bool is_below(CustomMark mark, CustomMark limit)
{
	return mark.position < limit.position && mark.floor < limit.floor;
}

/* The last that is below `limit` both in position and in key, or else the first. */
static CustomMark mark_below(CustomStream *self, CustomMark limit)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->trace->lock);
	if (is_below(self->frontier, limit))
		return self->frontier;
	guint low = 1;
	for (guint high = self->marks->len; low < high;) {
		const guint middle = low + (high - low) / 2;
		if (is_below(*mark_at(self, middle), limit))
			low = middle + 1;
		else
			high = middle;
	}
	return *mark_at(self, low - 1);
}

/* The last chunk from `start` on whose mark is below `limit`. */
static TwChunk *walk(CustomStream *self, CustomMark start, CustomMark limit)
{
	TwChunk *chunk = chunk_at(self, start);
	while (chunk && is_below(((CustomChunk *)chunk)->next, limit)) {
		TwChunk *next = after(&self->stream, chunk);
		if (!next)
			break;
		tw_chunk_unref(chunk);
		chunk = next;
	}
	return chunk;
}

static TwChunk *before(TwStream *stream, TwStreamPosition position)
{
	CustomStream *self = (CustomStream *)stream;
	if (position == 0)
		return NULL;
	const CustomMark limit = { (position - 1) / CUSTOM_SCALE + 1, TW_TIME_MAX };
	const CustomMark start = self->can_find ? find_before(self, limit.position) : mark_below(self, limit);
	g_autoptr(TwChunk) chunk = walk(self, start, limit);
	return chunk && tw_chunk_position(chunk, 0) < position ? g_steal_pointer(&chunk) : NULL;
}

static TwChunk *near(TwStream *stream, TwTime key)
{
	CustomStream *self = (CustomStream *)stream;
	const CustomMark limit = { CUSTOM_NOWHERE, key };
	if (self->can_find)
		return chunk_at(self, key == TW_TIME_MIN ? beginning : find_near(self, key));
	return walk(self, mark_below(self, limit), limit);
}

static bool is_known(const CustomStream *self)
{
	return self->can_find || self->end != CUSTOM_NOWHERE;
}

static double prepare(TwStream *stream, bool advance, TwTime *reached)
{
	CustomStream *self = (CustomStream *)stream;
	g_mutex_lock(&self->trace->lock);
	const CustomMark frontier = self->frontier;
	const bool reads = advance && !is_known(self);
	g_mutex_unlock(&self->trace->lock);
	if (reads)
		tw_chunk_unref(chunk_at(self, frontier));
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->trace->lock);
	*reached = is_known(self) ? TW_TIME_MAX : self->frontier.floor;
	return is_known(self) ? 1 : MIN((double)self->frontier.position / ((double)stream->size + 1), 0.999);
}

static void free_stream(TwStream *stream)
{
	CustomStream *self = (CustomStream *)stream;
	tw_notice_free(self->last_notice);
	g_array_unref(self->marks);
	g_free(self);
}

void custom_add_stream(CustomTrace *trace, const char *name, uint64_t size)
{
	static const TwStreamOps ops = {
		.after = after,
		.before = before,
		.near = near,
		.prepare = prepare,
		.decode = custom_decode,
		.free_chunk = custom_free_chunk,
		.free = free_stream,
	};
	CustomStream *self = g_new(CustomStream, 1);
	*self = (CustomStream){
		.stream = { .ops = &ops,
		            .trace = &trace->trace,
		            .name = g_strdup(name),
		            .path = g_strdup(trace->trace.path),
		            .size = size,
		            .has_clock = true,
		            .cpu = TW_NO_CPU,
		            .id = trace->trace.streams->len },
		.trace = trace,
		/* The size of a stream that grows is soon out of date. */
		.can_find = trace->format->find && !trace->trace.growth_lock,
		.marks = g_array_new(FALSE, FALSE, sizeof(CustomMark)),
		.stride = 1,
		.frontier = beginning,
		.end = CUSTOM_NOWHERE,
	};
	g_array_append_val(self->marks, beginning);
	g_ptr_array_add(trace->trace.streams, self);
}

/* What has come is read by whoever gets there first, as the rest was. */
static bool lengthen(CustomStream *self)
{
	if (self->end == CUSTOM_NOWHERE || self->ending == TW_READ_FAILED)
		return false;
	uint64_t position = self->end;
	self->ending = custom_read_entry(self, &position);
	if (self->ending == TW_READ_END || self->ending == TW_READ_PARTIAL)
		return false;
	self->end = CUSTOM_NOWHERE;
	self->stream.growths++;
	return true;
}

/* A program's sizes are estimates made at opening, but a rotated file is known by what it held as it grew. */
void custom_cover_file(CustomTrace *self)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
	const uint64_t size = tw_trace_size(&self->trace);
	if (size < self->tail.size)
		tw_trace_stream(&self->trace, 0)->size += self->tail.size - size;
}

TwGrowth custom_grow(TwTrace *trace, bool is_final)
{
	CustomTrace *self = (CustomTrace *)trace;
	if (!self->tail.path || tw_tail_look(&self->tail, self->file) == TW_GROWTH_OUTGROWN)
		return TW_GROWTH_OUTGROWN;
	custom_cover_file(self);
	TwGrowth growth = TW_GROWTH_NONE;
	for (guint i = 0; i < trace->streams->len; i++) {
		CustomStream *stream = (CustomStream *)tw_trace_stream(trace, i);
		g_mutex_lock(&self->lock);
		if (lengthen(stream))
			growth = TW_GROWTH_LONGER;
		g_mutex_unlock(&self->lock);
		/* Only opening again tells of what was held back, as the part yet to be read may be. */
		if (is_final &&
		    (stream->end == CUSTOM_NOWHERE || stream->ending == TW_READ_PARTIAL || stream->is_holding_back))
			return tw_tail_outgrow(&self->tail);
	}
	return growth;
}
