#include "trace/stream.h"

TwChunk *tw_chunk_ref(TwChunk *chunk)
{
	atomic_fetch_add_explicit(&chunk->references, 1, memory_order_relaxed);
	return chunk;
}

void tw_chunk_unref(TwChunk *chunk)
{
	if (!chunk || atomic_fetch_sub_explicit(&chunk->references, 1, memory_order_acq_rel) != 1)
		return;
	g_free(chunk->records);
	g_free(chunk->times);
	g_free(chunk->cpus);
	g_free(chunk->data);
	if (chunk->notices)
		g_ptr_array_unref(chunk->notices);
	chunk->stream->ops->free_chunk(chunk);
}

TwStreamPosition tw_chunk_position(const TwChunk *chunk, uint32_t index)
{
	const TwRecord *record = &chunk->records[index];
	if (record->type)
		return chunk->base + (TwStreamPosition)record->start * TW_POSITIONS_PER_BIT;
	const TwNotice *notice = g_ptr_array_index(chunk->notices, record->start);
	return notice->position;
}

uint32_t tw_record_end(const TwChunk *chunk, const TwRecord *record)
{
	const TwRecord *const end = chunk->records + chunk->count;
	const TwRecord *next = record + 1;
	while (next < end && !next->type)
		next++;
	return next < end ? next->start : chunk->end;
}
