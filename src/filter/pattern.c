/* Escapes, wildcards, and GRegex made safe for bytes that are not UTF-8. */
#include "filter/pattern.h"

#include "base/text.h"

struct ExprRegex {
	GRegex *by_bytes;
	GRegex *by_characters; /* NULL if the pattern can only be about bytes. */
};

/* The `count` hexadecimal digits at `at`, or -1. The closing quote stops it. */
static int scan_hex(const char *at, size_t count)
{
	int number = 0;
	for (size_t i = 0; i < count; i++) {
		if (!g_ascii_isxdigit(at[i]))
			return -1;
		number = number * 16 + g_ascii_xdigit_value(at[i]);
	}
	return number;
}

/* `at` follows a backslash. Returns how many bytes it took; none if the backslash stands for itself. */
static size_t append_escape(GString *text, const char *at)
{
	static const char letters[] = "\\\"'*?ntrabefv";
	static const char meanings[] = "\\\"'*?\n\t\r\a\b\x1b\f\v";
	const char *letter = strchr(letters, *at);
	if (letter) {
		g_string_append_c(text, meanings[letter - letters]);
		return 1;
	}
	if (*at == 'x' && scan_hex(at + 1, 2) >= 0) {
		g_string_append_c(text, (char)scan_hex(at + 1, 2));
		return 3;
	}
	if (*at == 'u' && scan_hex(at + 1, 4) >= 0) {
		g_string_append_unichar(text, (gunichar)scan_hex(at + 1, 4));
		return 5;
	}
	g_string_append_c(text, '\\');
	return 0;
}

void expr_unquote(TwBytes quoted, GString *text, GArray *stars)
{
	for (size_t at = 1; at + 1 < quoted.length; at++) {
		if (quoted.data[at] == '*' && stars)
			g_array_append_val(stars, text->len);
		if (quoted.data[at] == '\\')
			at += append_escape(text, quoted.data + at + 1);
		else
			g_string_append_c(text, quoted.data[at]);
	}
}

void expr_quote(GString *quoted, TwBytes text, bool escapes_stars)
{
	g_autoptr(GString) escaped = g_string_new(NULL);
	for (size_t i = 0; i < text.length; i++) {
		if (text.data[i] == '"' || text.data[i] == '\\' || (text.data[i] == '*' && escapes_stars))
			g_string_append_c(escaped, '\\');
		g_string_append_c(escaped, text.data[i]);
	}
	g_string_append_c(quoted, '"');
	tw_text_append_safe(quoted, escaped->str, escaped->len);
	g_string_append_c(quoted, '"');
}

TwBytes expr_blob_text(TwBytes blob, GString *storage)
{
	static const char digits[] = "0123456789abcdef";
	g_string_set_size(storage, 2 * blob.length);
	for (size_t i = 0; i < blob.length; i++) {
		storage->str[2 * i] = digits[(uint8_t)blob.data[i] / 16];
		storage->str[2 * i + 1] = digits[(uint8_t)blob.data[i] % 16];
	}
	return tw_bytes_of_string(storage);
}

TwBytes expr_wildcard_piece(TwBytes pattern, const GArray *stars, size_t index)
{
	const size_t begin = index == 0 ? 0 : g_array_index(stars, size_t, index - 1) + 1;
	const size_t end = index == stars->len ? pattern.length : g_array_index(stars, size_t, index);
	return (TwBytes){ pattern.data + begin, end - begin };
}

static bool holds_at(TwBytes text, size_t offset, TwBytes piece)
{
	return piece.length == 0 || memcmp(text.data + offset, piece.data, piece.length) == 0;
}

bool expr_wildcard_matches(TwBytes pattern, const GArray *stars, TwBytes text)
{
	if (stars->len == 0)
		return text.length == pattern.length && holds_at(text, 0, pattern);
	const TwBytes first = expr_wildcard_piece(pattern, stars, 0);
	const TwBytes last = expr_wildcard_piece(pattern, stars, stars->len);
	if (text.length < pattern.length - stars->len || !holds_at(text, 0, first) ||
	    !holds_at(text, text.length - last.length, last))
		return false;
	size_t at = first.length;
	for (size_t i = 1; i < stars->len; i++) {
		const TwBytes piece = expr_wildcard_piece(pattern, stars, i);
		if (piece.length == 0)
			continue;
		const char *found = memmem(text.data + at, text.length - last.length - at, piece.data, piece.length);
		if (!found)
			return false;
		at = (size_t)(found - text.data) + piece.length;
	}
	return true;
}

ExprRegex *expr_regex_new(const char *pattern, bool ignores_case, GError **error)
{
	/* (*UTF) would have PCRE take any bytes for valid UTF-8, as GLib turns its check off. */
	if (g_str_has_prefix(pattern, "(*")) {
		tw_fail(error, TW_ERROR_USAGE, "a regular expression cannot begin with (*");
		return NULL;
	}
	const GRegexCompileFlags flags = ignores_case ? G_REGEX_CASELESS : G_REGEX_DEFAULT;
	g_autoptr(GError) cause = NULL;
	GRegex *by_bytes = g_regex_new(pattern, flags | G_REGEX_RAW, G_REGEX_MATCH_DEFAULT, &cause);
	if (!by_bytes) {
		/* GLib repeats the pattern before the cause. */
		const char *colon = g_strrstr(cause->message, ": ");
		tw_fail(error, TW_ERROR_USAGE, "bad regular expression: %s%s", colon ? colon + 2 : cause->message,
		        pattern[0] == '*' ? "; for wildcards use ==" : "");
		return NULL;
	}
	ExprRegex *regex = g_new0(ExprRegex, 1);
	regex->by_bytes = by_bytes;
	/* \C takes one byte, and could leave PCRE inside a character. */
	if (g_utf8_validate(pattern, -1, NULL) && !strstr(pattern, "\\C"))
		regex->by_characters = g_regex_new(pattern, flags, G_REGEX_MATCH_DEFAULT, NULL);
	return regex;
}

ExprRegex *expr_regex_from_quoted(TwBytes quoted, GError **error)
{
	g_autoptr(GString) pattern = g_string_new(NULL);
	for (size_t at = 1; at + 1 < quoted.length; at++) {
		at += quoted.data[at] == '\\' && strchr("\\\"'", quoted.data[at + 1]);
		g_string_append_c(pattern, quoted.data[at]);
	}
	return expr_regex_new(pattern->str, false, error);
}

void expr_regex_free(ExprRegex *regex)
{
	if (!regex)
		return;
	g_regex_unref(regex->by_bytes);
	if (regex->by_characters)
		g_regex_unref(regex->by_characters);
	g_free(regex);
}

bool expr_regex_matches(const ExprRegex *regex, TwBytes text)
{
	const char *data = text.length > 0 ? text.data : "";
	const bool is_characters = regex->by_characters && g_utf8_validate_len(data, text.length, NULL);
	return g_regex_match_full(is_characters ? regex->by_characters : regex->by_bytes, data,
	                          (gssize)text.length, 0, G_REGEX_MATCH_DEFAULT, NULL, NULL);
}
