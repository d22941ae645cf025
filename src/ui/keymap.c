/* Reading keymaps. A view's own bindings hide the general ones. */
#include "ui/keymap.h"

#include <string.h>

#include "ui/fail.h"
#include "ui/layers.h"

static const LayerKind keymaps = {
	.what = "keymap",
	.folder = "keymaps",
	.base = "default",
	.keys = (const char *const[]){ "version", "extends", "keys", "views", NULL },
};

typedef struct {
	Keymap *keymap;
	const Catalogue *catalogue;
	guint added; /* By the file being read. */
} Reader;

static void binding_free(gpointer data)
{
	Binding *binding = data;
	g_free(binding->argument);
	g_free(binding);
}

static bool starts_with(Chord chord, Chord start)
{
	return chord.length >= start.length && memcmp(chord.keys, start.keys, start.length * sizeof(Key)) == 0;
}

static bool parse_chord(const char *text, Chord *chord, GError **error)
{
	g_auto(GStrv) names = g_strsplit(strcmp(text, " ") == 0 ? "space" : text, " ", -1);
	for (GStrv name = names; *name; name++) {
		if (!**name)
			continue;
		if (chord->length == LONGEST_CHORD)
			return fail(error, "'%s' is more than %d keys in a row", text, LONGEST_CHORD);
		if (!key_parse(*name, &chord->keys[chord->length++], error))
			return false;
	}
	return chord->length > 0 || fail(error, "a key is missing before the colon");
}

static bool parse_action(const Reader *reader, const char *line, Binding *binding, GError **error)
{
	const char *argument = "";
	if (strcmp(line, "none") != 0) {
		binding->entry = catalogue_find(reader->catalogue, line + (*line == ':'), &argument, error);
		if (!binding->entry)
			return false;
		if (*argument && !binding->entry->command->argument)
			return fail(error, "'%s' takes no argument", binding->entry->command->name);
	}
	binding->argument = g_strdup(argument);
	return true;
}

/* A binding replaces those that it would make unreachable or ambiguous. */
static void add_binding(Reader *reader, const Binding *binding)
{
	GPtrArray *bindings = reader->keymap->bindings;
	for (guint i = bindings->len; i-- > 0;) {
		const Binding *old = bindings->pdata[i];
		if (old->view != binding->view ||
		    !(starts_with(old->chord, binding->chord) || starts_with(binding->chord, old->chord)))
			continue;
		g_ptr_array_remove_index(bindings, i);
		reader->added -= i < reader->added;
	}
	g_ptr_array_insert(bindings, (gint)reader->added++, g_memdup2(binding, sizeof *binding));
}

static bool read_bindings(Reader *reader, const TwYaml *map, const ViewType *view, GError **error)
{
	if (!tw_yaml_expect(map, TW_YAML_MAP, error))
		return false;
	for (size_t i = 0; i < tw_yaml_count(map); i++) {
		const TwYaml *node = tw_yaml_child(map, i);
		Binding binding = { .view = view };
		GError *cause = NULL;
		if (tw_yaml_is_null(node) || !tw_yaml_text(node))
			return tw_yaml_fail(node, error, "'%s' needs a command, or none to unbind it", tw_yaml_key(node));
		if (!parse_chord(tw_yaml_key(node), &binding.chord, &cause) ||
		    !parse_action(reader, tw_yaml_text(node), &binding, &cause))
			return layers_fail_at(node, cause, error);
		add_binding(reader, &binding);
	}
	return true;
}

static bool read_views(Reader *reader, const TwYaml *views, GError **error)
{
	if (!tw_yaml_expect(views, TW_YAML_MAP, error))
		return false;
	for (size_t i = 0; i < tw_yaml_count(views); i++) {
		const TwYaml *node = tw_yaml_child(views, i);
		GError *cause = NULL;
		const ViewType *view = catalogue_find_view(reader->catalogue, tw_yaml_key(node), &cause);
		if (!view)
			return layers_fail_at(node, cause, error);
		if (!read_bindings(reader, node, view, error))
			return false;
	}
	return true;
}

Keymap *keymap_load(const char *name, const Catalogue *catalogue, GError **error)
{
	g_autoptr(GPtrArray) roots = layers_load(&keymaps, name, error);
	if (!roots)
		return NULL;
	g_autoptr(Keymap) keymap = g_new(Keymap, 1);
	keymap->bindings = g_ptr_array_new_with_free_func(binding_free);
	for (guint i = 0; i < roots->len; i++) {
		Reader reader = { .keymap = keymap, .catalogue = catalogue };
		const TwYaml *keys = tw_yaml_find(roots->pdata[i], "keys");
		const TwYaml *views = tw_yaml_find(roots->pdata[i], "views");
		if ((keys && !read_bindings(&reader, keys, NULL, error)) ||
		    (views && !read_views(&reader, views, error)))
			return NULL;
	}
	return g_steal_pointer(&keymap);
}

void keymap_free(Keymap *keymap)
{
	if (keymap)
		g_ptr_array_unref(keymap->bindings);
	g_free(keymap);
}

const Binding *keymap_find(const Keymap *keymap, const ViewType *view, Chord chord)
{
	const Binding *general = NULL;
	for (guint i = 0; i < keymap->bindings->len; i++) {
		const Binding *binding = keymap->bindings->pdata[i];
		if (binding->view == view && starts_with(binding->chord, chord))
			return binding;
		if (!binding->view && !general && starts_with(binding->chord, chord))
			general = binding;
	}
	return general;
}

const Binding *keymap_find_command(const Keymap *keymap, const ViewType *view, const char *command)
{
	for (guint i = 0; i < keymap->bindings->len; i++) {
		const Binding *binding = keymap->bindings->pdata[i];
		if (binding->entry && !*binding->argument && strcmp(binding->entry->command->name, command) == 0 &&
		    keymap_find(keymap, view, binding->chord) == binding)
			return binding;
	}
	return NULL;
}

void chord_append_name(GString *text, Chord chord)
{
	for (size_t i = 0; i < chord.length; i++) {
		if (i > 0)
			g_string_append_c(text, ' ');
		key_append_name(text, chord.keys[i]);
	}
}
