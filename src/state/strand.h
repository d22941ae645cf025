/*
 * A short run of bytes that grows at its end. Its tail is in memory until it is parked in the spill, as a
 * piece that points to the piece before. So a key that is seldom set need not keep its open leaf in memory.
 */
#pragma once

#include "state/spill.h"
#include "state/varint.h"

/* What malloc adds to a block. Tails are sized so that with it they make a power of two. */
#define TW_TAIL_OVERHEAD 8
#define TW_STRAND_MAX ((1 << 15) - TW_TAIL_OVERHEAD)
#define TW_PIECE_BITS 44

/* The spill's size just before a strand's last piece was added, plus one; 0 for no pieces. */
typedef uint64_t TwPiece;

typedef struct {
	uint8_t *tail;
	uint64_t parked : TW_PIECE_BITS; /* A TwPiece. */
	uint64_t block_bits : 4;         /* The power of two that the tail takes; 0 if there is none. */
	uint64_t tail_length : 16;
} TwStrand;

/* What all strands share. */
typedef struct {
	TwSpill *spill;
	size_t tail_bytes; /* The memory that their tails take. */
} TwStrandPool;

void tw_strand_append(TwStrandPool *pool, TwStrand *strand, const uint8_t *bytes, size_t length);
/* Adds its tail to the spill, empties it, and returns its last piece. It keeps its memory, to fill again. */
TwPiece tw_strand_finish(TwStrandPool *pool, TwStrand *strand);
void tw_strand_park(TwStrandPool *pool, TwStrand *strand);
/* Empties the strand. Its pieces can still be read. */
void tw_strand_clear(TwStrandPool *pool, TwStrand *strand);
/* All of its bytes, gathered in `buffer`, which must have room. Empty if the spill is damaged. */
TwByteReader tw_strand_load(const TwStrandPool *pool, const TwStrand *strand, uint8_t *buffer,
                            size_t capacity);

/* The strand that was parked with `piece` as its last. */
static inline TwStrand tw_strand_parked_at(TwPiece piece)
{
	return (TwStrand){ .parked = piece & ((UINT64_C(1) << TW_PIECE_BITS) - 1) };
}

/* Whether `length` more bytes can be written straight after the tail. */
static inline bool tw_strand_has_room(const TwStrand *strand, size_t length)
{
	return strand->tail_length + length + TW_TAIL_OVERHEAD <= (size_t)1 << strand->block_bits;
}
