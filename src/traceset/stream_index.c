#include "traceset/stream_index.h"

#include "trace/trace.h"

StreamIndex *tw_stream_index_new(const TwStream *stream, uint64_t cell, TwStreamPosition begin)
{
	StreamIndex *index = g_new(StreamIndex, 1);
	*index = (StreamIndex){
		.stream = stream,
		.cell = cell,
		.begin = begin,
		.end = begin,
		.blocks = g_array_new(FALSE, FALSE, sizeof(Block)),
		.type_words = g_array_new(FALSE, TRUE, sizeof(uint64_t)),
		.met_types = g_array_new(FALSE, FALSE, sizeof(MetType)),
		.troubles = g_array_new(FALSE, FALSE, sizeof(Trouble)),
	};
	return index;
}

void tw_stream_index_free(StreamIndex *index)
{
	if (!index)
		return;
	g_array_unref(index->blocks);
	g_array_unref(index->type_words);
	g_array_unref(index->met_types);
	g_array_unref(index->troubles);
	g_free(index);
}

static Block *last_block(const StreamIndex *index)
{
	return &g_array_index(index->blocks, Block, index->blocks->len - 1);
}

Block *tw_stream_index_open_block(StreamIndex *index, TwStreamPosition position)
{
	if (index->blocks->len == 0 || last_block(index)->start / index->cell != position / index->cell) {
		const Block fresh = { .start = position, .first_word = index->type_words->len };
		g_array_append_val(index->blocks, fresh);
	}
	return last_block(index);
}

void tw_stream_index_add_events(StreamIndex *index, TwRange keys, uint64_t events)
{
	Block *block = last_block(index);
	if (block->events == 0)
		block->keys.begin = keys.begin;
	block->keys.end = MAX(block->keys.begin, keys.end);
	block->events += events;
	index->totals.events += events;
}

void tw_stream_index_add_type(StreamIndex *index, uint32_t rank)
{
	Block *block = last_block(index);
	if (rank / 64 >= block->word_count) {
		block->word_count = rank / 64 + 1;
		g_array_set_size(index->type_words, block->first_word + block->word_count);
	}
	g_array_index(index->type_words, uint64_t, block->first_word + rank / 64) |= UINT64_C(1) << rank % 64;
}

/* A trace's types have consecutive indexes in any traceset. */
static uint32_t own_number(const TwStream *stream, uint32_t type)
{
	return type - stream->trace->event_types[0]->index;
}

/* Returns the rank in `index` of each of the piece's types. */
static uint32_t *merge_types(StreamIndex *index, const StreamIndex *piece)
{
	GArray *met = index->met_types;
	g_autofree uint32_t *places = g_new0(uint32_t, index->stream->trace->event_type_count); /* From 1. */
	for (guint rank = 0; rank < met->len; rank++)
		places[own_number(index->stream, g_array_index(met, MetType, rank).type)] = rank + 1;
	uint32_t *ranks = g_new(uint32_t, piece->met_types->len);
	for (guint i = 0; i < piece->met_types->len; i++) {
		const MetType *type = &g_array_index(piece->met_types, MetType, i);
		const uint32_t place = places[own_number(index->stream, type->type)];
		ranks[i] = place ? place - 1 : met->len;
		if (place)
			g_array_index(met, MetType, place - 1).events += type->events;
		else
			g_array_append_vals(met, type, 1);
	}
	return ranks;
}

void tw_stream_index_append(StreamIndex *index, const StreamIndex *piece)
{
	g_autofree uint32_t *ranks = merge_types(index, piece);
	for (guint b = 0; b < piece->blocks->len; b++) {
		const Block *block = &g_array_index(piece->blocks, Block, b);
		tw_stream_index_open_block(index, block->start)->has_notices |= block->has_notices;
		if (block->events)
			tw_stream_index_add_events(index, block->keys, block->events);
		for (uint32_t w = 0; w < block->word_count; w++) {
			for (uint64_t bits = tw_block_words(piece, block)[w]; bits; bits &= bits - 1)
				tw_stream_index_add_type(index, ranks[w * 64 + (uint32_t)__builtin_ctzll(bits)]);
		}
	}
	g_array_append_vals(index->troubles, piece->troubles->data, piece->troubles->len);
	index->totals.lost_events += piece->totals.lost_events;
	index->totals.lost_packets += piece->totals.lost_packets;
	index->totals.damaged_places += piece->totals.damaged_places;
	index->end = piece->end;
}

/* Ranges mostly rise, so each is stored as two steps from the one before. The sums wrap around. */
static void encode_keys(GByteArray *out, TwRange keys, uint64_t *previous)
{
	tw_varint_append(out, (uint64_t)keys.begin - *previous);
	tw_varint_append(out, (uint64_t)keys.end - (uint64_t)keys.begin);
	*previous = (uint64_t)keys.begin;
}

