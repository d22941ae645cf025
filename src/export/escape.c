#include "export/escape.h"

#include "base/text.h"
#include "export/number.h"

TwCharacter tw_first_character(TwBytes text)
{
	const uint8_t first = (uint8_t)text.data[0];
	if (first < 0x80)
		return (TwCharacter){ first, 1, true };
	const gunichar code = g_utf8_get_char_validated(text.data, (gssize)text.length);
	if (!g_unichar_validate(code))
		return (TwCharacter){ 0xFFFD, 1, false };
	return (TwCharacter){ code, (size_t)g_utf8_skip[first], true };
}

bool tw_character_is_harmless(TwCharacter character, TwAudience reader)
{
	const gunichar code = character.code;
	if (code < 0xA0)
		return code >= ' ' && code <= '~';
	return character.is_valid && !tw_character_acts_on_terminal(code) && reader != TW_READER_ASCII_TERMINAL;
}

void tw_output_escaped(TwOutput *output, TwBytes bytes)
{
	for (size_t i = 0; i < bytes.length; i++) {
		const uint8_t byte = (uint8_t)bytes.data[i];
		tw_output_char(output, '\\');
		if (byte >= '\a' && byte <= '\r') {
			tw_output_char(output, "abtnvfr"[byte - '\a']);
		} else if (byte == 0x1B) {
			tw_output_char(output, 'e');
		} else {
			tw_output_char(output, 'x');
			tw_output_hex_byte(output, byte);
		}
	}
}

TwBytes tw_output_character(TwOutput *output, TwBytes text)
{
	const TwCharacter character = tw_first_character(text);
	const TwBytes bytes = { text.data, character.length };
	if (tw_character_is_harmless(character, output->reader))
		tw_output_bytes(output, bytes);
	else
		tw_output_escaped(output, bytes);
	return tw_bytes_after(text, character.length);
}

static bool needs_backslash(uint8_t byte)
{
	return byte == '\\' || byte == '"' || byte == '\'' || byte == '?';
}

/* How many bytes at the start can stand between quotes as they are. */
static size_t plain_length(TwBytes text, TwAudience reader)
{
	const uint8_t highest = reader == TW_READER_PROGRAM ? 0xFF : '~';
	for (size_t i = 0; i < text.length; i++) {
		const uint8_t byte = (uint8_t)text.data[i];
		if (byte < ' ' || byte == 0x7F || byte > highest || needs_backslash(byte))
			return i;
	}
	return text.length;
}

void tw_output_quoted(TwOutput *output, TwBytes text)
{
	tw_output_char(output, '"');
	while (text.length > 0) {
		const size_t plain = plain_length(text, output->reader);
		tw_output_bytes(output, (TwBytes){ text.data, plain });
		if (plain == text.length)
			break;
		if (needs_backslash((uint8_t)text.data[plain]))
			tw_output_char(output, '\\');
		text = tw_output_character(output, tw_bytes_after(text, plain));
	}
	tw_output_char(output, '"');
}

void tw_output_bare(TwOutput *output, TwBytes text)
{
	while (text.length > 0) {
		const char byte = text.data[0];
		if (output->reader != TW_READER_PROGRAM || byte == '\0' || (byte >= '\n' && byte <= '\r')) {
			text = tw_output_character(output, text);
		} else {
			tw_output_char(output, byte);
			text = tw_bytes_after(text, 1);
		}
	}
}
