#include "export/field_text.h"

#include "export/escape.h"
#include "export/number.h"
#include "trace/fields.h"

static void spell_name(TwOutput *output, const char *name)
{
	tw_output_char(output, ' ');
	tw_output_bare(output, tw_bytes_of(name));
	tw_output_string(output, " = ");
}

TwNames *tw_text_names_new(TwAudience audience)
{
	return tw_names_new(spell_name, audience);
}

/* Beyond its bytes, a wide integer repeats its sign. */
static unsigned wide_bit(TwBytes wide, size_t bit)
{
	bit = MIN(bit, wide.length * 8 - 1);
	return (uint8_t)wide.data[wide.length - 1 - bit / 8] >> bit % 8 & 1;
}

static void write_wide_digits(TwOutput *output, TwBytes wide, size_t digit_count, unsigned digit_bits)
{
	bool keeps_zeros = digit_bits == 1;
	for (size_t position = digit_count; position-- > 0;) {
		unsigned digit = 0;
		for (unsigned bit = 0; bit < digit_bits; bit++)
			digit |= wide_bit(wide, position * digit_bits + bit) << bit;
		keeps_zeros = keeps_zeros || digit > 0 || position == 0;
		if (keeps_zeros)
			tw_output_digits(output, digit, digit_bits, 1);
	}
}

/* Two's complement at the field's size, rounded up to whole digits. Only binary keeps its leading zeros. */
G_ALWAYS_INLINE static inline void write_bits(TwOutput *output, const TwField *field, const char *prefix,
                                              unsigned digit_bits)
{
	const bool is_wide = field->value.kind == TW_VALUE_WIDE;
	size_t bits = field->type->bits;
	if (bits == 0)
		bits = is_wide ? field->value.bytes.length * 8 : 64;
	const size_t digit_count = (bits + digit_bits - 1) / digit_bits;
	tw_output_string(output, prefix);
	if (is_wide) {
		write_wide_digits(output, field->value.bytes, digit_count, digit_bits);
		return;
	}
	uint64_t number = field->value.unsigned_int;
	if (digit_count * digit_bits < 64)
		number &= (UINT64_C(1) << digit_count * digit_bits) - 1;
	tw_output_digits(output, number, digit_bits, digit_bits == 1 ? (unsigned)digit_count : 1);
}

G_NO_INLINE static void write_other_than_decimal(TwOutput *output, const TwField *field)
{
	if (field->type->base == 16)
		write_bits(output, field, "0x", 4);
	else if (field->type->base == 8)
		write_bits(output, field, "0", 3);
	else
		write_bits(output, field, "0b", 1);
}

G_ALWAYS_INLINE static inline void write_integer(TwOutput *output, const TwField *field)
{
	const uint8_t base = field->type->base;
	if (base != 10 && base != 0)
		write_other_than_decimal(output, field);
	else if (G_UNLIKELY(field->value.kind == TW_VALUE_WIDE))
		tw_output_wide(output, field->value.bytes);
	else
		tw_output_integer(output, field->value.unsigned_int, field->value.kind == TW_VALUE_SIGNED);
}

/* The label that comes bytewise next after `previous`, or first if that is NULL. */
static const char *label_after(const TwField *field, const char *previous)
{
	const char *least = NULL;
	size_t state = 0;
	for (const char *label = tw_field_next_label(field, &state); label;
	     label = tw_field_next_label(field, &state))
		if ((!previous || strcmp(label, previous) > 0) && (!least || strcmp(label, least) < 0))
			least = label;
	return least;
}

static void write_label_set(TwOutput *output, const TwField *field)
{
	const char *separator = "{ ";
	for (const char *label = label_after(field, NULL); label; label = label_after(field, label)) {
		tw_output_string(output, separator);
		tw_output_quoted(output, tw_bytes_of(label));
		separator = ", ";
	}
	tw_output_string(output, " }");
}

G_NO_INLINE static void write_enumeration(TwOutput *output, const TwField *field)
{
	size_t state = 0;
	const char *first = tw_field_next_label(field, &state);
	tw_output_string(output, "( ");
	if (!first)
		tw_output_string(output, "<unknown>");
	else if (tw_field_next_label(field, &state))
		write_label_set(output, field);
	else
		tw_output_quoted(output, tw_bytes_of(first));
	tw_output_string(output, " : container = ");
	write_integer(output, field);
	tw_output_string(output, " )");
}

