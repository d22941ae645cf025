/*
 * json-c knows no lines, has no limit on memory, and silently clamps large integers, cuts keys at a NUL and
 * drops repeated ones. A pass over the text before it parses makes up for all that.
 */
#include "ctf/metadata/json/text.h"

#include <string.h>

/* A structure takes three levels, and attributes need a few. */
#define MAX_JSON_DEPTH (CTF_MAX_DEPTH * 3 + 32)

typedef struct {
	CtfLine line;
	int property_count;
} WrittenObject;

typedef struct {
	Ctf2Text *text;
	GString *copy;   /* For json-c. */
	GArray *objects; /* Of WrittenObject, in the order in which they open. */
	size_t values;
	size_t depth;
	guint innermost[MAX_JSON_DEPTH + 1]; /* At each depth, an index into `objects`. */
} Scan;

bool ctf2_text_skip_space(Ctf2Text *text)
{
	bool has_separator = false;
	for (; text->next < text->end; text->next++) {
		if (*text->next == CTF2_SEPARATOR)
			has_separator = true;
		else if (*text->next == '\n')
			text->line++;
		else if (!g_ascii_isspace(*text->next))
			break;
	}
	return has_separator;
}

static bool is_in_fragment(const Ctf2Text *text)
{
	return text->next < text->end && *text->next != CTF2_SEPARATOR;
}

static char copy_character(Scan *scan)
{
	const char character = *scan->text->next++;
	scan->text->line += character == '\n';
	g_string_append_c(scan->copy, character);
	return character;
}

static void copy_rest_of_string(Scan *scan)
{
	static const char nul[] = "u0000";
	Ctf2Text *text = scan->text;
	while (is_in_fragment(text)) {
		const char character = copy_character(scan);
		if (character == '"')
			return;
		if (character != '\\' || !is_in_fragment(text))
			continue;
		if ((size_t)(text->end - text->next) >= strlen(nul) && memcmp(text->next, nul, strlen(nul)) == 0) {
			g_string_append(scan->copy, "uFFFD");
			text->next += strlen(nul);
		} else {
			copy_character(scan);
		}
	}
}

static bool is_integer_beyond_64_bits(const char *number)
{
	const char *limit = number[0] == '-' ? "9223372036854775808" : "18446744073709551615";
	const char *digits = number + (number[0] == '-');
	digits += strspn(digits, "0");
	const size_t length = strspn(digits, "0123456789");
	return digits[length] == '\0' &&
	       (length > strlen(limit) || (length == strlen(limit) && strcmp(digits, limit) > 0));
}

static void copy_rest_of_number(Scan *scan)
{
	const size_t start = scan->copy->len - 1;
	const Ctf2Text *text = scan->text;
	while (is_in_fragment(text) && *text->next != '\0' && strchr("0123456789+-.eE", *text->next))
		copy_character(scan);
	if (is_integer_beyond_64_bits(scan->copy->str + start))
		g_string_append(scan->copy, ".0");
}

static void count_value(Scan *scan)
{
	if (++scan->values > CTF_MAX_FRAGMENT_VALUES)
		ctf_refuse(scan->text->builder, scan->text->line, "a fragment has more than %d JSON values",
		           CTF_MAX_FRAGMENT_VALUES);
}

static void open_container(Scan *scan, bool is_object)
{
	Ctf2Text *text = scan->text;
	count_value(scan);
	if (++text->containers > CTF_MAX_DECLARATIONS)
		ctf_refuse(text->builder, text->line, "the metadata has more than %d JSON objects and arrays",
		           CTF_MAX_DECLARATIONS);
	if (scan->depth == MAX_JSON_DEPTH) {
		ctf_refuse(text->builder, text->line, "the JSON is nested more than %d deep", MAX_JSON_DEPTH);
		return;
	}
	const WrittenObject object = { .line = text->line };
	scan->innermost[scan->depth + 1] = is_object ? scan->objects->len : scan->innermost[scan->depth];
	scan->depth++;
	if (is_object)
		g_array_append_val(scan->objects, object);
}

