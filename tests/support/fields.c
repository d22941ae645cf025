/* Turns the short notation for fields into TSDL, and values into bytes. */
#include "tests/support/fields.h"

#include <stdbool.h>
#include <string.h>

typedef enum {
	UNSIGNED,
	SIGNED,
	HEXADECIMAL,
	TEXT,
	STRING,
	DOUBLE,
} Kind;

typedef struct {
	Kind kind;
	unsigned size; /* Bits of an integer, bytes of a text. */
	const char *name;
	bool is_sequence;
} Field;

static void parse_type(const char *type, Field *field)
{
	static const char *const names[] = {
		[UNSIGNED] = "u", [SIGNED] = "s",      [HEXADECIMAL] = "x",
		[TEXT] = "text",  [STRING] = "string", [DOUBLE] = "double",
	};
	g_autofree char *name = g_strndup(type, strcspn(type, "0123456789"));
	field->size = (unsigned)g_ascii_strtoull(type + strlen(name), NULL, 10);
	for (field->kind = UNSIGNED; field->kind <= DOUBLE; field->kind++)
		if (g_str_equal(name, names[field->kind]))
			return;
	g_error("no field type is called '%s'", type);
}

static GArray *parse_fields(const char *text)
{
	GArray *fields = g_array_new(FALSE, FALSE, sizeof(Field));
	g_auto(GStrv) declarations = g_strsplit(text, ",", -1);
	for (char **declaration = declarations; *declaration; declaration++) {
		g_auto(GStrv) words = g_strsplit_set(g_strstrip(*declaration), " [", -1);
		if (g_strv_length(words) < 2)
			g_error("'%s' is not a type and a name", *declaration);
		Field field = { .name = g_intern_string(words[1]), .is_sequence = words[2] != NULL };
		parse_type(words[0], &field);
		g_array_append_val(fields, field);
	}
	return fields;
}

static void declare_integer(unsigned size, Kind kind, GString *tsdl)
{
	g_string_append_printf(tsdl, "integer { size = %u; align = 8; signed = %d; encoding = %s; base = %d; }",
	                       size, kind == SIGNED || kind == TEXT, kind == TEXT ? "UTF8" : "none",
	                       kind == HEXADECIMAL ? 16 : 10);
}

static void declare_field(const Field *field, GString *tsdl)
{
	g_string_append(tsdl, "\t\t");
	if (field->is_sequence)
		g_string_append_printf(tsdl, "uint32_t __%s_length;\n\t\t", field->name);
	if (field->kind == STRING)
		g_string_append(tsdl, "string");
	else if (field->kind == DOUBLE)
		g_string_append(tsdl, "floating_point { exp_dig = 11; mant_dig = 53; align = 8; }");
	else
		declare_integer(field->kind == TEXT ? 8 : field->size, field->kind, tsdl);
	g_string_append_printf(tsdl, " _%s", field->name);
	if (field->is_sequence)
		g_string_append_printf(tsdl, "[ __%s_length ]", field->name);
	if (field->kind == TEXT)
		g_string_append_printf(tsdl, "[%u]", field->size);
	g_string_append(tsdl, ";\n");
}

void test_fields_declare(const char *fields, GString *tsdl)
{
	g_autoptr(GArray) parsed = parse_fields(fields);
	for (unsigned i = 0; i < parsed->len; i++)
		declare_field(&g_array_index(parsed, Field, i), tsdl);
}

GHashTable *test_fields_parse_values(const char *values)
{
	GHashTable *table = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	g_auto(GStrv) words = NULL;
	g_autoptr(GError) error = NULL;
	if (*values && !g_shell_parse_argv(values, NULL, &words, &error))
		g_error("%s", error->message);
	for (char **word = words; word && *word; word++) {
		const char *equals = strchr(*word, '=');
		if (!equals)
			g_error("'%s' is not name=value", *word);
		g_hash_table_insert(table, g_strndup(*word, equals - *word), g_strdup(equals + 1));
	}
	return table;
}

static void encode_value(const Field *field, const char *value, TestBits *bits)
{
	char *rest = NULL;
	if (field->kind == STRING)
		test_bits_put_string(bits, value);
	else if (field->kind == TEXT)
		test_bits_put_text(bits, value, field->size);
	else if (field->kind == DOUBLE)
		test_bits_put_double(bits, g_ascii_strtod(value, &rest));
	else
		test_bits_put(bits, g_ascii_strtoull(value, &rest, 0), field->size);
	if (rest && *rest)
		g_error("%s: '%s' is not a number", field->name, value);
}

static void encode_sequence(const Field *field, const char *value, TestBits *bits)
{
	g_auto(GStrv) items = g_strsplit(value, ",", -1);
	test_bits_put(bits, g_strv_length(items), 32);
	for (char **item = items; *item; item++)
		encode_value(field, *item, bits);
}

void test_fields_encode(const char *fields, const char *prefix, GHashTable *values, TestBits *bits)
{
	g_autoptr(GArray) parsed = parse_fields(fields);
	for (unsigned i = 0; i < parsed->len; i++) {
		const Field *field = &g_array_index(parsed, Field, i);
		g_autofree char *name = g_strconcat(prefix, field->name, NULL);
		const char *value = g_hash_table_lookup(values, name);
		(field->is_sequence ? encode_sequence : encode_value)(field, value ? value : "", bits);
		g_hash_table_remove(values, name);
	}
}
