#include "trace/fields.h"

#include <string.h>

#include "trace/stream.h"

TwFields *tw_fields_new(void)
{
	TwFields *fields = g_new0(TwFields, 1);
	tw_fields_clear(fields);
	return fields;
}

void tw_fields_free(TwFields *fields)
{
	if (!fields)
		return;
	if (fields->scratch)
		g_string_chunk_free(fields->scratch);
	g_free(fields->fields);
	g_free(fields);
}

void tw_fields_clear(TwFields *fields)
{
	fields->count = 0;
	for (size_t scope = 0; scope < TW_SCOPE_COUNT; scope++)
		fields->roots[scope] = TW_NO_FIELD;
	if (fields->scratch)
		g_string_chunk_clear(fields->scratch);
}

void tw_fields_grow(TwFields *fields)
{
	fields->capacity = MAX(64, fields->capacity * 2);
	fields->fields = g_renew(TwField, fields->fields, fields->capacity);
}

TwBytes tw_fields_keep(TwFields *fields, TwBytes bytes)
{
	if (!fields->scratch)
		fields->scratch = g_string_chunk_new(256);
	return (TwBytes){ g_string_chunk_insert_len(fields->scratch, bytes.data, (gssize)bytes.length),
		              bytes.length };
}

void tw_fields_decode(TwFields *fields, const TwEvent *event, TwScope first)
{
	g_return_if_fail(event && (unsigned)first < TW_SCOPE_COUNT);
	tw_fields_clear(fields);
	if (event->record->type)
		event->chunk->stream->ops->decode(event->chunk, event->record, first, fields);
}

const TwField *tw_fields_scope(const TwFields *fields, TwScope scope)
{
	g_return_val_if_fail((unsigned)scope < TW_SCOPE_COUNT, NULL);
	return fields->roots[scope] == TW_NO_FIELD ? NULL : &fields->fields[fields->roots[scope]];
}

const TwFieldType *tw_field_type(const TwField *field)
{
	return field->type;
}

const TwValue *tw_field_value(const TwField *field)
{
	return &field->value;
}

const TwField *tw_field_next_child(const TwField *parent, const TwField *previous)
{
	const TwField *next = previous ? previous + previous->span : parent + 1;
	return next < parent + parent->span ? next : NULL;
}

const TwField *tw_field_find(const TwField *parent, const char *name)
{
	const TwField *child = tw_field_next_child(parent, NULL);
	while (child && strcmp(child->type->name, name) != 0)
		child = tw_field_next_child(parent, child);
	return child;
}

static bool has_bit_in(const TwValue *value, TwValueRange bits)
{
	const bool wide = value->kind == TW_VALUE_WIDE;
	const uint64_t width = wide ? value->bytes.length * 8 : 64;
	for (uint64_t bit = bits.low; bit <= bits.high && bit < width; bit++)
		if (wide ? (uint8_t)value->bytes.data[value->bytes.length - 1 - bit / 8] >> bit % 8 & 1
		         : value->unsigned_int >> bit & 1)
			return true;
	return false;
}

/* Labels name values of at most 64 bits. False if the field's needs more. */
static bool narrow_value(const TwField *field, uint64_t *number)
{
	*number = field->value.unsigned_int;
	if (field->value.kind != TW_VALUE_WIDE)
		return true;
	const TwBytes wide = field->value.bytes;
	for (size_t i = 0; i < wide.length; i++)
		*number = *number << 8 | (uint8_t)wide.data[i];
	const uint8_t extension = field->type->is_signed && (int64_t)*number < 0 ? 0xFF : 0;
	for (size_t i = 0; i + sizeof *number < wide.length; i++)
		if ((uint8_t)wide.data[i] != extension)
			return false;
	return true;
}

static bool label_applies(const TwLabel *label, const TwField *field, bool is_narrow, uint64_t number)
{
	for (size_t i = 0; i < label->range_count; i++)
		if (field->type->kind == TW_FIELD_BITS ? has_bit_in(&field->value, label->ranges[i])
		                                       : is_narrow && tw_value_range_holds(label->ranges[i], number))
			return true;
	return false;
}

const char *tw_field_next_label(const TwField *field, size_t *state)
{
	uint64_t number = 0;
	const bool is_narrow = narrow_value(field, &number);
	while (*state < field->type->label_count) {
		const TwLabel *label = &field->type->labels[(*state)++];
		if (label_applies(label, field, is_narrow, number))
			return label->name;
	}
	return NULL;
}
