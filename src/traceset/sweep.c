#include "traceset/sweep.h"

TwSweep tw_sweep_begin(const TwTraceset *traceset)
{
	TwSweep sweep = { .traceset = traceset };
	for (guint i = 0; i < traceset->streams->len; i++)
		sweep.total_bytes += tw_traceset_stream(traceset, i)->size;
	return sweep;
}

void tw_sweep_clear(TwSweep *sweep)
{
	g_clear_pointer(&sweep->chunk, tw_chunk_unref);
}

const TwChunk *tw_sweep_next(TwSweep *sweep)
{
	for (; sweep->stream < sweep->traceset->streams->len; sweep->stream++) {
		TwStream *stream = tw_traceset_stream(sweep->traceset, sweep->stream);
		g_autoptr(TwChunk) previous = sweep->chunk;
		sweep->chunk = stream->ops->after(stream, previous);
		if (sweep->chunk)
			break;
		sweep->finished_bytes += stream->size;
	}
	return sweep->chunk;
}

uint64_t tw_bytes_before_chunk(const TwChunk *chunk)
{
	return chunk ? MIN(chunk->base / TW_POSITIONS_PER_BIT / 8, chunk->stream->size) : 0;
}

double tw_sweep_progress(const TwSweep *sweep)
{
	return (double)(sweep->finished_bytes + tw_bytes_before_chunk(sweep->chunk)) /
	       ((double)sweep->total_bytes + 1);
}
