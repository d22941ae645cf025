/* A stream as a table of blocks, each of which can be read by itself and makes one chunk. */
#pragma once

#include "trace/stream.h"

#define FTRACE_POSITIONS_PER_BYTE ((uint64_t)8 * TW_POSITIONS_PER_BIT)

typedef struct {
	uint64_t start;       /* In the stream, uncompressed. */
	uint64_t file_offset; /* Of what is stored. */
	uint32_t length;
	uint32_t stored_length;
} FtraceBlock;

typedef struct {
	TwChunk chunk;
	guint block;
	uint32_t *lengths; /* One to a record: the bytes of the event's body. */
	uint32_t capacity;
} FtraceChunk;

typedef struct FtraceStream FtraceStream;

/* A format puts this first in a struct of its own. */
struct FtraceStream {
	TwStream stream;
	/* Fills the chunk's data, and adds its records. */
	void (*fill)(const FtraceStream *self, const FtraceBlock *block, FtraceChunk *chunk);
	/* Adds some more blocks, with the lock held. NULL once the table is whole. */
	void (*extend)(FtraceStream *self);
	GMutex lock;
	GArray *blocks; /* Of FtraceBlock. */
	double fraction;
	TwTime reached;
};

/* Adds it to the trace. Takes `name`. */
void ftrace_stream_init(FtraceStream *self, const TwStreamOps *ops, TwTrace *trace, char *name, uint32_t cpu);

/* An event whose header, and whose body of `length` bytes, are at these bytes of the chunk's data. */
void ftrace_chunk_add_event(FtraceChunk *self, const TwEventType *type, TwTime time, TwTime key, size_t start,
                            size_t body, size_t length);
/* Takes `notice`, which gets the range between the events around it. No event starts at `start`. */
void ftrace_chunk_add_notice(FtraceChunk *self, TwNotice *notice, size_t start);
/* `count` is 0 if it is not known. */
TwNotice *ftrace_loss_notice(const char *path, uint64_t offset, uint64_t count);

/* The key of the chunk's last record; TW_TIME_MIN before its first event. */
static inline TwTime ftrace_chunk_last_key(const FtraceChunk *self)
{
	return self->chunk.count ? self->chunk.records[self->chunk.count - 1].key : TW_TIME_MIN;
}

static inline TwBytes ftrace_event_body(const TwChunk *chunk, const TwRecord *record)
{
	return (TwBytes){ (const char *)chunk->data + record->body / 8,
		              ((const FtraceChunk *)chunk)->lengths[record - chunk->records] };
}

/* For TwStreamOps. */
TwChunk *ftrace_stream_after(TwStream *stream, const TwChunk *chunk);
TwChunk *ftrace_stream_before(TwStream *stream, TwStreamPosition position);
TwChunk *ftrace_stream_near(TwStream *stream, TwTime key);
double ftrace_stream_prepare(TwStream *stream, bool advance, TwTime *reached);
bool ftrace_stream_cycles(const TwChunk *chunk, const TwRecord *record, uint64_t *cycles);
void ftrace_stream_free_chunk(TwChunk *chunk);
void ftrace_stream_free(TwStream *stream);
