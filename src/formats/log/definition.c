#include "formats/log/definition.h"

#include "formats/log/bytes.h"
#include "formats/log/stamp.h"

enum {
	VERSION = 1,
	/* Above that of every shipped format. */
	USUAL_PRIORITY = 100,
	MOST_GROUPS = 200,
};

static const char *const role_names[] = { "time", "level", "message", "host", "comm", "pid", "tid", NULL };
static const char *const kind_names[] = { "integer", "float", "string", NULL };
static const TwFieldKind kinds[] = { TW_FIELD_INTEGER, TW_FIELD_FLOAT, TW_FIELD_STRING };

/* That of the final NULL if it is not there. */
static size_t index_of(const char *const *names, const char *name)
{
	size_t index = 0;
	while (names[index] && !g_str_equal(names[index], name))
		index++;
	return index;
}

/* One item may stand for a list of one. */
static size_t item_count(const TwYaml *node)
{
	return tw_yaml_kind(node) == TW_YAML_LIST ? tw_yaml_count(node) : 1;
}

static const TwYaml *item_at(const TwYaml *node, size_t index)
{
	return tw_yaml_kind(node) == TW_YAML_LIST ? tw_yaml_child(node, index) : node;
}

static bool read_layouts(LogDefinition *definition, const TwYaml *node, GError **error)
{
	for (size_t i = 0; node && i < item_count(node); i++) {
		const char *layout = "";
		if (!tw_yaml_read_string(item_at(node, i), &layout, error))
			return false;
		g_autofree char *fault = log_layout_fault(layout);
		if (fault)
			return tw_yaml_fail(item_at(node, i), error, "bad time '%s': %s", layout, fault);
		g_ptr_array_add(definition->layouts, (gpointer)layout);
	}
	return true;
}

static bool read_times(LogDefinition *definition, const TwYaml *yaml, GError **error)
{
	const TwYaml *node = tw_yaml_find(yaml, "time");
	if (!node) {
		g_ptr_array_add(definition->layouts, (gpointer) "%i");
		g_ptr_array_add(definition->layouts, (gpointer) "%s");
	}
	if (!read_layouts(definition, node, error))
		return false;
	definition->telling_layouts = definition->layouts->len;
	if (definition->telling_layouts == 0)
		return tw_yaml_fail(node, error, "'time' lists no layout");
	return read_layouts(definition, tw_yaml_find(yaml, "also_time"), error);
}

static const LogGroup *find_group(const LogDefinition *definition, const char *name)
{
	for (guint i = 0; i < definition->groups->len; i++)
		if (g_str_equal(g_array_index(definition->groups, LogGroup, i).name, name))
			return &g_array_index(definition->groups, LogGroup, i);
	return NULL;
}

/* GRegex cannot list its names, but it can confirm each that the text seems to have. */
static void list_groups(LogDefinition *definition, const char *pattern)
{
	for (const char *at = strstr(pattern, "(?"); at; at = strstr(at, "(?")) {
		at += 2 + (at[2] == 'P');
		if (*at != '<' && *at != '\'')
			continue;
		g_autofree char *name = g_strndup(at + 1, strcspn(at + 1, ">'"));
		const int number = g_regex_get_string_number(definition->pattern, name);
		if (number <= 0 || find_group(definition, name))
			continue;
		const LogGroup group = { g_strdup(name), number, (LogRole)index_of(role_names, name) };
		g_array_append_val(definition->groups, group);
		if (group.role == LOG_ROLE_TIME)
			definition->time_group = number;
		else if (group.role == LOG_ROLE_LEVEL)
			definition->level_group = number;
	}
}

static bool read_pattern(LogDefinition *definition, const TwYaml *node, GError **error)
{
	const char *pattern = NULL;
	if (!tw_yaml_read_string(node, &pattern, error))
		return false;
	if (!pattern)
		return true;
	/* A block scalar ends in a newline, which no line has. */
	g_autofree char *text = g_strndup(pattern, strlen(pattern) - (g_str_has_suffix(pattern, "\n") ? 1 : 0));
	g_autoptr(GError) cause = NULL;
	definition->pattern =
		g_regex_new(text, G_REGEX_RAW | G_REGEX_ANCHORED | G_REGEX_DOTALL | G_REGEX_OPTIMIZE, 0, &cause);
	if (!definition->pattern)
		return tw_yaml_fail(node, error, "%s", cause->message);
	list_groups(definition, text);
	return definition->groups->len <= MOST_GROUPS ||
	       tw_yaml_fail(node, error, "a pattern can have %d named groups at most", MOST_GROUPS);
}

