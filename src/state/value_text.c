/* Reading and spelling values. */
#include "state/value_text.h"

#include <inttypes.h>
#include <math.h>

#include "base/text.h"
#include "base/value.h"

static const char *const kind_names[] = {
	[TW_VALUE_NONE] = "none",         [TW_VALUE_BOOL] = "bool",   [TW_VALUE_SIGNED] = "signed",
	[TW_VALUE_UNSIGNED] = "unsigned", [TW_VALUE_FLOAT] = "float", [TW_VALUE_STRING] = "string",
	[TW_VALUE_BLOB] = "blob",         [TW_VALUE_WIDE] = "wide",
};

const char *tw_value_kind_name(TwValueKind kind)
{
	return kind_names[kind];
}

bool tw_value_kind_parse(const char *name, TwValueKind *kind, GError **error)
{
	for (size_t i = 0; i < G_N_ELEMENTS(kind_names); i++) {
		if (g_str_equal(name, kind_names[i])) {
			*kind = (TwValueKind)i;
			return true;
		}
	}
	return tw_fail(error, TW_ERROR_USAGE,
	               "'%s' is not a type of value; use signed, unsigned, float, string, blob or bool", name);
}

static bool parse_unsigned(const char *text, uint64_t *number)
{
	const bool is_hex = g_ascii_strncasecmp(text, "0x", 2) == 0;
	guint64 parsed = 0;
	const bool is_number =
		g_ascii_string_to_unsigned(text + (is_hex ? 2 : 0), is_hex ? 16 : 10, 0, UINT64_MAX, &parsed, NULL);
	*number = parsed;
	return is_number;
}

static bool parse_signed(const char *text, int64_t *number)
{
	const bool is_negative = *text == '-';
	uint64_t size = 0;
	if (!parse_unsigned(text + (is_negative || *text == '+'), &size) ||
	    size > (uint64_t)INT64_MAX + is_negative)
		return false;
	*number = (int64_t)(is_negative ? 0 - size : size);
	return true;
}

static bool parse_real(const char *text, double *real)
{
	char *end = NULL;
	*real = g_ascii_strtod(text, &end);
	return end != text && !*end && !g_ascii_isspace(*text);
}

static bool parse_hex(const char *text, GString *bytes)
{
	for (; g_ascii_isxdigit(text[0]) && g_ascii_isxdigit(text[1]); text += 2)
		g_string_append_c(bytes, (char)(g_ascii_xdigit_value(text[0]) << 4 | g_ascii_xdigit_value(text[1])));
	return !*text;
}

static TwValueKind guess_kind(const char *text)
{
	TwValue value;
	if (parse_signed(text, &value.signed_int))
		return TW_VALUE_SIGNED;
	if (parse_unsigned(text, &value.unsigned_int))
		return TW_VALUE_UNSIGNED;
	/* An integer that is too long would lose digits as a float. */
	const bool is_real = strpbrk(text, ".eE") && !strpbrk(text, "xX") && parse_real(text, &value.real);
	return is_real && isfinite(value.real) ? TW_VALUE_FLOAT : TW_VALUE_STRING;
}

static bool parse(const char *text, GString *storage, TwValue *value)
{
	switch (value->kind) {
	case TW_VALUE_NONE:
		return !*text;
	case TW_VALUE_BOOL:
		value->unsigned_int = g_str_equal(text, "true");
		return value->unsigned_int || g_str_equal(text, "false");
	case TW_VALUE_SIGNED:
		return parse_signed(text, &value->signed_int);
	case TW_VALUE_UNSIGNED:
		return parse_unsigned(text, &value->unsigned_int);
	case TW_VALUE_FLOAT:
		return parse_real(text, &value->real);
	case TW_VALUE_STRING:
		g_string_append(storage, text);
		break;
	case TW_VALUE_BLOB:
	case TW_VALUE_WIDE:
		if (!parse_hex(text, storage) || (value->kind == TW_VALUE_WIDE && storage->len == 0))
			return false;
		break;
	}
	value->bytes = tw_bytes_of_string(storage);
	return true;
}

bool tw_value_parse(const char *text, TwValueKind kind, GString *storage, TwValue *value, GError **error)
{
	static const char *const expected[] = {
		[TW_VALUE_NONE] = "empty",
		[TW_VALUE_BOOL] = "true or false",
		[TW_VALUE_SIGNED] = "a signed integer of 64 bits",
		[TW_VALUE_UNSIGNED] = "an unsigned integer of 64 bits",
		[TW_VALUE_FLOAT] = "a number",
		[TW_VALUE_STRING] = "text",
		[TW_VALUE_BLOB] = "pairs of hex digits",
		[TW_VALUE_WIDE] = "pairs of hex digits",
	};
	*value = (TwValue){ .kind = kind };
	return parse(text, g_string_truncate(storage, 0), value) ||
	       tw_fail(error, TW_ERROR_USAGE, "the value '%s' is not %s", text, expected[kind]);
}

bool tw_value_parse_as(const char *text, const char *type, GString *storage, TwValue *value, GError **error)
{
	TwValueKind kind = guess_kind(text);
	return (!type || tw_value_kind_parse(type, &kind, error)) &&
	       tw_value_parse(text, kind, storage, value, error);
}

static char *spell_real(double real)
{
	char text[G_ASCII_DTOSTR_BUF_SIZE];
	g_ascii_formatd(text, sizeof text, "%.15g", real);
	return g_strdup(g_ascii_strtod(text, NULL) == real ? text : g_ascii_dtostr(text, sizeof text, real));
}

static char *spell_hex(TwBytes bytes)
{
	GString *text = g_string_new(NULL);
	for (size_t i = 0; i < bytes.length; i++)
		g_string_append_printf(text, "%02x", (uint8_t)bytes.data[i]);
	return g_string_free(text, false);
}

char *tw_value_spell(const TwValue *value)
{
	switch (value->kind) {
	case TW_VALUE_BOOL:
		return g_strdup(value->unsigned_int ? "true" : "false");
	case TW_VALUE_SIGNED:
		return g_strdup_printf("%" PRId64, value->signed_int);
	case TW_VALUE_UNSIGNED:
		return g_strdup_printf("%" PRIu64, value->unsigned_int);
	case TW_VALUE_FLOAT:
		return spell_real(value->real);
	case TW_VALUE_STRING:
		return g_strndup(value->bytes.length > 0 ? value->bytes.data : "", value->bytes.length);
	case TW_VALUE_BLOB:
	case TW_VALUE_WIDE:
		return spell_hex(value->bytes);
	case TW_VALUE_NONE:
		break;
	}
	return g_strdup("");
}

bool tw_value_matches(const TwValue *value, const TwValue *wanted)
{
	const TwValue *real = value->kind == TW_VALUE_FLOAT ? value : wanted;
	const TwValue *whole = value->kind == TW_VALUE_FLOAT ? wanted : value;
	if (real->kind != TW_VALUE_FLOAT || !tw_value_is_integer(whole))
		return tw_value_equal(value, wanted);
	return real->real == (whole->kind == TW_VALUE_SIGNED ? (long double)whole->signed_int
	                                                     : (long double)whole->unsigned_int);
}
