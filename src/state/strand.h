/*
 * A short run of bytes that grows at its end. Its tail is in memory until it is parked in the spill, as a
 * piece that points to the piece before. So a key that is seldom set need not keep its open leaf in memory.
 */
#pragma once

#include "state/spill.h"
#include "state/varint.h"

/* The spill's size just before a strand's last piece was added, plus one; 0 for no pieces. */
typedef uint64_t TwPiece;

typedef struct {
	uint8_t *tail;
	uint64_t parked : 48; /* A TwPiece. */
	uint64_t tail_length : 16;
} TwStrand;

/* What all strands share. */
typedef struct {
	TwSpill *spill;
	size_t tail_bytes; /* The memory that their tails take. */
} TwStrandPool;

void tw_strand_append(TwStrandPool *pool, TwStrand *strand, const uint8_t *bytes, size_t length);
void tw_strand_park(TwStrandPool *pool, TwStrand *strand);
/* Empties the strand. Its pieces can still be read. */
void tw_strand_clear(TwStrandPool *pool, TwStrand *strand);
/* All of its bytes, gathered in `buffer`, which must have room. Empty if the disk fails. */
TwByteReader tw_strand_load(const TwStrandPool *pool, const TwStrand *strand, uint8_t *buffer,
                            size_t capacity);

/* The strand that was parked with `piece` as its last. */
static inline TwStrand tw_strand_parked_at(TwPiece piece)
{
	return (TwStrand){ .parked = piece & ((UINT64_C(1) << 48) - 1) };
}
