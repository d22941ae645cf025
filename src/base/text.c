/* Escaping, shell quoting and spelling suggestions. */
#include "base/text.h"

#include <string.h>

bool tw_character_acts_on_terminal(gunichar character)
{
	const bool is_c1 = character >= 0x80 && character <= 0x9f;
	const bool is_bidi_mark = character == 0x061c || character == 0x200e || character == 0x200f;
	const bool separates_or_overrides = character >= 0x2028 && character <= 0x202e;
	const bool isolates = character >= 0x2066 && character <= 0x2069;
	return is_c1 || is_bidi_mark || separates_or_overrides || isolates;
}

static void append_byte(GString *text, char byte)
{
	if (g_ascii_isprint(byte))
		g_string_append_c(text, byte);
	else if (byte == '\n')
		g_string_append(text, "\\n");
	else if (byte == '\t')
		g_string_append(text, "\\t");
	else if (byte == '\r')
		g_string_append(text, "\\r");
	else
		g_string_append_printf(text, "\\x%02x", (unsigned char)byte);
}

void tw_text_append_safe(GString *text, const char *data, size_t length)
{
	for (size_t at = 0; at < length;) {
		const bool is_ascii = (unsigned char)data[at] < 0x80;
		const gunichar character = is_ascii ? 0 : g_utf8_get_char_validated(data + at, (gssize)(length - at));
		if (is_ascii || !g_unichar_validate(character)) {
			append_byte(text, data[at++]);
			continue;
		}
		if (tw_character_acts_on_terminal(character))
			g_string_append_printf(text, "\\u%04x", character);
		else
			g_string_append_unichar(text, character);
		at += (size_t)g_unichar_to_utf8(character, NULL);
	}
}

char *tw_text_safe(const char *text)
{
	GString *safe = g_string_new(NULL);
	tw_text_append_safe(safe, text, strlen(text));
	return g_string_free(safe, FALSE);
}

bool tw_fail(GError **error, TwErrorCode code, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *message = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	g_autofree char *safe = tw_text_safe(message);
	g_set_error_literal(error, TW_ERROR, (int)code, safe);
	return false;
}

char *tw_shell_quote(const char *word)
{
	static const char plain[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_@%+=:,./-";
	/* zsh expands a leading equals sign. */
	if (word[0] != '\0' && word[0] != '=' && word[strspn(word, plain)] == '\0')
		return g_strdup(word);

	g_autofree char *safe = tw_text_safe(word);
	if (g_str_equal(safe, word))
		return g_shell_quote(word);

	GString *quoted = g_string_new("$'");
	for (const char *at = word; *at; at++) {
		if (*at == '\'' || *at == '\\')
			g_string_append_c(quoted, '\\');
		append_byte(quoted, *at);
	}
	g_string_append_c(quoted, '\'');
	return g_string_free(quoted, FALSE);
}

static bool same_letter(char a, char b)
{
	return g_ascii_tolower(a) == g_ascii_tolower(b);
}

/* The fewest insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`. */
static size_t edit_distance(const char *a, const char *b)
{
	const size_t width = strlen(b) + 1;
	g_autofree size_t *rows = g_new0(size_t, 3 * width);
	size_t *before = rows;
	size_t *above = rows + width;
	size_t *row = rows + 2 * width;
	for (size_t j = 0; j < width; j++)
		row[j] = j;
	for (size_t i = 1; a[i - 1] != '\0'; i++) {
		size_t *spare = before;
		before = above;
		above = row;
		row = spare;
		row[0] = i;
		for (size_t j = 1; j < width; j++) {
			const size_t replaced = above[j - 1] + !same_letter(a[i - 1], b[j - 1]);
			const size_t resized = MIN(above[j], row[j - 1]) + 1;
			row[j] = MIN(replaced, resized);
			if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
				row[j] = MIN(row[j], before[j - 2] + 1);
		}
	}
	return row[width - 1];
}

const char *tw_nearest_name(const char *wrong, const char *const *names)
{
	const size_t length = strlen(wrong);
	const size_t tolerance = (length + 1) / 3;
	const char *nearest = NULL;
	size_t least = SIZE_MAX;
	for (; *names; names++) {
		const size_t distance = edit_distance(wrong, *names);
		const bool abbreviates = length >= 3 && g_ascii_strncasecmp(wrong, *names, length) == 0;
		if (distance < least && (distance <= tolerance || abbreviates)) {
			nearest = *names;
			least = distance;
		}
	}
	return nearest;
}

bool tw_blame_usage(GError **error)
{
	if (error)
		(*error)->code = TW_ERROR_USAGE;
	return false;
}
