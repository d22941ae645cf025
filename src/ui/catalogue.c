/* Gathering the tables of commands, and looking names up in them. */
#include "ui/catalogue.h"

#include <string.h>

#include "ui/fail.h"

static void add_table(Catalogue *catalogue, const Command *table, const char *section, const ViewType *owner)
{
	for (const Command *command = table; command && command->name; command++) {
		const CatalogueEntry entry = { command, section, owner };
		g_array_append_val(catalogue->entries, entry);
	}
}

Catalogue *catalogue_new(const ViewType *const *views)
{
	Catalogue *catalogue = g_new(Catalogue, 1);
	*catalogue = (Catalogue){ g_array_new(FALSE, FALSE, sizeof(CatalogueEntry)), views };
	add_table(catalogue, time_commands, "Time", NULL);
	add_table(catalogue, move_commands, "Moving", NULL);
	add_table(catalogue, find_commands, "Finding", NULL);
	add_table(catalogue, live_commands, "Live traces", NULL);
	add_table(catalogue, clock_commands, "Clocks", NULL);
	add_table(catalogue, sync_commands, "Clocks", NULL);
	add_table(catalogue, copy_commands, "Copying", NULL);
	add_table(catalogue, pane_commands, "Panes", NULL);
	for (const ViewType *const *view = views; *view; view++)
		add_table(catalogue, (*view)->commands, (*view)->title, *view);
	return catalogue;
}

void catalogue_free(Catalogue *catalogue)
{
	if (catalogue)
		g_array_unref(catalogue->entries);
	g_free(catalogue);
}

const CatalogueEntry *catalogue_find(const Catalogue *catalogue, const char *line, const char **argument,
                                     GError **error)
{
	g_autofree char *name = g_strndup(line, strcspn(line, " "));
	g_autofree const char **names = g_new0(const char *, catalogue->entries->len + 1);
	g_autoptr(GString) longer_names = g_string_new(NULL);
	const CatalogueEntry *longer = NULL;
	size_t longer_count = 0;
	*argument = line + strlen(name) + strspn(line + strlen(name), " ");
	for (guint i = 0; i < catalogue->entries->len; i++) {
		const CatalogueEntry *entry = &g_array_index(catalogue->entries, CatalogueEntry, i);
		names[i] = entry->command->name;
		if (strcmp(names[i], name) == 0)
			return entry;
		if (g_str_has_prefix(names[i], name)) {
			longer = entry;
			g_string_append_printf(longer_names, "%s%s", longer_count++ ? ", " : "", names[i]);
		}
	}
	if (longer_count == 1)
		return longer;
	if (longer_count > 1)
		fail(error, "'%s' could be any of %s", name, longer_names->str);
	else
		fail_unknown(error, "command", name, names, "the help lists them all");
	return NULL;
}

const ViewType *catalogue_find_view(const Catalogue *catalogue, const char *name, GError **error)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
	for (const ViewType *const *view = catalogue->views; *view; view++) {
		if (strcmp((*view)->name, name) == 0)
			return *view;
		g_ptr_array_add(names, (gpointer)(*view)->name);
	}
	fail_unknown(error, "view", name, (const char *const *)names->pdata, NULL);
	return NULL;
}