static bool read_keys(LogDefinition *definition, const TwYaml *node, GError **error)
{
	if (!node)
		return true;
	if (definition->pattern)
		return tw_yaml_fail(node, error, "a format has either 'pattern' or 'json', not both");
	if (!tw_yaml_expect_keys(node, role_names, error) || !tw_yaml_require(node, "time", error))
		return false;
	definition->keys = g_array_new(FALSE, FALSE, sizeof(LogKey));
	for (size_t r = 0; r < tw_yaml_count(node); r++) {
		const TwYaml *names = tw_yaml_child(node, r);
		for (size_t i = 0; i < item_count(names); i++) {
			const char *name = "";
			if (!tw_yaml_read_string(item_at(names, i), &name, error))
				return false;
			const LogKey key = { { name, strlen(name) }, (LogRole)index_of(role_names, tw_yaml_key(names)) };
			g_array_append_val(definition->keys, key);
		}
	}
	return true;
}

static bool check_types(const LogDefinition *definition, const TwYaml *node, GError **error)
{
	if (node && !tw_yaml_expect(node, TW_YAML_MAP, error))
		return false;
	g_autoptr(GPtrArray) groups = g_ptr_array_new();
	for (guint i = 0; i < definition->groups->len; i++)
		g_ptr_array_add(groups, g_array_index(definition->groups, LogGroup, i).name);
	g_ptr_array_add(groups, NULL);
	for (size_t i = 0; node && i < tw_yaml_count(node); i++) {
		const TwYaml *entry = tw_yaml_child(node, i);
		const char *kind = "";
		if (!tw_yaml_read_string(entry, &kind, error))
			return false;
		if (!g_strv_contains(kind_names, kind))
			return tw_yaml_fail_unknown(entry, "type", kind, kind_names, error);
		if (!definition->keys && !find_group(definition, tw_yaml_key(entry)))
			return tw_yaml_fail_unknown(entry, "group", tw_yaml_key(entry),
			                            (const char *const *)groups->pdata, error);
	}
	return true;
}

static void clear_group(LogGroup *group)
{
	g_free(group->name);
}

LogDefinition *log_definition_new(const char *path, TwYaml *yaml, GError **error)
{
	static const char *const keys[] = { "version", "summary", "priority", "time", "also_time",
		                                "pattern", "json",    "types",    NULL };
	g_autoptr(LogDefinition) definition = g_new(LogDefinition, 1);
	*definition = (LogDefinition){
		.name = g_path_get_basename(path),
		.path = g_strdup(path),
		.yaml = yaml,
		.summary = "",
		.priority = USUAL_PRIORITY,
		.layouts = g_ptr_array_new(),
		.groups = g_array_new(FALSE, FALSE, sizeof(LogGroup)),
	};
	g_array_set_clear_func(definition->groups, (GDestroyNotify)clear_group);
	char *extension = strrchr(definition->name, '.');
	if (extension)
		*extension = '\0';
	if (!yaml || !tw_yaml_expect_version(yaml, VERSION, error) || !tw_yaml_expect_keys(yaml, keys, error) ||
	    !tw_yaml_read_string(tw_yaml_find(yaml, "summary"), &definition->summary, error) ||
	    !tw_yaml_read_integer(tw_yaml_find(yaml, "priority"), &definition->priority, error) ||
	    !read_times(definition, yaml, error) ||
	    !read_pattern(definition, tw_yaml_find(yaml, "pattern"), error) ||
	    !read_keys(definition, tw_yaml_find(yaml, "json"), error) ||
	    !check_types(definition, tw_yaml_find(yaml, "types"), error))
		return NULL;
	if (!definition->keys && !definition->time_group && !tw_yaml_find(yaml, "time")) {
		tw_yaml_fail(
			yaml, error,
			"nothing says where the time is: give 'time', 'json', or a 'pattern' with a group (?<time>...)");
		return NULL;
	}
	return g_steal_pointer(&definition);
}

void log_definition_free(LogDefinition *definition)
{
	if (!definition)
		return;
	g_free(definition->name);
	g_free(definition->path);
	g_clear_pointer(&definition->yaml, tw_yaml_free);
	g_ptr_array_unref(definition->layouts);
	g_clear_pointer(&definition->pattern, g_regex_unref);
	g_array_unref(definition->groups);
	g_clear_pointer(&definition->keys, g_array_unref);
	g_free(definition);
}

bool log_definition_kind(const LogDefinition *definition, const char *field, TwFieldKind *kind)
{
	const TwYaml *types = tw_yaml_find(definition->yaml, "types");
	const TwYaml *entry = types ? tw_yaml_find(types, field) : NULL;
	const size_t index = entry ? index_of(kind_names, tw_yaml_text(entry)) : G_N_ELEMENTS(kinds);
	if (index < G_N_ELEMENTS(kinds))
		*kind = kinds[index];
	return index < G_N_ELEMENTS(kinds);
}

LogRole log_definition_role(const LogDefinition *definition, TwBytes key, guint *rank)
{
	for (guint i = 0; key.length > 0 && i < definition->keys->len; i++) {
		const LogKey *known = &g_array_index(definition->keys, LogKey, i);
		if (known->key.data[0] == key.data[0] && tw_bytes_equal(known->key, key)) {
			*rank = i;
			return known->role;
		}
	}
	return LOG_ROLE_NONE;
}
