#include "export/json.h"

#include <math.h>

#include "export/escape.h"
#include "export/number.h"

static void write_utf16_unit(TwOutput *output, gunichar unit)
{
	tw_output_string(output, "\\u");
	tw_output_hex_byte(output, (uint8_t)(unit >> 8));
	tw_output_hex_byte(output, (uint8_t)unit);
}

static void write_escape(TwOutput *output, gunichar code)
{
	if (code == '"' || code == '\\') {
		tw_output_char(output, '\\');
		tw_output_char(output, (char)code);
	} else if (code >= '\b' && code <= '\r' && code != '\v') {
		tw_output_escaped(output, (TwBytes){ &(char){ (char)code }, 1 });
	} else if (code > 0xFFFF) {
		write_utf16_unit(output, 0xD800 + ((code - 0x10000) >> 10));
		write_utf16_unit(output, 0xDC00 + (code & 0x3FF));
	} else {
		write_utf16_unit(output, code);
	}
}

/* ASCII that needs no escape. */
static const TwPlainBytes plain_in_json = { [' ' ... '!'] = true,
	                                        ['#' ... '['] = true,
	                                        [']' ... '~'] = true };

void tw_json_string(TwOutput *output, TwBytes text)
{
	tw_output_char(output, '"');
	while (text.length > 0) {
		text = tw_output_plain(output, text, plain_in_json);
		if (text.length == 0)
			break;
		const TwCharacter character = tw_first_character(text);
		if (character.length > 1 && tw_character_is_harmless(character, output->audience))
			tw_output_bytes(output, (TwBytes){ text.data, character.length });
		else
			write_escape(output, character.code);
		text = tw_bytes_after(text, character.length);
	}
	tw_output_char(output, '"');
}

void tw_json_key(TwOutput *output, const char *name)
{
	tw_json_string(output, tw_bytes_of(name));
	tw_output_string(output, ": ");
}

static void write_float(TwOutput *output, double number)
{
	if (isnan(number))
		tw_output_string(output, "\"NaN\"");
	else if (isinf(number))
		tw_output_string(output, number < 0 ? "\"-Infinity\"" : "\"Infinity\"");
	else
		tw_output_exact_float(output, number);
}

static void write_blob(TwOutput *output, TwBytes blob)
{
	tw_output_char(output, '"');
	for (size_t i = 0; i < blob.length; i++)
		tw_output_hex_byte(output, (uint8_t)blob.data[i]);
	tw_output_char(output, '"');
}

void tw_json_value(TwOutput *output, const TwValue *value)
{
	switch (value->kind) {
	case TW_VALUE_NONE:
		tw_output_string(output, "null");
		break;
	case TW_VALUE_BOOL:
		tw_output_string(output, value->unsigned_int ? "true" : "false");
		break;
	case TW_VALUE_SIGNED:
		tw_output_signed(output, value->signed_int);
		break;
	case TW_VALUE_UNSIGNED:
		tw_output_unsigned(output, value->unsigned_int);
		break;
	case TW_VALUE_FLOAT:
		write_float(output, value->real);
		break;
	case TW_VALUE_STRING:
		tw_json_string(output, value->bytes);
		break;
	case TW_VALUE_BLOB:
		write_blob(output, value->bytes);
		break;
	case TW_VALUE_WIDE:
		tw_output_wide(output, value->bytes);
		break;
	}
}
