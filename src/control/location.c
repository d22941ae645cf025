#include "control/location.h"

#include "base/text.h"

static bool parse_number(const char *text, uint64_t *number)
{
	const bool is_hex = g_str_has_prefix(text, "0x");
	return g_ascii_string_to_unsigned(is_hex ? text + 2 : text, is_hex ? 16 : 10, 0, UINT64_MAX, number,
	                                  NULL);
}

static bool parse_in_kernel(TwLocation *location, const char *text)
{
	if (g_ascii_isdigit(*text))
		return g_str_has_prefix(text, "0x") && parse_number(text, &location->offset) && location->offset != 0;
	const size_t length = strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_.$");
	location->symbol = g_strndup(text, length);
	return length > 0 &&
	       (!text[length] || (text[length] == '+' && parse_number(text + length + 1, &location->offset)));
}

/* Takes what follows the last colon, since a path may have colons of its own. */
static bool cut_last(char *text, char **part)
{
	char *colon = strrchr(text, ':');
	if (!colon || colon == text || !colon[1])
		return false;
	*part = g_strdup(colon + 1);
	*colon = '\0';
	return true;
}

static bool parse_in_program(TwLocation *location, bool has_provider, const char *text)
{
	g_autofree char *path = g_strdup(text);
	if (!cut_last(path, &location->symbol) || (has_provider && !cut_last(path, &location->provider)))
		return false;
	g_autofree char *program =
		strchr(path, '/') || g_file_test(path, G_FILE_TEST_EXISTS) ? NULL : g_find_program_in_path(path);
	location->path = g_canonicalize_filename(program ? program : path, NULL);
	return true;
}

bool tw_location_parse(TwLocation *location, TwTracepointKind kind, const char *text, GError **error)
{
	*location = (TwLocation){ 0 };
	const char *form = "SYMBOL, SYMBOL+OFFSET or 0xADDRESS";
	if (kind == TW_TRACEPOINT_UPROBE || kind == TW_TRACEPOINT_SDT) {
		form = kind == TW_TRACEPOINT_SDT ? "PATH:PROVIDER:NAME" : "PATH:FUNCTION";
		if (parse_in_program(location, kind == TW_TRACEPOINT_SDT, text))
			return true;
	} else if (parse_in_kernel(location, text)) {
		return true;
	}
	tw_location_clear(location);
	return tw_fail(error, TW_ERROR_USAGE, "cannot place a tracepoint of kind %s at '%s'; write %s",
	               tw_tracepoint_kind_name(kind), text, form);
}

char *tw_location_text(const TwLocation *location)
{
	if (location->provider)
		return g_strjoin(":", location->path, location->provider, location->symbol, NULL);
	if (location->path)
		return g_strjoin(":", location->path, location->symbol, NULL);
	if (!location->symbol)
		return g_strdup_printf("0x%" G_GINT64_MODIFIER "x", location->offset);
	return location->offset
	           ? g_strdup_printf("%s+0x%" G_GINT64_MODIFIER "x", location->symbol, location->offset)
	           : g_strdup(location->symbol);
}

void tw_location_clear(TwLocation *location)
{
	g_free(location->path);
	g_free(location->provider);
	g_free(location->symbol);
	*location = (TwLocation){ 0 };
}
