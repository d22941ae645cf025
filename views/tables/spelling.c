/* Spelling log levels and the keys of statistics. */
#include "views/tables/spelling.h"

#include <inttypes.h>

#include "base/text.h"
#include "base/value.h"

enum {
	LONGEST_VALUE = 400
};

char *spell_log_level(TwLogLevel level)
{
	static const char *const names[] = {
		"emergency",    "alert",      "critical",       "error",         "warning",
		"notice",       "info",       "debug:system",   "debug:program", "debug:process",
		"debug:module", "debug:unit", "debug:function", "debug:line",    "debug",
	};
	if (level >= 0 && level < (TwLogLevel)G_N_ELEMENTS(names))
		return g_strdup(names[level]);
	return level == TW_NO_LOG_LEVEL ? NULL : g_strdup_printf("%" PRId64, level);
}

static void append_integer(GString *text, const TwValue *value, const TwFieldType *type)
{
	if (type && (type->base == 16 || type->kind == TW_FIELD_BITS))
		g_string_append_printf(text, "0x%" PRIX64, value->unsigned_int);
	else if (value->kind == TW_VALUE_SIGNED)
		g_string_append_printf(text, "%" PRId64, value->signed_int);
	else
		g_string_append_printf(text, "%" PRIu64, value->unsigned_int);
	size_t count = 0;
	for (size_t i = 0; type && type->kind == TW_FIELD_INTEGER && i < type->label_count; i++) {
		const TwLabel *label = &type->labels[i];
		size_t range = 0;
		while (range < label->range_count && !tw_value_range_holds(label->ranges[range], value->unsigned_int))
			range++;
		if (range < label->range_count)
			g_string_append_printf(text, "%s%s", count++ ? ", " : " (", label->name);
	}
	g_string_append(text, count > 0 ? ")" : "");
}

char *spell_value(const TwValue *value, const TwFieldType *type)
{
	GString *text = g_string_new(NULL);
	char digits[G_ASCII_DTOSTR_BUF_SIZE];
	if (tw_value_is_integer(value))
		append_integer(text, value, type);
	else if (value->kind == TW_VALUE_BOOL)
		g_string_append(text, value->unsigned_int ? "true" : "false");
	else if (value->kind == TW_VALUE_FLOAT)
		g_string_append(text, g_ascii_formatd(digits, sizeof digits, "%.15g", value->real));
	else if (value->kind == TW_VALUE_WIDE)
		tw_wide_append(text, value->bytes, 10);
	else if (value->kind == TW_VALUE_STRING)
		tw_text_append_safe(text, value->bytes.data, MIN(value->bytes.length, LONGEST_VALUE));
	for (size_t i = 0; value->kind == TW_VALUE_BLOB && i < value->bytes.length && text->len < LONGEST_VALUE;
	     i++)
		g_string_append_printf(text, "%02x", (uint8_t)value->bytes.data[i]);
	if (text->len == 0)
		g_string_append(text, "\"\"");
	return g_string_free(text, FALSE);
}
