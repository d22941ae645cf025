#include "provider/rules/shelf.h"

#include "base/paths.h"
#include "base/storage.h"
#include "provider/linux/linux.h"
#include "provider/rules/fit.h"
#include "traceset/traceset.h"
#include "tracewalk/live.h"

typedef struct {
	GPtrArray *fitting; /* Of TwDefinition. */
	GHashTable *names;  /* Of all that were read. */
	GHashTable *faults; /* The GError of each that could not be, by name. */
	GPtrArray *added;   /* Paths; NULL-terminated. */
	char *misfit;
} Shelf;

static void free_shelf(gpointer data)
{
	Shelf *shelf = data;
	g_ptr_array_unref(shelf->fitting);
	g_hash_table_unref(shelf->names);
	g_hash_table_unref(shelf->faults);
	g_ptr_array_unref(shelf->added);
	g_free(shelf->misfit);
	g_free(shelf);
}

static void withdraw(Shelf *shelf, const char *name)
{
	g_hash_table_remove(shelf->faults, name);
	for (guint i = shelf->fitting->len; i-- > 0;) {
		if (g_str_equal(((const TwDefinition *)shelf->fitting->pdata[i])->name, name))
			g_ptr_array_remove_index(shelf->fitting, i);
	}
}

static bool has_title(const TwProviderType *type, const char *title)
{
	for (const TwRowGroup *const *group = type->row_groups; *group; group++) {
		if (g_ascii_strcasecmp((*group)->title, title) == 0)
			return true;
	}
	return false;
}

/* Rows are picked by title, so a second "threads" becomes "zephyr threads". */
static void tell_titles_apart(const Shelf *shelf, const TwDefinition *definition, const TwTraceset *traceset)
{
	for (guint i = 0; i < definition->row_groups->len; i++) {
		DefinedRows *rows = definition->row_groups->pdata[i];
		bool is_taken =
			has_title(&tw_linux_provider, rows->group.title) && tw_linux_states_available(traceset);
		for (guint other = 0; other < shelf->fitting->len; other++)
			is_taken |= has_title(shelf->fitting->pdata[other], rows->group.title);
		if (is_taken)
			rows->group.title = rows->longer_title =
				g_strconcat(definition->name, " ", rows->group.title, NULL);
	}
}

/* Takes `definition`. */
static void put(Shelf *shelf, TwDefinition *definition, const TwTraceset *traceset)
{
	withdraw(shelf, definition->name);
	g_hash_table_add(shelf->names, g_strdup(definition->name));
	if (!tw_definition_fits(definition, traceset, NULL)) {
		tw_definition_free(definition);
		return;
	}
	tell_titles_apart(shelf, definition, traceset);
	g_ptr_array_add(shelf->fitting, definition);
}

static void read_folder(Shelf *shelf, const char *folder, const char *suffix, const TwTraceset *traceset)
{
	g_auto(GStrv) names = tw_storage_list(folder, suffix, NULL);
	for (char **name = names; name && *name; name++) {
		/* Editors and archivers leave such files beside the real ones. */
		if (**name == '.')
			continue;
		g_autofree char *path = g_strconcat(folder, "/", *name, suffix, NULL);
		GError *error = NULL;
		TwDefinition *definition = tw_definition_load(path, &error);
		if (definition)
			put(shelf, definition, traceset);
		else
			g_hash_table_insert(shelf->faults, g_strdup(*name), error);
	}
}

static Shelf *shelf_of(const TwTraceset *traceset)
{
	static GMutex lock;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
	Shelf *shelf = g_dataset_get_data(traceset, "providers");
	if (shelf)
		return shelf;
	shelf = g_new(Shelf, 1);
	*shelf = (Shelf){
		.fitting = g_ptr_array_new_with_free_func((GDestroyNotify)tw_definition_free),
		.names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
		.faults = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_error_free),
		.added = g_ptr_array_new_null_terminated(1, g_free, true),
	};
	g_autofree char *shipped = tw_shipped_path("data/providers");
	g_autofree char *own = tw_user_path(TW_HOME_CONFIG, "providers");
	read_folder(shelf, shipped, ".yaml", traceset);
	read_folder(shelf, own, ".yaml", traceset);
	read_folder(shelf, own, ".yml", traceset);
	g_dataset_set_data_full(traceset, "providers", shelf, free_shelf);
	return shelf;
}

void tw_shelf_list(const TwTraceset *traceset, GPtrArray *types)
{
	g_ptr_array_extend(types, shelf_of(traceset)->fitting, NULL, NULL);
}

bool tw_shelf_replaces(const TwTraceset *traceset, const char *name)
{
	return g_hash_table_contains(shelf_of(traceset)->names, name);
}

const char *const *tw_providers_added(const TwTraceset *traceset)
{
	return (const char *const *)shelf_of(traceset)->added->pdata;
}

const char *tw_providers_misfit(const TwTraceset *traceset)
{
	return shelf_of(traceset)->misfit;
}

bool tw_traceset_check_providers(const TwTraceset *traceset, GError **error)
{
	GHashTableIter faults;
	gpointer fault = NULL;
	g_hash_table_iter_init(&faults, shelf_of(traceset)->faults);
	if (g_hash_table_iter_next(&faults, NULL, &fault))
		g_propagate_error(error, g_error_copy(fault));
	return !fault;
}

bool tw_traceset_add_provider(TwTraceset *traceset, const char *path, GError **error)
{
	g_autoptr(TwDefinition) definition = tw_definition_load(path, error);
	if (!definition)
		return false;
	Shelf *shelf = shelf_of(traceset);
	g_autoptr(GError) misfit = NULL;
	if (definition->clauses->len > 0 && (!tw_definition_fits(definition, traceset, &misfit) ||
	                                     !tw_definition_check_fields(definition, traceset, &misfit))) {
		if (!tw_traceset_is_live(traceset)) {
			g_propagate_error(error, g_steal_pointer(&misfit));
			return false;
		}
		/* Its events may yet be declared, and it is then added to the renewed traceset. */
		g_ptr_array_add(shelf->added, g_strdup(path));
		if (!shelf->misfit)
			shelf->misfit = g_strdup(misfit->message);
		return true;
	}
	tw_definition_check_names(definition, traceset, traceset->notices);
	for (guint i = 0; i < definition->row_groups->len; i++)
		((DefinedRows *)definition->row_groups->pdata[i])->group.comes_first = true;
	put(shelf, g_steal_pointer(&definition), traceset);
	g_ptr_array_add(shelf->added, g_strdup(path));
	return true;
}
