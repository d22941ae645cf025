#include "ctf/chunk_builder.h"

#include "base/quantity.h"

void ctf_chunk_add_record(CtfChunkBuilder *builder, TwRecord record, TwTime time, uint64_t cycles)
{
	CtfChunk *self = builder->chunk;
	TwChunk *chunk = &self->chunk;
	if (chunk->count == self->capacity) {
		self->capacity += self->capacity / 4 + 4;
		chunk->records = g_renew(TwRecord, chunk->records, self->capacity);
		if (chunk->times)
			chunk->times = g_renew(TwTime, chunk->times, self->capacity);
		if (self->cycles)
			self->cycles = g_renew(uint64_t, self->cycles, self->capacity);
	}
	if (chunk->times)
		chunk->times[chunk->count] = time;
	if (self->cycles)
		self->cycles[chunk->count] = cycles;
	chunk->records[chunk->count++] = record;
}

void ctf_chunk_raise_key(CtfChunkBuilder *builder, TwTime time)
{
	builder->mark.key = MAX(builder->mark.key, MIN(time, builder->cap));
}

void ctf_chunk_add_notice(CtfChunkBuilder *builder, TwNotice *notice)
{
	TwChunk *chunk = &builder->chunk->chunk;
	if (!chunk->notices)
		chunk->notices = tw_notice_array_new();
	notice->position = builder->mark.position++;
	ctf_chunk_add_record(builder, (TwRecord){ .key = builder->mark.key, .start = chunk->notices->len },
	                     builder->mark.key, 0);
	g_ptr_array_add(chunk->notices, notice);
}

TwNotice *ctf_step_back_notice(const char *path, uint64_t offset, TwTime from, TwTime to)
{
	return tw_notice_new(TW_NOTICE_VIOLATION, path, offset, "time steps back by %s",
	                     tw_format_duration(tw_time_between(to, from), TW_CHARSET_ASCII).text);
}

CtfChunkBuilder ctf_chunk_begin(CtfStream *stream, const CtfMark *mark, TwTime cap)
{
	CtfChunk *chunk = g_new0(CtfChunk, 1);
	chunk->chunk.references = 1;
	chunk->chunk.stream = &stream->stream;
	chunk->chunk.cpu = stream->stream.cpu;
	chunk->growths = stream->stream.growths;
	return (CtfChunkBuilder){ stream, chunk, *mark, cap };
}

CtfChunk *ctf_chunk_finish(const CtfChunkBuilder *builder)
{
	builder->chunk->next = builder->mark;
	builder->chunk->chunk.is_open_ended = builder->chunk->is_last && ctf_stream_may_grow(builder->stream);
	return builder->chunk;
}
