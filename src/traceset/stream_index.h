/* The index of one stream, or of a piece of one. */
#pragma once

#include "base/varint.h"
#include "traceset/index.h"

/*
 * The records whose positions fall in one cell of a grid. So blocks are the same however the stream was cut
 * into chunks, or shared among threads.
 */
typedef struct {
	TwStreamPosition start; /* Of its first record. */
	TwRange keys;           /* Of its events. */
	uint64_t events;
	/* Its part of `type_words`: a bit for each type that it has, by rank. */
	uint32_t first_word;
	uint32_t word_count;
	bool has_notices;
} Block;

typedef struct {
	TwRange keys;
	bool is_damage;
} Trouble;

typedef struct {
	uint32_t type; /* Its index in the traceset. */
	uint64_t events;
} MetType;

typedef struct {
	const TwStream *stream;
	uint64_t cell; /* The positions in one. */
	/* All from `begin` up to `end` is in the blocks. */
	TwStreamPosition begin;
	TwStreamPosition end;
	GArray *blocks;
	GArray *type_words; /* Of uint64_t. */
	GArray *met_types;  /* In the order in which they first occur, which is their rank. */
	GArray *troubles;
	TwTotals totals;
} StreamIndex;

StreamIndex *tw_stream_index_new(const TwStream *stream, uint64_t cell, TwStreamPosition begin);
void tw_stream_index_free(StreamIndex *index);

/* The last block, which is new unless it is of the same cell as `position`. */
Block *tw_stream_index_open_block(StreamIndex *index, TwStreamPosition position);
/* These two add to the last block. */
void tw_stream_index_add_events(StreamIndex *index, TwRange keys, uint64_t events);
void tw_stream_index_add_type(StreamIndex *index, uint32_t rank);
/* `piece` begins where `index` ends, and its cells divide those of `index`. */
void tw_stream_index_append(StreamIndex *index, const StreamIndex *piece);

/* Of a whole stream. It holds nothing that depends on the traceset. */
void tw_stream_index_encode(const StreamIndex *index, GByteArray *out);
/* NULL if the bytes cannot be an index of `stream`. */
StreamIndex *tw_stream_index_decode(const TwStream *stream, TwByteReader *reader);

static inline const uint64_t *tw_block_words(const StreamIndex *index, const Block *block)
{
	return block->word_count ? &g_array_index(index->type_words, uint64_t, block->first_word) : NULL;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(StreamIndex, tw_stream_index_free)
