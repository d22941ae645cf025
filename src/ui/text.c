/* Widths come from the C library, because curses places characters by them. */
#include "ui/text.h"

#include <string.h>
#include <wchar.h>

#include "base/text.h"

static Glyph escape(const char *source, size_t length, gunichar character)
{
	Glyph glyph = { .length = length };
	if (length > 1) {
		g_snprintf(glyph.shown, sizeof glyph.shown, character > 0xffff ? "\\U%08x" : "\\u%04x", character);
	} else {
		g_autoptr(GString) safe = g_string_new(NULL);
		tw_text_append_safe(safe, source, 1);
		g_strlcpy(glyph.shown, safe->str, sizeof glyph.shown);
	}
	glyph.width = (int)strlen(glyph.shown);
	return glyph;
}

Glyph text_glyph(TwBytes text, size_t offset, TwCharset charset)
{
	const char *source = text.data + offset;
	if (g_ascii_isprint(*source))
		return (Glyph){ .length = 1, .shown = { *source }, .width = 1 };
	const gunichar character = g_utf8_get_char_validated(source, (gssize)MIN(text.length - offset, 4));
	if (character < 0x80 || !g_unichar_validate(character))
		return escape(source, 1, character);

	Glyph glyph = { .length = (size_t)g_unichar_to_utf8(character, NULL),
		            .width = wcwidth((wchar_t)character) };
	const bool is_visible =
		g_unichar_isgraph(character) || g_unichar_type(character) == G_UNICODE_SPACE_SEPARATOR;
	const bool breaks_line = character == 0x2028 || character == 0x2029;
	if (charset != TW_CHARSET_UTF8 || !is_visible || breaks_line || glyph.width < (offset == 0 ? 1 : 0))
		return escape(source, glyph.length, character);
	/* Terminals disagree on how wide a variation selector makes its character, so it is left out. */
	if (character < 0xfe00 || character > 0xfe0f)
		memcpy(glyph.shown, source, glyph.length);
	return glyph;
}

int text_width(TwBytes text, TwCharset charset)
{
	int width = 0;
	for (size_t offset = 0; offset < text.length && width < INT_MAX / 2;) {
		const Glyph glyph = text_glyph(text, offset, charset);
		width += glyph.width;
		offset += glyph.length;
	}
	return width;
}

size_t text_fit(TwBytes text, int width, TwCharset charset)
{
	size_t offset = 0;
	while (offset < text.length) {
		const Glyph glyph = text_glyph(text, offset, charset);
		width -= glyph.width;
		if (width < 0)
			break;
		offset += glyph.length;
	}
	return offset;
}

size_t text_wrap_line(TwBytes text, int width, TwCharset charset)
{
	const size_t fits = text_fit(text, width, charset);
	if (fits == text.length)
		return fits;
	if (fits == 0)
		return text_glyph(text, 0, charset).length;
	for (size_t end = fits; end > fits / 4; end--) {
		if (text.data[end] == ' ')
			return end + 1;
	}
	return fits;
}

GStrv text_wrap(const char *text, int width, TwCharset charset)
{
	GPtrArray *lines = g_ptr_array_new();
	for (TwBytes rest = tw_bytes_of(text); rest.length > 0;) {
		const size_t length = text_wrap_line(rest, width, charset);
		g_ptr_array_add(lines, g_strchomp(g_strndup(rest.data, length)));
		rest = tw_bytes_after(rest, length);
	}
	g_ptr_array_add(lines, NULL);
	return (GStrv)g_ptr_array_free(lines, FALSE);
}
