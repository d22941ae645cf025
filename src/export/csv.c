#include "export/csv.h"

#include "export/escape.h"

static bool is_tab_or_line_break(char byte)
{
	return byte == '\t' || byte == '\r' || byte == '\n';
}

static bool looks_like_formula(TwBytes text)
{
	/* Spreadsheets may trim spaces first. */
	for (size_t i = 0; i < text.length; i++) {
		const char byte = text.data[i];
		if (byte != ' ')
			return byte == '=' || byte == '+' || byte == '-' || byte == '@' || is_tab_or_line_break(byte);
	}
	return false;
}

static bool needs_quotes(TwBytes text)
{
	/* Spreadsheets also split at semicolons and tabs. */
	for (size_t i = 0; i < text.length; i++) {
		const char byte = text.data[i];
		if (byte == '"' || byte == ',' || byte == ';' || is_tab_or_line_break(byte))
			return true;
	}
	return false;
}

/* Writes the printable ASCII at the start, with its quotes doubled, and returns the rest. */
static TwBytes write_printable(TwOutput *output, TwBytes text)
{
	static const uint8_t widths[256] = { [' ' ... '!'] = 1, ['"'] = 2, ['#' ... '~'] = 1 };
	char *next = tw_output_reserve(output, 2 * text.length);
	size_t count = 0;
	for (; count < text.length; count++) {
		const uint8_t width = widths[(uint8_t)text.data[count]];
		if (width == 0)
			break;
		/* With no branch: in JSON, quotes come too often and too unevenly to be foreseen. */
		next[0] = text.data[count];
		next[1] = '"';
		next += width;
	}
	output->next = next;
	return tw_bytes_after(text, count);
}

void tw_csv_text(TwOutput *output, TwBytes text)
{
	const bool quoted = needs_quotes(text);
	if (quoted)
		tw_output_char(output, '"');
	if (looks_like_formula(text))
		tw_output_char(output, '\'');
	while (text.length > 0) {
		text = write_printable(output, text);
		if (text.length == 0)
			break;
		if (output->audience == TW_AUDIENCE_PROGRAM && is_tab_or_line_break(text.data[0])) {
			tw_output_char(output, text.data[0]);
			text = tw_bytes_after(text, 1);
		} else {
			text = tw_output_character(output, text);
		}
	}
	if (quoted)
		tw_output_char(output, '"');
}
