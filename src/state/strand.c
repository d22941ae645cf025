/* A piece is its length, the distance back to the piece before (0 for none), and its bytes. */
#include "state/strand.h"

#include <string.h>

#define SMALLEST_BLOCK 32
/* Nearly every piece is shorter, and so takes one read. */
#define FIRST_READ 768

static size_t block_size(const TwStrand *strand)
{
	return strand->tail ? (size_t)1 << strand->block_bits : 0;
}

void tw_strand_append(TwStrandPool *pool, TwStrand *strand, const uint8_t *bytes, size_t length)
{
	if (length == 0)
		return;
	if (!tw_strand_has_room(strand, length)) {
		const size_t needed = strand->tail_length + length + TW_TAIL_OVERHEAD;
		pool->tail_bytes -= block_size(strand);
		strand->block_bits = g_bit_storage(MAX(needed, SMALLEST_BLOCK) - 1) & 0xf;
		strand->tail = g_realloc(strand->tail, ((size_t)1 << strand->block_bits) - TW_TAIL_OVERHEAD);
		pool->tail_bytes += block_size(strand);
	}
	memcpy(strand->tail + strand->tail_length, bytes, length);
	strand->tail_length = (uint16_t)(strand->tail_length + length);
}

void tw_strand_clear(TwStrandPool *pool, TwStrand *strand)
{
	pool->tail_bytes -= block_size(strand);
	g_free(strand->tail);
	*strand = (TwStrand){ 0 };
}

TwPiece tw_strand_finish(TwStrandPool *pool, TwStrand *strand)
{
	TwPiece piece = strand->parked;
	if (strand->tail_length > 0) {
		piece = tw_spill_size(pool->spill) + 1;
		uint8_t header[2 * TW_VARINT_MAX];
		uint8_t *end = tw_varint_put(header, strand->tail_length);
		end = tw_varint_put(end, strand->parked ? piece - strand->parked : 0);
		tw_spill_append(pool->spill, header, (size_t)(end - header));
		tw_spill_append(pool->spill, strand->tail, strand->tail_length);
	}
	strand->parked = 0;
	strand->tail_length = 0;
	return piece;
}

void tw_strand_park(TwStrandPool *pool, TwStrand *strand)
{
	if (!strand->tail)
		return;
	const TwPiece piece = tw_strand_finish(pool, strand);
	tw_strand_clear(pool, strand);
	*strand = tw_strand_parked_at(piece);
}

/* Puts a piece's bytes at the end of the first `*room` bytes of `buffer`, and moves on to the one before. */
static bool load_piece(TwSpill *spill, TwPiece *piece, uint8_t *buffer, size_t *room)
{
	uint8_t start[FIRST_READ];
	const size_t got = tw_spill_read(spill, *piece - 1, start, sizeof start);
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
	size_t room = capacity - strand->tail_length;
	if (strand->tail_length > 0)
		memcpy(buffer + room, strand->tail, strand->tail_length);
	for (TwPiece piece = strand->parked; piece;) {
		if (!load_piece(pool->spill, &piece, buffer, &room))
			return (TwByteReader){ buffer, buffer };
	}
	return (TwByteReader){ buffer + room, buffer + capacity };
}
