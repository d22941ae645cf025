#include "export/ctf/encode.h"

#include "base/value.h"
#include "trace/fields.h"

void ctf_encode_integer(CtfEncoded *encoded, uint64_t value, uint32_t bits)
{
	const uint64_t stored = GUINT64_TO_LE(value & UINT64_MAX >> (64 - bits));
	memcpy(tw_output_reserve(encoded->bytes, sizeof stored), &stored, sizeof stored);
	encoded->bytes->next += (bits + 7) / 8;
	encoded->spare_bits = -bits % 8;
}

void ctf_encode_append(CtfEncoded *encoded, const CtfEncoded *more)
{
	tw_output_bytes(encoded->bytes, tw_output_contents(more->bytes));
	encoded->spare_bits = more->spare_bits;
}

static void encode_float(CtfEncoded *encoded, double value, uint32_t bits)
{
	const union {
		double real;
		uint64_t bits;
	} binary64 = { value };
	const union {
		float real;
		uint32_t bits;
	} binary32 = { bits == 32 ? (float)value : 0 };
	ctf_encode_integer(encoded, bits == 32 ? binary32.bits : binary64.bits, bits);
}

static void encode_string(CtfEncoded *encoded, const TwField *field)
{
	const TwBytes bytes = field->value.bytes;
	if (field->value.kind == TW_VALUE_WIDE) {
		g_autoptr(GString) digits = g_string_new(NULL);
		tw_wide_append(digits, bytes, 10);
		tw_output_string(encoded->bytes, digits->str);
	} else if (bytes.length > 0) {
		tw_output_bytes(encoded->bytes, (TwBytes){ bytes.data, strnlen(bytes.data, bytes.length) });
	}
	ctf_encode_integer(encoded, 0, 8);
}

static void encode_members(CtfEncoded *encoded, const CtfShape *shape, const TwField *structure)
{
	const TwField *member = structure + 1;
	for (guint i = 0; i < shape->children->len; i++, member += member->span) {
		const CtfShape *child = ctf_shape_child(shape, i);
		while (member->type != child->type)
			member += member->span;
		ctf_encode_field(encoded, child, member);
	}
}

static void encode_option(CtfEncoded *encoded, const CtfShape *shape, const TwField *variant)
{
	const TwField *chosen = variant + 1;
	guint index = 0;
	while (ctf_shape_child(shape, index)->type != chosen->type)
		index++;
	if (shape->adds_source)
		ctf_encode_integer(encoded, index, 32);
	ctf_encode_field(encoded, ctf_shape_child(shape, index), chosen);
}

/* A variant has no alignment of its own, and neither has an array of them. */
static bool starts_on_a_byte(const CtfShape *shape)
{
	while (shape->kind == SHAPE_ARRAY && !shape->adds_source)
		shape = ctf_shape_child(shape, 0);
	return shape->kind != SHAPE_VARIANT || shape->adds_source;
}

static void encode_elements(CtfEncoded *encoded, const CtfShape *shape, const TwField *array)
{
	if (starts_on_a_byte(shape))
		encoded->spare_bits = 0;
	if (shape->adds_source)
		ctf_encode_integer(encoded, array->child_count, 32);
	for (const TwField *element = array + 1; element < array + array->span; element += element->span)
		ctf_encode_field(encoded, ctf_shape_child(shape, 0), element);
}

void ctf_encode_field(CtfEncoded *encoded, const CtfShape *shape, const TwField *field)
{
	switch (shape->kind) {
	case SHAPE_INTEGER:
		ctf_encode_integer(encoded, field->value.unsigned_int, shape->bits);
		break;
	case SHAPE_FLOAT:
		encode_float(encoded, field->value.real, shape->bits);
		break;
	case SHAPE_STRING:
		encode_string(encoded, field);
		break;
	case SHAPE_BLOB:
		if (shape->adds_source)
			ctf_encode_integer(encoded, field->value.bytes.length, 32);
		tw_output_bytes(encoded->bytes, field->value.bytes);
		encoded->spare_bits = 0;
		break;
	case SHAPE_STRUCT:
		encoded->spare_bits = 0;
		encode_members(encoded, shape, field);
		break;
	case SHAPE_ARRAY:
		encode_elements(encoded, shape, field);
		break;
	case SHAPE_VARIANT:
		encode_option(encoded, shape, field);
		break;
	}
}