static TwRange decode_keys(TwByteReader *reader, uint64_t *previous)
{
	*previous += tw_varint_get(reader);
	return (TwRange){ (TwTime)*previous, (TwTime)(*previous + tw_varint_get(reader)) };
}

static void encode_blocks(const StreamIndex *index, GByteArray *out)
{
	TwStreamPosition position = 0;
	uint64_t key = 0;
	tw_varint_append(out, index->blocks->len);
	for (guint b = 0; b < index->blocks->len; b++) {
		const Block *block = &g_array_index(index->blocks, Block, b);
		tw_varint_append(out, block->start - position);
		position = block->start;
		tw_varint_append(out, block->events);
		if (block->events)
			encode_keys(out, block->keys, &key);
		tw_varint_append(out, (uint64_t)block->word_count << 1 | block->has_notices);
		for (uint32_t w = 0; w < block->word_count; w++)
			tw_varint_append(out, tw_block_words(index, block)[w]);
	}
}

/* Each item takes a byte at least. */
static bool decode_length(TwByteReader *reader, GArray *items)
{
	const uint64_t length = tw_varint_get(reader);
	if (length > tw_reader_left(reader))
		return false;
	g_array_set_size(items, (guint)length);
	return true;
}

static bool decode_blocks(StreamIndex *index, TwByteReader *reader)
{
	TwStreamPosition position = 0;
	uint64_t key = 0;
	if (!decode_length(reader, index->blocks))
		return false;
	for (guint b = 0; b < index->blocks->len; b++) {
		Block *block = &g_array_index(index->blocks, Block, b);
		position += tw_varint_get(reader);
		*block = (Block){ position, .events = tw_varint_get(reader), .first_word = index->type_words->len };
		if (block->events)
			block->keys = decode_keys(reader, &key);
		index->totals.events += block->events;
		const uint64_t shape = tw_varint_get(reader);
		if (shape >> 1 > tw_reader_left(reader))
			return false;
		block->has_notices = shape & 1;
		block->word_count = (uint32_t)(shape >> 1);
		g_array_set_size(index->type_words, block->first_word + block->word_count);
		for (guint w = block->first_word; w < index->type_words->len; w++)
			g_array_index(index->type_words, uint64_t, w) = tw_varint_get(reader);
	}
	return true;
}

void tw_stream_index_encode(const StreamIndex *index, GByteArray *out)
{
	tw_varint_append(out, index->cell);
	tw_varint_append(out, index->totals.lost_events);
	tw_varint_append(out, index->totals.lost_packets);
	tw_varint_append(out, index->totals.damaged_places);
	tw_varint_append(out, index->met_types->len);
	for (guint i = 0; i < index->met_types->len; i++) {
		const MetType *met = &g_array_index(index->met_types, MetType, i);
		tw_varint_append(out, own_number(index->stream, met->type));
		tw_varint_append(out, met->events);
	}
	uint64_t key = 0;
	tw_varint_append(out, index->troubles->len);
	for (guint i = 0; i < index->troubles->len; i++) {
		const Trouble *trouble = &g_array_index(index->troubles, Trouble, i);
		encode_keys(out, trouble->keys, &key);
		tw_varint_append(out, trouble->is_damage);
	}
	encode_blocks(index, out);
}

StreamIndex *tw_stream_index_decode(const TwStream *stream, TwByteReader *reader)
{
	g_autoptr(StreamIndex) index = tw_stream_index_new(stream, tw_varint_get(reader), 0);
	index->end = TW_POSITION_END;
	index->totals.lost_events = tw_varint_get(reader);
	index->totals.lost_packets = tw_varint_get(reader);
	index->totals.damaged_places = tw_varint_get(reader);
	if (index->cell == 0 || !decode_length(reader, index->met_types))
		return NULL;
	for (guint i = 0; i < index->met_types->len; i++) {
		const uint64_t number = tw_varint_get(reader);
		if (number >= stream->trace->event_type_count)
			return NULL;
		g_array_index(index->met_types, MetType, i) =
			(MetType){ stream->trace->event_types[number]->index, tw_varint_get(reader) };
	}
	uint64_t key = 0;
	if (!decode_length(reader, index->troubles))
		return NULL;
	for (guint i = 0; i < index->troubles->len; i++) {
		Trouble *trouble = &g_array_index(index->troubles, Trouble, i);
		trouble->keys = decode_keys(reader, &key);
		trouble->is_damage = tw_varint_get(reader) != 0;
	}
	return decode_blocks(index, reader) ? g_steal_pointer(&index) : NULL;
}
