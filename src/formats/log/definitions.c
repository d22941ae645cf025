/* Gathering the shipped definitions and the user's. */
#include <string.h>

#include "base/paths.h"
#include "base/storage.h"
#include "formats/log/definition.h"
#include "formats/log/format.h"

static bool read_folder(GPtrArray *definitions, const char *folder, const char *suffix, GError **error)
{
	g_auto(GStrv) names = tw_storage_list(folder, suffix, NULL);
	for (char **name = names; name && *name; name++) {
		g_autofree char *path = g_strconcat(folder, "/", *name, suffix, NULL);
		LogDefinition *definition = log_definition_new(path, tw_yaml_load(path, error), error);
		if (!definition)
			return false;
		for (guint i = definitions->len; i-- > 0;)
			if (g_str_equal(((const LogDefinition *)definitions->pdata[i])->name, *name))
				g_ptr_array_remove_index(definitions, i);
		g_ptr_array_add(definitions, definition);
	}
	return true;
}

static int compare_definitions(gconstpointer first, gconstpointer second)
{
	const LogDefinition *a = *(const LogDefinition *const *)first;
	const LogDefinition *b = *(const LogDefinition *const *)second;
	return a->priority == b->priority ? strcmp(a->name, b->name) : a->priority > b->priority ? -1 : 1;
}

static _Thread_local bool is_pinning;
static _Thread_local GPtrArray *pinned;

void log_pin_definitions(void)
{
	is_pinning = true;
}

void log_unpin_definitions(void)
{
	is_pinning = false;
	g_clear_pointer(&pinned, g_ptr_array_unref);
}

GPtrArray *log_definitions_load(GError **error)
{
	if (pinned)
		return g_ptr_array_ref(pinned);
	g_autoptr(GPtrArray) definitions = g_ptr_array_new_with_free_func((GDestroyNotify)log_definition_free);
	g_autofree char *shipped = tw_shipped_path("data/logs");
	g_autofree char *own = tw_user_path(TW_HOME_CONFIG, "logs");
	if (!read_folder(definitions, shipped, ".yaml", error) ||
	    !read_folder(definitions, own, ".yaml", error) || !read_folder(definitions, own, ".yml", error))
		return NULL;
	g_ptr_array_sort(definitions, compare_definitions);
	if (is_pinning)
		pinned = g_ptr_array_ref(definitions);
	return g_steal_pointer(&definitions);
}
