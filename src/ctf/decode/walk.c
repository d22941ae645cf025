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

static inline void walk_field(CtfWalk *walk, const CtfField *field)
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

/* Returns how many there were. */
static size_t walk_children(CtfWalk *walk, const CtfField *field)
{
	if (field->layout == CTF_STRUCT) {
		for (size_t i = 0; i < field->type.child_count; i++)
			walk_field(walk, ctf_field_child(field, i));
		return field->type.child_count;
	}
	size_t child = 0;
	size_t count = field->layout == CTF_STATIC_ARRAY ? field->type.length : walk->slots[field->source_slot];
	if (field->layout == CTF_VARIANT || field->layout == CTF_OPTIONAL) {
		child = ctf_select(field, walk->slots[field->source_slot]);
		count = child < field->type.child_count;
	}
	for (size_t i = 0; i < count; i++)
		walk_field(walk, ctf_field_child(field, child));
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

void ctf_walk_scope(CtfWalk *walk, TwScope scope, const CtfField *root)
{
	if (!root)
		return;
	walk->fields->roots[scope] = walk->fields->count;
	walk_field(walk, root);
}
