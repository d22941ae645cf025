#include "ctf/decode/walk.h"

#include "ctf/decode/scalar.h"

static TwValue integer(CtfWalk *walk, const CtfField *field, uint64_t bits)
{
	if (field->slot != CTF_NO_SLOT)
		walk->slots[field->slot] = bits;
	return ctf_integer_value(field, bits);
}

static TwValue bytes(CtfWalk *walk, const CtfField *field)
{
	const uint8_t *start = ctf_window_at(&walk->window, walk->bit);
	size_t size = (walk->window.limit - walk->bit) / 8;
	if (field->layout != CTF_TERMINATED_BYTES)
		size = field->layout == CTF_STATIC_BYTES ? field->type.length : walk->slots[field->source_slot];
	const size_t length =
		field->type.kind == TW_FIELD_BLOB ? size : ctf_text_length(field->encoding, start, size);
	if (field->layout == CTF_TERMINATED_BYTES)
		size = length + ctf_code_unit_size(field->encoding);
	walk->bit += size * 8;
	return ctf_bytes_value(field, start, length, walk->fields);
}

static inline TwValue scalar(CtfWalk *walk, const CtfField *field)
{
	const CtfBit start = walk->bit;
	if (field->layout == CTF_FIXED) {
		walk->bit += field->type.bits;
		if (G_LIKELY(ctf_is_small_integer(field)))
			return integer(walk, field, ctf_read_fixed(field, &walk->window, start));
		return ctf_unusual_value(field, &walk->window, start, walk->fields);
	}
	if (field->layout != CTF_LEB128)
		return bytes(walk, field);
	uint64_t bits = 0;
	ctf_read_leb128(field, &walk->window, &walk->bit, &bits);
	return integer(walk, field, bits);
}

static void walk_compound(CtfWalk *walk, const CtfField *field);

G_NO_INLINE static void walk_field(CtfWalk *walk, const CtfField *field)
{
	walk->bit = ctf_align(walk->bit, field->alignment);
	if (field->layout >= CTF_STRUCT) {
		walk_compound(walk, field);
		return;
	}
	const CtfBit start = walk->bit;
	TwField *decoded = tw_fields_add(walk->fields);
	decoded->type = &field->type;
	decoded->value = scalar(walk, field);
	decoded->child_count = 0;
	decoded->span = 1;
	decoded->bit_offset = (uint32_t)(start - walk->raw_start);
	decoded->bit_length = (uint32_t)(walk->bit - start);
}

/* An integer that one load holds, as nearly all fields are. */
static inline bool is_in_one_word(const CtfField *field, CtfBit start)
{
	return field->layout == CTF_FIXED && field->type.kind == TW_FIELD_INTEGER &&
	       start % 8 + field->type.bits <= 64 && !field->reversed_bits;
}

/* As ctf_read_fixed(), with no branch on what differs from one field to the next. */
static inline uint64_t read_in_one_word(const CtfField *field, const CtfWindow *window, CtfBit start)
{
	const uint64_t word = ctf_load_word(ctf_window_at(window, start), field->big_endian);
	const unsigned spare = 64 - field->type.bits;
	const uint64_t at_top = word << (field->big_endian ? start % 8 : spare - start % 8);
	const uint64_t sign = (uint64_t)field->type.is_signed << 63;
	return ((at_top ^ sign) >> spare) - (sign >> spare);
}

/* `count` fields, whose types are `step` apart: 1 for members, 0 for elements. */
static inline void walk_run(CtfWalk *walk, TwFieldType *const *types, size_t step, size_t count)
{
	CtfBit bit = walk->bit;
	for (; count > 0; count--, types += step) {
		const CtfField *field = (const CtfField *)*types;
		const CtfBit start = ctf_align(bit, field->alignment);
		if (!is_in_one_word(field, start)) {
			walk->bit = bit;
			walk_field(walk, field);
			bit = walk->bit;
			continue;
		}
		TwField *decoded = tw_fields_add(walk->fields);
		const uint64_t value = read_in_one_word(field, &walk->window, start);
		bit = start + field->type.bits;
		decoded->type = &field->type;
		decoded->value.kind = field->type.is_signed ? TW_VALUE_SIGNED : TW_VALUE_UNSIGNED;
		decoded->value.unsigned_int = value;
		decoded->child_count = 0;
		decoded->span = 1;
		decoded->bit_offset = (uint32_t)(start - walk->raw_start);
		decoded->bit_length = field->type.bits;
		if (field->slot != CTF_NO_SLOT)
			walk->slots[field->slot] = value;
	}
	walk->bit = bit;
}

/* Returns how many there were. */
static size_t walk_children(CtfWalk *walk, const CtfField *field)
{
	if (field->layout == CTF_STRUCT) {
		walk_run(walk, field->type.children, 1, field->type.child_count);
		return field->type.child_count;
	}
	size_t child = 0;
	size_t count = field->layout == CTF_STATIC_ARRAY ? field->type.length : walk->slots[field->source_slot];
	if (field->layout == CTF_VARIANT || field->layout == CTF_OPTIONAL) {
		child = ctf_select(field, walk->slots[field->source_slot]);
		count = child < field->type.child_count;
	}
	if (count > 0)
		walk_run(walk, &field->type.children[child], 0, count);
	return count;
}

static void walk_compound(CtfWalk *walk, const CtfField *field)
{
	const CtfBit start = walk->bit;
	const size_t index = walk->fields->count;
	tw_fields_add(walk->fields);
	const size_t child_count = walk_children(walk, field);
	walk->fields->fields[index] = (TwField){
		.type = &field->type,
		.child_count = (uint32_t)child_count,
		.span = (uint32_t)(walk->fields->count - index),
		.bit_offset = (uint32_t)(start - walk->raw_start),
		.bit_length = (uint32_t)(walk->bit - start),
	};
}

void ctf_walk_root(CtfWalk *walk, TwScope scope, const CtfField *root)
{
	walk->fields->roots[scope] = walk->fields->count;
	walk->bit = ctf_align(walk->bit, root->alignment);
	walk_compound(walk, root);
}