static void copy_token(Scan *scan)
{
	const char character = copy_character(scan);
	if (character == '"')
		copy_rest_of_string(scan);
	else if (character == '-' || g_ascii_isdigit(character))
		copy_rest_of_number(scan);
	else if (character == '{' || character == '[')
		open_container(scan, character == '{');
	else if (character == '}' || character == ']')
		scan->depth--;
	else if (character == ',')
		count_value(scan);
	else if (character == ':')
		g_array_index(scan->objects, WrittenObject, scan->innermost[scan->depth]).property_count++;
	else if (character == '\'') /* json-c would take it for the start of a key. */
		ctf_fail(scan->text->builder, scan->text->line, "invalid JSON: strings need double quotes");
}

static CtfLine line_at(const Scan *scan, size_t offset)
{
	CtfLine line = g_array_index(scan->objects, WrittenObject, 0).line;
	for (size_t i = 0; i < offset && i < scan->copy->len; i++)
		line += scan->copy->str[i] == '\n';
	return line;
}

static json_object *parse_copy(const Scan *scan)
{
	CtfBuilder *builder = scan->text->builder;
	json_tokener *tokener = json_tokener_new_ex(MAX_JSON_DEPTH + 1);
	json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
	json_object *json = json_tokener_parse_ex(tokener, scan->copy->str, (int)scan->copy->len);
	const enum json_tokener_error error = json_tokener_get_error(tokener);
	if (error == json_tokener_continue || error == json_tokener_error_parse_eof)
		ctf_fail(builder, line_at(scan, 0), "the fragment that starts here is cut short");
	else if (!json)
		ctf_fail(builder, line_at(scan, json_tokener_get_parse_end(tokener)), "invalid JSON: %s",
		         json_tokener_error_desc(error));
	json_tokener_free(tokener);
	return json;
}

/* Stops, and returns false, at an object with a repeated key: from there, tree and text no longer match. */
static bool mark_lines(const Scan *scan, json_object *json, guint *next)
{
	if (json_object_is_type(json, json_type_array)) {
		for (size_t i = 0; i < json_object_array_length(json); i++)
			if (!mark_lines(scan, json_object_array_get_idx(json, i), next))
				return false;
	} else if (json_object_is_type(json, json_type_object)) {
		const WrittenObject *written = &g_array_index(scan->objects, WrittenObject, (*next)++);
		json_object_set_userdata(json, GUINT_TO_POINTER(written->line), NULL);
		if (json_object_object_length(json) != written->property_count) {
			ctf_violation(scan->text->builder, written->line,
			              "the object that starts here has a property twice; the last is used");
			return false;
		}
		for (const struct lh_entry *property = ctf2_first_property(json); property; property = property->next)
			if (!mark_lines(scan, lh_entry_v(property), next))
				return false;
	}
	return true;
}

json_object *ctf2_text_take_object(Ctf2Text *text)
{
	if (*text->next != '{') {
		ctf_fail(text->builder, text->line, "expected a fragment, which is a JSON object");
		while (is_in_fragment(text))
			text->next++;
		return NULL;
	}
	g_autoptr(GString) copy = g_string_new(NULL);
	g_autoptr(GArray) objects = g_array_new(FALSE, FALSE, sizeof(WrittenObject));
	Scan scan = { .text = text, .copy = copy, .objects = objects };
	do
		copy_token(&scan);
	while (scan.depth > 0 && is_in_fragment(text) && !ctf_failed(text->builder));
	json_object *json = ctf_failed(text->builder) ? NULL : parse_copy(&scan);
	const char *invalid = NULL;
	if (json && !g_utf8_validate_len(copy->str, copy->len, &invalid))
		ctf_violation(text->builder, line_at(&scan, (size_t)(invalid - copy->str)),
		              "the text is not valid UTF-8");
	guint first = 0;
	mark_lines(&scan, json, &first);
	return json;
}

CtfLine ctf2_line_of(json_object *json)
{
	return json_object_is_type(json, json_type_object) ? GPOINTER_TO_UINT(json_object_get_userdata(json)) : 0;
}
