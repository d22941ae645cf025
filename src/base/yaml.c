/* Taking typed values out of a YAML tree, with errors that say where and what would be right. */
#include "base/yaml_node.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "tracewalk/error.h"

enum {
	MOST_NAMES_LISTED = 12
};

TwYamlKind tw_yaml_kind(const TwYaml *node)
{
	return node->kind;
}

bool tw_yaml_is_null(const TwYaml *node)
{
	static const char *const spellings[] = { "", "~", "null", "Null", "NULL", NULL };
	return node->is_plain && g_strv_contains(spellings, node->text);
}

const char *tw_yaml_text(const TwYaml *node)
{
	return node->text;
}

const char *tw_yaml_key(const TwYaml *node)
{
	return node->key;
}

size_t tw_yaml_count(const TwYaml *node)
{
	return node->children ? node->children->len : 0;
}

const TwYaml *tw_yaml_child(const TwYaml *node, size_t index)
{
	return g_ptr_array_index(node->children, index);
}

const TwYaml *tw_yaml_find(const TwYaml *map, const char *key)
{
	for (size_t i = 0; i < tw_yaml_count(map); i++) {
		if (g_strcmp0(tw_yaml_child(map, i)->key, key) == 0)
			return tw_yaml_child(map, i);
	}
	return NULL;
}

bool tw_yaml_fail(const TwYaml *node, GError **error, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *message = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	return tw_fail(error, TW_ERROR_INVALID, "%s:%zu: %s", node->path, node->line, message);
}

bool tw_yaml_fail_unknown(const TwYaml *node, const char *what, const char *name, const char *const *names,
                          GError **error)
{
	if (strstr(name, "\u00a0"))
		return tw_yaml_fail(node, error, "%s '%s' has a no-break space; YAML needs plain spaces", what, name);
	const char *nearest = tw_nearest_name(name, names);
	if (nearest)
		return tw_yaml_fail(node, error, "unknown %s '%s'; did you mean '%s'?", what, name, nearest);
	g_autoptr(GString) choices = g_string_new(NULL);
	for (size_t i = 0; i <= MOST_NAMES_LISTED && names[i]; i++)
		g_string_append_printf(choices, "%s%s", i == 0 ? "; use one of " : ", ",
		                       i < MOST_NAMES_LISTED ? names[i] : "...");
	return tw_yaml_fail(node, error, "unknown %s '%s'%s", what, name, choices->str);
}

static bool fail_on_type(const TwYaml *node, const char *wanted, GError **error)
{
	g_autofree char *subject = node->key ? g_strdup_printf("'%s' must be", node->key) : g_strdup("expected");
	if (!node->text)
		return tw_yaml_fail(node, error, "%s %s, not a %s", subject, wanted,
		                    node->kind == TW_YAML_LIST ? "list" : "map");
	if (node->text[0] == '\0')
		return tw_yaml_fail(node, error, "%s %s, but it is empty", subject, wanted);
	return tw_yaml_fail(node, error, "%s %s, not '%.60s'", subject, wanted, node->text);
}

bool tw_yaml_expect(const TwYaml *node, TwYamlKind kind, GError **error)
{
	static const char *const descriptions[] = {
		[TW_YAML_SCALAR] = "a single value",
		[TW_YAML_LIST] = "a list of '- item' lines",
		[TW_YAML_MAP] = "a map of 'key: value' lines",
	};
	return node->kind == kind || tw_yaml_is_null(node) || fail_on_type(node, descriptions[kind], error);
}

bool tw_yaml_expect_keys(const TwYaml *node, const char *const *keys, GError **error)
{
	if (!tw_yaml_expect(node, TW_YAML_MAP, error))
		return false;
	for (size_t i = 0; i < tw_yaml_count(node); i++) {
		const TwYaml *value = tw_yaml_child(node, i);
		if (!g_strv_contains(keys, value->key))
			return tw_yaml_fail_unknown(value, "key", value->key, keys, error);
	}
	return true;
}

const TwYaml *tw_yaml_require(const TwYaml *map, const char *key, GError **error)
{
	const TwYaml *value = tw_yaml_find(map, key);
	if (!value && tw_yaml_expect(map, TW_YAML_MAP, error))
		tw_yaml_fail(map, error, "'%s' is missing", key);
	return value;
}

bool tw_yaml_expect_version(const TwYaml *root, int64_t newest, GError **error)
{
	if (tw_yaml_is_null(root))
		return tw_yaml_fail(root, error, "the file is empty; it must begin with 'version: %" PRId64 "'",
		                    newest);
	if (!tw_yaml_expect(root, TW_YAML_MAP, error))
		return false;
	const TwYaml *node = tw_yaml_find(root, "version");
	if (!node)
		return tw_yaml_fail(root, error, "'version' is missing; add the line 'version: %" PRId64 "'", newest);
	int64_t version = 0;
	if (!tw_yaml_read_integer(node, &version, error))
		return false;
	if (version < 1)
		return fail_on_type(node, "1 or more", error);
	if (version <= newest)
		return true;
	tw_yaml_fail(node, error,
	             "this is version %" PRId64 ", and this tracewalk reads up to %" PRId64 "; use a newer one",
	             version, newest);
	if (error)
		(*error)->code = TW_ERROR_UNSUPPORTED;
	return false;
}

bool tw_yaml_check_replaceable(const char *path, int64_t newest, GError **error)
{
	g_autoptr(TwYaml) root = tw_yaml_load(path, NULL);
	int64_t version = 0;
	return !root || !tw_yaml_read_integer(tw_yaml_find(root, "version"), &version, NULL) ||
	       version <= newest || tw_yaml_expect_version(root, newest, error);
}

bool tw_yaml_read_string(const TwYaml *node, const char **value, GError **error)
{
	if (node && !tw_yaml_expect(node, TW_YAML_SCALAR, error))
		return false;
	if (node)
		*value = node->text;
	return true;
}

bool tw_yaml_read_integer(const TwYaml *node, int64_t *value, GError **error)
{
	if (!node || (node->text && g_ascii_string_to_signed(node->text, 10, INT64_MIN, INT64_MAX, value, NULL)))
		return true;
	return fail_on_type(node, "a whole number that fits 64 bits", error);
}

bool tw_yaml_read_bool(const TwYaml *node, bool *value, GError **error)
{
	static const char *const spellings[] = { "false", "true", "no", "yes", "off", "on" };
	if (!node)
		return true;
	for (size_t i = 0; node->text && i < G_N_ELEMENTS(spellings); i++) {
		if (g_ascii_strcasecmp(node->text, spellings[i]) == 0) {
			*value = i % 2 == 1;
			return true;
		}
	}
	return fail_on_type(node, "true or false", error);
}
