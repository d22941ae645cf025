/* Filling a chunk with events and notices. */
#pragma once

#include "ctf/chunk.h"

typedef struct {
	CtfStream *stream;
	CtfChunk *chunk;
	CtfMark mark; /* Moves along as the chunk is filled. */
	TwTime cap;   /* The highest key that it may give. */
} CtfChunkBuilder;

CtfChunkBuilder ctf_chunk_begin(CtfStream *stream, const CtfMark *mark, TwTime cap);
CtfChunk *ctf_chunk_finish(const CtfChunkBuilder *builder);

void ctf_chunk_raise_key(CtfChunkBuilder *builder, TwTime time);
void ctf_chunk_add_record(CtfChunkBuilder *builder, TwRecord record, TwTime time, uint64_t cycles);
/* Takes `notice`, and gives it the mark's position, which it moves on. */
void ctf_chunk_add_notice(CtfChunkBuilder *builder, TwNotice *notice);
/* After a packet's last event: adds the notices up to the next event, and leaves the mark there. */
void ctf_chunk_leave_packet(CtfChunkBuilder *builder);

TwNotice *ctf_step_back_notice(const char *path, uint64_t offset, TwTime from, TwTime to);
