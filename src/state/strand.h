/*
 * A short run of bytes that grows at its end. Its tail is in memory until it is parked in the spill, as a
 * piece that points to the piece before. So a key that is seldom set need not keep its open leaf in memory.
 */
#pragma once

#include "base/varint.h"
#include "state/arena.h"
#include "state/spill.h"
#include "state/tails.h"

#define TW_STRAND_HAS_TAIL 0x8000U
#define TW_STRAND_MAX (TW_SLAB_BYTES - sizeof(TwStrand))

/* The spill's size just before a strand's last piece was added, plus one; 0 for no pieces. */
typedef uint64_t TwPiece;

/*
 * Six bytes, since every key has one. Without a tail, they are its last piece. With one, they say where that
 * is, and the block begins with the strand as it was before.
 */
typedef struct __attribute__((packed)) {
	uint32_t low;  /* Or the TwBlock. */
	uint16_t high; /* Or TW_STRAND_HAS_TAIL plus the length of the tail. */
} TwStrand;

/* What all strands share. */
typedef struct {
	TwSpill *spill;
	TwTails tails;
	TwArena spines; /* Of the histories. */
} TwStrandPool;

/* Frees all that its strands and histories have. */
void tw_strand_pool_clear(TwStrandPool *pool);

/* Moves the tail to a block with room for `length` more bytes. */
void tw_strand_grow(TwStrandPool *pool, TwStrand *strand, size_t length);
void tw_strand_append(TwStrandPool *pool, TwStrand *strand, const uint8_t *bytes, size_t length);
/* Adds its tail to the spill, empties it, and returns its last piece. It keeps its memory, to fill again. */
TwPiece tw_strand_finish(TwStrandPool *pool, TwStrand *strand);
bool tw_strand_has_pieces(const TwStrandPool *pool, const TwStrand *strand);
void tw_strand_park(TwStrandPool *pool, TwStrand *strand);
/* Gives it these bytes in place of all that it had. Its pieces can still be read. */
void tw_strand_replace(TwStrandPool *pool, TwStrand *strand, const uint8_t *bytes, size_t length);
/* All of its bytes, gathered in `buffer`, which must have room. Empty if the spill is damaged. */
TwByteReader tw_strand_load(const TwStrandPool *pool, const TwStrand *strand, uint8_t *buffer,
                            size_t capacity);
/* Adds bytes to the spill as a strand of one piece. */
TwPiece tw_strand_write(TwStrandPool *pool, TwByteReader bytes);

/* The strand that was parked with `piece` as its last. */
static inline TwStrand tw_strand_parked_at(TwPiece piece)
{
	return (TwStrand){ (uint32_t)piece, (uint16_t)(piece >> 32 & (TW_STRAND_HAS_TAIL - 1)) };
}

/* For a strand that has no tail. */
static inline TwPiece tw_strand_last_piece(TwStrand strand)
{
	return (TwPiece)strand.high << 32 | strand.low;
}

static inline bool tw_strand_has_tail(const TwStrand *strand)
{
	return strand->high & TW_STRAND_HAS_TAIL;
}

static inline size_t tw_strand_tail_length(const TwStrand *strand)
{
	return tw_strand_has_tail(strand) ? strand->high - TW_STRAND_HAS_TAIL : 0;
}

/* For a strand that has one. */
static inline uint8_t *tw_strand_tail(const TwStrandPool *pool, const TwStrand *strand)
{
	return tw_tails_at(&pool->tails, strand->low) + sizeof(TwStrand);
}

/* Where up to `length` bytes can be written, for tw_strand_extend() to take in. */
static inline uint8_t *tw_strand_reserve(TwStrandPool *pool, TwStrand *strand, size_t length)
{
	if (!tw_strand_has_tail(strand) ||
	    sizeof(TwStrand) + tw_strand_tail_length(strand) + length > tw_block_size(strand->low))
		tw_strand_grow(pool, strand, length);
	return tw_strand_tail(pool, strand) + tw_strand_tail_length(strand);
}

static inline void tw_strand_extend(TwStrand *strand, size_t length)
{
	strand->high = (uint16_t)(strand->high + length);
}
