#include "export/field_json.h"

#include "export/json.h"
#include "export/number.h"
#include "trace/fields.h"

TwNames *tw_json_names_new(TwAudience audience)
{
	return tw_names_new(tw_json_key, audience);
}

static void write_labelled(TwOutput *output, const TwField *field)
{
	tw_output_string(output, "{\"value\": ");
	tw_json_value(output, &field->value);
	tw_output_string(output, ", \"labels\": [");
	const char *separator = "";
	size_t state = 0;
	for (const char *label = tw_field_next_label(field, &state); label;
	     label = tw_field_next_label(field, &state)) {
		tw_output_string(output, separator);
		tw_json_string(output, tw_bytes_of(label));
		separator = ", ";
	}
	tw_output_string(output, "]}");
}

/* With commas between them, and each after its key unless `keys` is NULL. */
static void write_children(TwOutput *output, TwNames *names, const TwField *parent, const TwPhrase *keys)
{
	for (const TwField *child = parent + 1; child < parent + parent->span; child += child->span) {
		if (child > parent + 1)
			tw_output_string(output, ", ");
		if (keys)
			tw_output_phrase(output, *keys++);
		/* Most are integers, which are not worth two calls and a jump through a table. */
		const TwValueKind kind = child->value.kind;
		if ((kind == TW_VALUE_SIGNED || kind == TW_VALUE_UNSIGNED) && child->type->label_count == 0)
			tw_output_integer(output, child->value.unsigned_int, kind == TW_VALUE_SIGNED);
		else
			tw_json_field(output, names, child);
	}
}

static void write_variant(TwOutput *output, TwNames *names, const TwField *variant)
{
	const TwField *chosen = tw_field_next_child(variant, NULL);
	tw_output_char(output, '{');
	if (chosen) {
		tw_json_key(output, chosen->type->name);
		tw_json_field(output, names, chosen);
	}
	tw_output_char(output, '}');
}

void tw_json_field(TwOutput *output, TwNames *names, const TwField *field)
{
	const TwFieldKind kind = field->type->kind;
	if (kind == TW_FIELD_STRUCT) {
		tw_output_char(output, '{');
		write_children(output, names, field, tw_names_of_members(names, field->type));
		tw_output_char(output, '}');
	} else if (kind == TW_FIELD_ARRAY) {
		tw_output_char(output, '[');
		write_children(output, names, field, NULL);
		tw_output_char(output, ']');
	} else if (kind == TW_FIELD_VARIANT) {
		write_variant(output, names, field);
	} else if (kind == TW_FIELD_OPTIONAL && field->span > 1) {
		tw_json_field(output, names, field + 1);
	} else if (field->type->label_count > 0) {
		write_labelled(output, field);
	} else {
		tw_json_value(output, &field->value);
	}
}
