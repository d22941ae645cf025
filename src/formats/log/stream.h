/*
 * A log's stream. The file is cut into blocks of one size, and a chunk holds the entries that begin in a
 * block, so it is the same however it is reached.
 */
#pragma once

#include "formats/log/log.h"

#define LOG_POSITIONS_PER_BYTE (UINT64_C(8) * TW_POSITIONS_PER_BIT)

enum {
	/* Keys depend on it, and bookmarks hold keys. */
	LOG_BLOCK_BYTES = 64 * 1024,
	LOG_MARGIN_BYTES = 1024,
	LOG_PROBE_BYTES = 2 * LOG_MARGIN_BYTES,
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
} LogMoment;

static inline uint64_t log_block_start(const LogStream *stream, uint64_t block)
{
	return block == 0 ? stream->begin : MIN((stream->first_block + block) * LOG_BLOCK_BYTES, stream->end);
}

static inline uint64_t log_block_at(const LogStream *stream, uint64_t offset)
{
	return MAX(offset / LOG_BLOCK_BYTES, stream->first_block) - stream->first_block;
}

static inline LogMoment log_moment_of(LogDial *dial, const LogEntries *entries)
{
	const LogPassage *passage = log_dial_passage(dial, entries->offset);
	const TwTime time = log_dial_time(dial, passage, &entries->head.stamp);
	return (LogMoment){ tw_time_add(time, passage->key_shift), tw_time_add(time, passage->time_shift) };
}

/* In chunk.c. NULL if no entry begins in the block, or if the first is not before `limit`. */
TwChunk *log_read_block(LogStream *stream, uint64_t block, TwStreamPosition limit);

/* In fences.c. No key in the block is lower than its fence, and none before it higher. */
TwTime log_fence(const LogStream *stream, uint64_t block);
/* Forgets all fences. Those of the first `block_count` blocks will be found by probing. */
void log_probe_up_to(LogStream *stream, uint64_t block_count);
/* Sets those of the blocks that the stream has gained. */
void log_add_fences(LogStream *stream);
