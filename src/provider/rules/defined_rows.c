/* From an entry of a provider's `rows` to a row group. */
#include <string.h>

#include "base/value.h"
#include "provider/rules/definition.h"
#include "state/query.h"
#include "state/value_text.h"

/* The roles of a theme that are meant for states, and what stands for each where there is no colour. */
static const TwValueStyle roles[] = {
	{ NULL, NULL, "user", TW_TEXTURE_SOLID, true },
	{ NULL, NULL, "syscall", TW_TEXTURE_DENSE, true },
	{ NULL, NULL, "interrupted", TW_TEXTURE_FALLING, true },
	{ NULL, NULL, "softirq", TW_TEXTURE_RISING, true },
	{ NULL, NULL, "runnable", TW_TEXTURE_LIGHT, true },
	{ NULL, NULL, "blocked", TW_TEXTURE_DOTTED, false },
	{ NULL, NULL, "idle", TW_TEXTURE_DOTTED, false },
	{ NULL, NULL, "unknown", TW_TEXTURE_DOUBTFUL, false },
	{ NULL, NULL, "warning", TW_TEXTURE_RISING, true },
	{ NULL, NULL, "error", TW_TEXTURE_FALLING, true },
	{ NULL, NULL, "series-1", TW_TEXTURE_SOLID, true },
	{ NULL, NULL, "series-2", TW_TEXTURE_DENSE, true },
	{ NULL, NULL, "series-3", TW_TEXTURE_LIGHT, true },
	{ NULL, NULL, "series-4", TW_TEXTURE_FALLING, true },
	{ NULL, NULL, "series-5", TW_TEXTURE_RISING, true },
	{ NULL, NULL, "series-6", TW_TEXTURE_SOLID, true },
	{ NULL, NULL, "series-7", TW_TEXTURE_DENSE, true },
	{ NULL, NULL, "series-8", TW_TEXTURE_LIGHT, true },
};

static const char *const kind_names[] = {
	[TW_ROWS_STATES] = "states",
	[TW_ROWS_STACKS] = "stacks",
	[TW_ROWS_GRAPHS] = "graphs",
};

/* Ways of resting are all grey, so each has a pattern of its own while those last. */
static TwTexture next_resting_texture(const DefinedRows *rows)
{
	TwTexture texture = TW_TEXTURE_DOTTED;
	for (guint i = 0; i < rows->styles->len && texture + 1 < TW_TEXTURE_COUNT; i++)
		texture += g_array_index(rows->styles, TwValueStyle, i).texture >= TW_TEXTURE_DOTTED;
	return texture;
}

/* The value's style, which is added with the given role if it has none. NULL if there is no such role. */
static TwValueStyle *style_of(DefinedRows *rows, const char *value, const char *role)
{
	for (guint i = 0; i < rows->styles->len; i++) {
		TwValueStyle *style = &g_array_index(rows->styles, TwValueStyle, i);
		if (g_str_equal(style->value, value))
			return style;
	}
	for (size_t i = 0; i < G_N_ELEMENTS(roles); i++) {
		if (!g_str_equal(roles[i].role, role))
			continue;
		TwValueStyle style = roles[i];
		style.value = style.word = value;
		if (style.texture == TW_TEXTURE_DOTTED)
			style.texture = next_resting_texture(rows);
		g_array_append_val(rows->styles, style);
		return &g_array_index(rows->styles, TwValueStyle, rows->styles->len - 1);
	}
	return NULL;
}

static bool fail_on_role(const TwYaml *line, GError **error)
{
	const char *names[G_N_ELEMENTS(roles) + 1] = { NULL };
	for (size_t i = 0; i < G_N_ELEMENTS(roles); i++)
		names[i] = roles[i].role;
	return tw_yaml_fail_unknown(line, "role", tw_yaml_text(line), names, error);
}

static bool read_styles(DefinedRows *rows, const TwYaml *entry, GError **error)
{
	const TwYaml *colours = tw_yaml_find(entry, "colours");
	const TwYaml *idle = tw_yaml_find(entry, "idle");
	if ((colours && !tw_yaml_expect(colours, TW_YAML_MAP, error)) || !definition_expect_texts(idle, error))
		return false;
	for (size_t i = 0; colours && i < tw_yaml_count(colours); i++) {
		const TwYaml *line = tw_yaml_child(colours, i);
		if (!tw_yaml_expect(line, TW_YAML_SCALAR, error))
			return false;
		if (!style_of(rows, tw_yaml_key(line), tw_yaml_text(line)))
			return fail_on_role(line, error);
	}
	for (size_t i = 0; i < definition_item_count(idle); i++)
		style_of(rows, tw_yaml_text(definition_item(idle, i)), "idle")->is_activity = false;
	style_of(rows, "unknown", "unknown");
	rows->group.styles = (const TwValueStyle *)(gpointer)rows->styles->data;
	return true;
}

