/* A piece is its length, the distance back to the piece before (0 for none), and its bytes. */
#include "state/strand.h"

#include <string.h>

/* Nearly every piece is shorter, and so takes one read. */
#define FIRST_READ 768
/* A strand in several pieces is one that grew slowly, so they are short. */
#define LATER_READ 96

void tw_strand_pool_clear(TwStrandPool *pool)
{
	tw_spill_free(pool->spill);
	tw_tails_clear(&pool->tails);
	tw_arena_clear(&pool->spines);
}

/* For a strand that has a tail. */
static TwStrand *before_tail(const TwStrandPool *pool, const TwStrand *strand)
{
	return (TwStrand *)tw_tails_at(&pool->tails, strand->low);
}

static TwPiece last_piece(const TwStrandPool *pool, const TwStrand *strand)
{
	return tw_strand_last_piece(tw_strand_has_tail(strand) ? *before_tail(pool, strand) : *strand);
}

bool tw_strand_has_pieces(const TwStrandPool *pool, const TwStrand *strand)
{
	return last_piece(pool, strand) != 0;
}

void tw_strand_grow(TwStrandPool *pool, TwStrand *strand, size_t length)
{
	const size_t used = sizeof(TwStrand) + tw_strand_tail_length(strand);
	const TwBlock block = tw_tails_take(&pool->tails, used + length);
	if (tw_strand_has_tail(strand)) {
		memcpy(tw_tails_at(&pool->tails, block), before_tail(pool, strand), used);
		tw_tails_give_back(&pool->tails, strand->low);
	} else {
		memcpy(tw_tails_at(&pool->tails, block), strand, sizeof *strand);
		strand->high = TW_STRAND_HAS_TAIL;
	}
	strand->low = block;
}

void tw_strand_append(TwStrandPool *pool, TwStrand *strand, const uint8_t *bytes, size_t length)
{
	if (length == 0)
		return;
	memcpy(tw_strand_reserve(pool, strand, length), bytes, length);
	tw_strand_extend(strand, length);
}

static void empty(TwStrandPool *pool, TwStrand *strand)
{
	if (tw_strand_has_tail(strand)) {
		*before_tail(pool, strand) = (TwStrand){ 0 };
		strand->high = TW_STRAND_HAS_TAIL;
	} else {
		*strand = (TwStrand){ 0 };
	}
}

void tw_strand_replace(TwStrandPool *pool, TwStrand *strand, const uint8_t *bytes, size_t length)
{
	empty(pool, strand);
	tw_strand_append(pool, strand, bytes, length);
}

static TwPiece add_piece(TwSpill *spill, TwPiece before, const uint8_t *bytes, size_t length)
{
	if (length == 0)
		return before;
	const TwPiece piece = tw_spill_size(spill) + 1;
	uint8_t *start = tw_spill_reserve(spill, length + (size_t)2 * TW_VARINT_MAX);
	uint8_t *next = tw_varint_put(tw_varint_put(start, length), before ? piece - before : 0);
	memcpy(next, bytes, length);
	spill->held_length += (size_t)(next - start) + length;
	return piece;
}

TwPiece tw_strand_write(TwStrandPool *pool, TwByteReader bytes)
{
	return add_piece(pool->spill, 0, bytes.next, tw_reader_left(&bytes));
}

static TwPiece write_tail(TwStrandPool *pool, const TwStrand *strand)
{
	return add_piece(pool->spill, last_piece(pool, strand), tw_strand_tail(pool, strand),
	                 tw_strand_tail_length(strand));
}

TwPiece tw_strand_finish(TwStrandPool *pool, TwStrand *strand)
{
	const TwPiece piece = tw_strand_has_tail(strand) ? write_tail(pool, strand) : last_piece(pool, strand);
	empty(pool, strand);
	return piece;
}

void tw_strand_park(TwStrandPool *pool, TwStrand *strand)
{
	if (!tw_strand_has_tail(strand))
		return;
	const TwPiece piece = write_tail(pool, strand);
	tw_tails_give_back(&pool->tails, strand->low);
	*strand = tw_strand_parked_at(piece);
}

/* Puts a piece's bytes at the end of the first `*room` bytes of `buffer`, and moves on to the one before. */
static bool load_piece(TwSpill *spill, TwPiece *piece, size_t expected, uint8_t *buffer, size_t *room)
{
	uint8_t start[FIRST_READ];
	const size_t got = tw_spill_read(spill, *piece - 1, start, expected);
	TwByteReader reader = { start, start + got };
	const uint64_t length = tw_varint_get(&reader);
	const uint64_t distance = tw_varint_get(&reader);
	if (length == 0 || length > *room || distance >= *piece)
		return false;
	*room -= length;
	const size_t at_hand = MIN(length, tw_reader_left(&reader));
	const size_t rest = length - at_hand;
	memcpy(buffer + *room, reader.next, at_hand);
	if (rest > 0 && tw_spill_read(spill, *piece - 1 + got, buffer + *room + at_hand, rest) != rest)
		return false;
	*piece = distance ? *piece - distance : 0;
	return true;
}

TwByteReader tw_strand_load(const TwStrandPool *pool, const TwStrand *strand, uint8_t *buffer,
                            size_t capacity)
{
	const size_t tail_length = tw_strand_tail_length(strand);
	/* Few strands fill a third of their room, and each block read costs a copy and a checksum. */
	const size_t first_read = CLAMP(capacity / 3, LATER_READ, FIRST_READ);
	size_t room = capacity - tail_length;
	if (tail_length > 0)
		memcpy(buffer + room, tw_strand_tail(pool, strand), tail_length);
	for (TwPiece piece = last_piece(pool, strand); piece;) {
		if (!load_piece(pool->spill, &piece, room == capacity ? first_read : LATER_READ, buffer, &room))
			return (TwByteReader){ buffer, buffer };
	}
	return (TwByteReader){ buffer + room, buffer + capacity };
}
