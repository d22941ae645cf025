#include "export/csv.h"

#include "export/escape.h"

static bool is_one_of(char byte, const char *set)
{
	return byte != '\0' && strchr(set, byte);
}

static bool looks_like_formula(TwBytes text)
{
	/* Spreadsheets may trim spaces first. */
	size_t first = 0;
	while (first < text.length && text.data[first] == ' ')
		first++;
	return first < text.length && is_one_of(text.data[first], "=+-@\t\r\n");
}

static bool needs_quotes(TwBytes text)
{
	/* Spreadsheets also split at semicolons and tabs. */
	for (size_t i = 0; i < text.length; i++)
		if (is_one_of(text.data[i], "\",;\t\r\n"))
			return true;
	return false;
}

void tw_csv_text(TwOutput *output, TwBytes text)
{
	const bool quoted = needs_quotes(text);
	if (quoted)
		tw_output_char(output, '"');
	if (looks_like_formula(text))
		tw_output_char(output, '\'');
	while (text.length > 0) {
		const TwCharacter character = tw_first_character(text);
		const TwBytes bytes = { text.data, character.length };
		if (character.code == '"')
			tw_output_string(output, "\"\"");
		else if (tw_character_is_harmless(character, output->reader) ||
		         (output->reader == TW_READER_PROGRAM && is_one_of(text.data[0], "\t\r\n")))
			tw_output_bytes(output, bytes);
		else
			tw_output_escaped(output, bytes);
		text = tw_bytes_after(text, character.length);
	}
	if (quoted)
		tw_output_char(output, '"');
}