static bool is_plain_part(const char *part)
{
	return *part && *part != '_' && !strpbrk(part, "*{}$/");
}

static bool read_path(DefinedRows *rows, const TwYaml *entry, GError **error)
{
	for (TwRowKind kind = 0; kind < G_N_ELEMENTS(kind_names); kind++) {
		const TwYaml *line = tw_yaml_find(entry, kind_names[kind]);
		const char *text = NULL;
		if (!line)
			continue;
		if (rows->path)
			return tw_yaml_fail(line, error, "rows are of one kind; begin another entry with '- %s:'",
			                    kind_names[kind]);
		if (!tw_yaml_read_string(line, &text, error))
			return false;
		rows->path = g_strsplit(text, "/", -1);
		if (g_strv_length(rows->path) != 3 || !is_plain_part(rows->path[0]) ||
		    !g_str_equal(rows->path[1], "*") || !is_plain_part(rows->path[2]))
			return tw_yaml_fail(line, error, "'%s' is not FOLDER/*/KEY, such as workers/*/state", text);
		rows->group.kind = kind;
		rows->group.title = rows->group.folder = rows->path[0];
		rows->group.state = rows->path[2];
	}
	return rows->path || tw_yaml_fail(entry, error, "these rows need 'states', 'stacks' or 'graphs'");
}

static bool read_neighbour(const TwYaml *line, const char **key, GError **error)
{
	if (line && tw_yaml_text(line) && is_plain_part(tw_yaml_text(line)))
		*key = tw_yaml_text(line);
	return !line || *key ||
	       tw_yaml_fail(line, error, "'%s' must be the last part of a key in the row's folder, with no '/'",
	                    tw_yaml_key(line));
}

static bool read_spans(TwRowGroup *group, const TwYaml *line, GError **error)
{
	if (line && !group->detail)
		return tw_yaml_fail(line, error, "'spans' needs a 'label', whose values become their names");
	return tw_yaml_read_string(line, &group->names_spans_of, error);
}

static char *spell_id(const TwValue *value)
{
	return tw_value_is_integer(value) || value->kind == TW_VALUE_STRING ? tw_value_spell(value) : NULL;
}

static char *name_row(const TwRowGroup *group, const TwStates *states, const TwKey *row, TwTime time)
{
	const TwKey *key = tw_states_child(states, row, ((const DefinedRows *)group)->name_key);
	const TwValue value = key ? tw_states_last_known(states, key, time) : (TwValue){ 0 };
	char *name = spell_id(&value);
	return name ? name : g_strdup(tw_key_name(row));
}

DefinedRows *defined_rows_read(const TwYaml *entry, GError **error)
{
	static const char *const keys[] = { "states",  "stacks", "graphs", "title", "name", "label",
		                                "colours", "idle",   "unit",   "spans", NULL };
	g_autoptr(DefinedRows) rows = g_new0(DefinedRows, 1);
	TwRowGroup *group = &rows->group;
	rows->entry = entry;
	rows->styles = g_array_new(true, true, sizeof(TwValueStyle));
	if (!tw_yaml_expect_keys(entry, keys, error) || !read_path(rows, entry, error) ||
	    !tw_yaml_read_string(tw_yaml_find(entry, "title"), &group->title, error) ||
	    !tw_yaml_read_string(tw_yaml_find(entry, "unit"), &group->unit, error) ||
	    !read_neighbour(tw_yaml_find(entry, "name"), &rows->name_key, error) ||
	    !read_neighbour(tw_yaml_find(entry, "label"), &group->detail, error) ||
	    !read_spans(group, tw_yaml_find(entry, "spans"), error) || !read_styles(rows, entry, error))
		return NULL;
	group->name = rows->name_key ? name_row : NULL;
	group->shows_id = rows->name_key != NULL;
	return g_steal_pointer(&rows);
}

void defined_rows_free(DefinedRows *rows)
{
	if (!rows)
		return;
	g_array_unref(rows->styles);
	g_strfreev(rows->path);
	g_free(rows->longer_title);
	g_free(rows);
}
