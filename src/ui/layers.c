/* Finding and ordering the files of a keymap or theme. */
#include "ui/layers.h"

#include <string.h>

#include "base/paths.h"
#include "ui/fail.h"

enum {
	VERSION = 1,
	LONGEST_CHAIN = 16,
};

typedef struct {
	const LayerKind *kind;
	GPtrArray *roots;
	int depth;
} Stack;

static bool push_named(Stack *stack, const char *name, GError **error);

bool layers_fail_at(const TwYaml *node, GError *cause, GError **error)
{
	tw_yaml_fail(node, error, "%s", cause->message);
	g_error_free(cause);
	return false;
}

static bool push_extended(Stack *stack, const TwYaml *extends, GError **error)
{
	const char *name = NULL;
	GError *cause = NULL;
	if (!tw_yaml_read_string(extends, &name, error))
		return false;
	if (++stack->depth > LONGEST_CHAIN)
		return tw_yaml_fail(extends, error, "'%s' ends up extending itself; remove this line", name);
	if (push_named(stack, name, &cause))
		return true;
	if (cause->code == TW_ERROR_USAGE)
		return layers_fail_at(extends, cause, error);
	g_propagate_error(error, cause);
	return false;
}

/* `own_name` is what the file is loaded as; `base` is what it extends unless it says, or NULL. */
static bool push_file(Stack *stack, const char *path, const char *own_name, const char *base, GError **error)
{
	g_autoptr(TwYaml) root = tw_yaml_load(path, error);
	if (!root)
		return false;
	if (!tw_yaml_is_null(root) && (!tw_yaml_expect_version(root, VERSION, error) ||
	                               !tw_yaml_expect_keys(root, stack->kind->keys, error)))
		return false;
	const TwYaml *extends = tw_yaml_find(root, "extends");
	if (extends && g_strcmp0(tw_yaml_text(extends), own_name) != 0) {
		if (!push_extended(stack, extends, error))
			return false;
	} else if (base && !push_named(stack, base, error)) {
		return false;
	}
	g_ptr_array_add(stack->roots, g_steal_pointer(&root));
	return true;
}

static bool push_named(Stack *stack, const char *name, GError **error)
{
	const LayerKind *kind = stack->kind;
	if (strchr(name, '/') || g_str_has_suffix(name, ".yaml") || g_str_has_suffix(name, ".yml"))
		return push_file(stack, name, name, kind->base, error);

	g_autofree char *relative = g_strdup_printf("%s/%s.yaml", kind->folder, name);
	g_autofree char *shipped = tw_shipped_path(relative);
	g_auto(GStrv) paths = tw_data_layers(relative);
	const bool is_base = strcmp(name, kind->base) == 0;
	if (!paths[0] && is_base)
		return fail(error, "%s is missing; install tracewalk again", shipped);
	if (!paths[0]) {
		g_auto(GStrv) names = tw_data_names(kind->folder);
		return fail_unknown(error, kind->what, name, (const char *const *)names, NULL);
	}
	const bool needs_base = !is_base && strcmp(paths[0], shipped) != 0;
	for (GStrv path = paths; *path; path++) {
		if (!push_file(stack, *path, name, needs_base ? kind->base : NULL, error))
			return false;
	}
	return true;
}

GPtrArray *layers_load(const LayerKind *kind, const char *name, GError **error)
{
	g_autoptr(GPtrArray) roots = g_ptr_array_new_with_free_func((GDestroyNotify)tw_yaml_free);
	Stack stack = { .kind = kind, .roots = roots };
	return push_named(&stack, name, error) ? g_steal_pointer(&roots) : NULL;
}
