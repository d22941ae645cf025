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

bool tw_character_is_harmless(TwCharacter character, TwAudience audience)
{
	const gunichar code = character.code;
	if (code < 0xA0)
		return code >= ' ' && code <= '~';
	return character.is_valid && !tw_character_acts_on_terminal(code) &&
	       audience != TW_AUDIENCE_ASCII_TERMINAL;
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
	if (tw_character_is_harmless(character, output->audience))
		tw_output_bytes(output, bytes);
	else
		tw_output_escaped(output, bytes);
	return tw_bytes_after(text, character.length);
}

static bool needs_backslash(uint8_t byte)
{
	return byte == '\\' || byte == '"' || byte == '\'' || byte == '?';
}

/* Printable ASCII that needs no backslash. */
static const TwPlainBytes plain_in_quotes = {
	[' ' ... '!'] = true, ['#' ... '&'] = true, ['(' ... '>'] = true,
	['@' ... '['] = true, [']' ... '~'] = true,
};

/* `text` starts with a byte that is not plain. */
G_NO_INLINE static void write_rest_in_quotes(TwOutput *output, TwBytes text)
{
	while (text.length > 0) {
		const uint8_t byte = (uint8_t)text.data[0];
		if (needs_backslash(byte))
			tw_output_char(output, '\\');
		if (byte >= 0x80 && output->audience == TW_AUDIENCE_PROGRAM) {
			tw_output_char(output, (char)byte);
			text = tw_bytes_after(text, 1);
		} else {
			text = tw_output_character(output, text);
		}
		text = tw_output_plain(output, text, plain_in_quotes);
	}
}

void tw_output_quoted(TwOutput *output, TwBytes text)
{
	tw_output_char(output, '"');
	text = tw_output_plain(output, text, plain_in_quotes);
	if (text.length > 0)
		write_rest_in_quotes(output, text);
	tw_output_char(output, '"');
}

void tw_output_bare(TwOutput *output, TwBytes text)
{
	while (text.length > 0) {
		const char byte = text.data[0];
		if (output->audience != TW_AUDIENCE_PROGRAM || byte == '\0' || (byte >= '\n' && byte <= '\r')) {
			text = tw_output_character(output, text);
		} else {
			tw_output_char(output, byte);
			text = tw_bytes_after(text, 1);
		}
	}
}
