/* Finding a log's chunks: the next, the one before a position, and the one at a time. */
#include "formats/log/stream.h"

#include <inttypes.h>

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
		chunk = log_read_block(stream, block++, TW_POSITION_END);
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
	const uint64_t offset = stream->begin + MIN(position / LOG_POSITIONS_PER_BYTE, base->size - 1);
	TwChunk *chunk = NULL;
	for (uint64_t block = log_block_at(stream, offset) + 1; !chunk && position > 0 && block-- > 0;)
		chunk = log_read_block(stream, block, position);
	return unless_replaced(stream, chunk);
}

static TwChunk *chunk_near(TwStream *base, TwTime key)
{
	LogStream *stream = (LogStream *)base;
	uint64_t block = 0;
	for (uint64_t step = UINT64_C(1) << 62; key != TW_TIME_MIN && step > 0; step /= 2)
		if (log_fence(stream, block + step) < key)
			block += step;
	TwChunk *chunk = first_from(stream, block);
	return chunk ? chunk : chunk_before(base, TW_POSITION_END);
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
	stream->block_count = end > stream->begin ? log_block_at(stream, end - 1) + 1 : 0;
}

TwStream *log_stream_new(const LogTrace *log, uint64_t begin, uint64_t end)
{
	static const TwStreamOps ops = {
		.after = chunk_after,
		.before = chunk_before,
		.near = chunk_near,
		.decode = log_decode,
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
		.first_block = MIN(MAX(begin, log->first_entry), end - 1) / LOG_BLOCK_BYTES,
	};
	set_end(stream, end);
	log_probe_up_to(stream, stream->block_count);
	return &stream->stream;
}

void log_stream_let_grow(TwStream *base, uint64_t last_entry, uint64_t end)
{
	LogStream *stream = (LogStream *)base;
	stream->is_growing = true;
	log_probe_up_to(stream, log_block_at(stream, last_entry) + 1);
	set_end(stream, MAX(end, stream->begin));
	log_add_fences(stream);
}

void log_stream_lengthen(TwStream *base, uint64_t end)
{
	set_end((LogStream *)base, end);
	log_add_fences((LogStream *)base);
	base->growths++;
}
