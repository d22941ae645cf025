/*
 * Memory for the tails of strands, which come and go by the million. Blocks are cut in turn from a slab, and
 * a slab is used again once all of its blocks have been given back. Parking every strand in turn sees to
 * that.
 */
#pragma once

#include "tracewalk/api.h"

#define TW_SLAB_BYTES (1U << 15)
#define TW_SMALLEST_BLOCK 32U
#define TW_BLOCK_SIZE_BITS 4

/* Where a block is, counted in the smallest blocks; and in the low bits, the power of two that it takes. */
typedef uint32_t TwBlock;

typedef struct {
	uint8_t *bytes;
	uint32_t blocks;     /* That are in use. */
	uint32_t next_spare; /* As `first_spare`. */
} TwSlab;

/* Zero it to begin. */
typedef struct {
	TwSlab *slabs;
	uint32_t slab_count;
	uint32_t first_spare; /* The index of an empty slab, plus one; 0 for none. */
	uint32_t current;     /* The slab that is being cut. */
	uint32_t left;        /* Its bytes that remain. */
	size_t bytes;         /* Of the slabs that are in use. */
	uint64_t bytes_cut;   /* Ever. */
} TwTails;

void tw_tails_clear(TwTails *tails);
/* A block of at least `size` bytes, which must fit in a slab. */
TwBlock tw_tails_take(TwTails *tails, size_t size);
void tw_tails_give_back(TwTails *tails, TwBlock block);

static inline size_t tw_block_size(TwBlock block)
{
	return (size_t)1 << (block & ((1U << TW_BLOCK_SIZE_BITS) - 1));
}

static inline size_t tw_block_offset(TwBlock block)
{
	return (size_t)(block >> TW_BLOCK_SIZE_BITS) * TW_SMALLEST_BLOCK;
}

static inline uint8_t *tw_tails_at(const TwTails *tails, TwBlock block)
{
	const size_t offset = tw_block_offset(block);
	return tails->slabs[offset / TW_SLAB_BYTES].bytes + offset % TW_SLAB_BYTES;
}