G_NO_INLINE static void write_bit_array(TwOutput *output, const TwField *field)
{
	write_bits(output, field, "0x", 4);
	if (label_after(field, NULL)) {
		tw_output_char(output, ' ');
		write_label_set(output, field);
	}
}

G_NO_INLINE static void write_blob(TwOutput *output, TwBytes blob)
{
	tw_output_string(output, "{ ");
	for (size_t i = 0; i < blob.length; i++) {
		tw_output_hex_byte(output, (uint8_t)blob.data[i]);
		tw_output_char(output, ' ');
	}
	tw_output_char(output, '}');
}

/* Most members and elements are integers or strings, which are not worth a call and a jump through a table.
 */
G_ALWAYS_INLINE static inline void write_child(TwOutput *output, TwNames *names, const TwField *field)
{
	if (field->type->kind == TW_FIELD_INTEGER && field->type->label_count == 0)
		write_integer(output, field);
	else if (field->type->kind == TW_FIELD_STRING)
		tw_output_quoted(output, field->value.bytes);
	else
		tw_text_field(output, names, field);
}

void tw_text_structure(TwOutput *output, TwNames *names, const TwField *structure, const TwPhrase *members)
{
	const TwPhrase *name = members;
	const TwField *end = structure + structure->span;
	char opening = '{';
	for (const TwField *member = structure + 1; member < end; member += member->span, name++) {
		/* A log's entry can lack a field. The kinds before a structure are those that have values. */
		if (member->type->is_internal ||
		    (member->value.kind == TW_VALUE_NONE && member->type->kind < TW_FIELD_STRUCT))
			continue;
		tw_output_char(output, opening);
		tw_output_phrase(output, *name);
		write_child(output, names, member);
		opening = ',';
	}
	if (opening == '{')
		tw_output_char(output, '{');
	tw_output_string(output, " }");
}

G_NO_INLINE static void write_array(TwOutput *output, TwNames *names, const TwField *array)
{
	const TwField *end = array + array->span;
	uint64_t index = 0;
	tw_output_char(output, '[');
	for (const TwField *element = array + 1; element < end; element += element->span, index++) {
		if (index > 0)
			tw_output_char(output, ',');
		tw_output_string(output, " [");
		tw_output_unsigned(output, index);
		tw_output_string(output, "] = ");
		write_child(output, names, element);
	}
	tw_output_string(output, " ]");
}

/* A variant or an optional. */
G_NO_INLINE static void write_choice(TwOutput *output, TwNames *names, const TwField *choice)
{
	const TwField *chosen = tw_field_next_child(choice, NULL);
	if (!chosen) {
		tw_output_string(output, "<none>");
		return;
	}
	tw_output_string(output, "{ ");
	tw_text_field(output, names, chosen);
	tw_output_string(output, " }");
}

void tw_text_field(TwOutput *output, TwNames *names, const TwField *field)
{
	switch (field->type->kind) {
	case TW_FIELD_INTEGER:
		if (field->type->label_count > 0)
			write_enumeration(output, field);
		else
			write_integer(output, field);
		break;
	case TW_FIELD_BOOL:
		tw_output_string(output, field->value.unsigned_int ? "true" : "false");
		break;
	case TW_FIELD_BITS:
		write_bit_array(output, field);
		break;
	case TW_FIELD_FLOAT:
		tw_output_rounded_float(output, field->value.real);
		break;
	case TW_FIELD_STRING:
		tw_output_quoted(output, field->value.bytes);
		break;
	case TW_FIELD_BLOB:
		write_blob(output, field->value.bytes);
		break;
	case TW_FIELD_STRUCT:
		tw_text_structure(output, names, field, tw_names_of_members(names, field->type));
		break;
	case TW_FIELD_ARRAY:
		write_array(output, names, field);
		break;
	case TW_FIELD_VARIANT:
	case TW_FIELD_OPTIONAL:
		write_choice(output, names, field);
		break;
	}
}
