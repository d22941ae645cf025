/* Finding the user's folders, and the shipped files whether or not the program is installed. */
#include "base/paths.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <sys/auxv.h>

#include "base/locations.h"
#include "base/storage.h"

/* GLib's g_get_user_*_dir() keep their first answer, and accept the relative paths that XDG forbids. */
char *tw_user_path(TwHome home, const char *relative)
{
	static const struct {
		const char *variable;
		const char *fallback;
	} homes[] = {
		[TW_HOME_CONFIG] = { "XDG_CONFIG_HOME", ".config" },
		[TW_HOME_DATA] = { "XDG_DATA_HOME", ".local/share" },
		[TW_HOME_STATE] = { "XDG_STATE_HOME", ".local/state" },
		[TW_HOME_CACHE] = { "XDG_CACHE_HOME", ".cache" },
	};
	const char *base = g_getenv(homes[home].variable);
	if (base && g_path_is_absolute(base))
		return g_build_filename(base, "tracewalk", relative, NULL);
	return g_build_filename(g_get_home_dir(), homes[home].fallback, "tracewalk", relative, NULL);
}

/* The program or shared library that holds this code, and its folder. */
static char own_file[PATH_MAX];
static char own_folder[PATH_MAX];
static bool is_shared_library;

/* On loading, because the loader's name for a file may be relative to a directory that is then left. */
__attribute__((constructor)) static void find_own_folder(void)
{
	Dl_info unused;
	struct link_map *map = NULL;
	is_shared_library = dladdr1(own_folder, &unused, (void **)&map, RTLD_DL_LINKMAP) && map && *map->l_name;
	const char *name = is_shared_library ? map->l_name : "/proc/self/exe";
	const bool is_found = realpath(name, own_folder) ||
	                      (!is_shared_library && realpath((const char *)getauxval(AT_EXECFN), own_folder));
	g_strlcpy(own_file, is_shared_library && is_found ? own_folder : name, sizeof own_file);
	*(is_found ? strrchr(own_folder, '/') : own_folder) = '\0';
}

const char *tw_code_file(void)
{
	return own_file;
}

bool tw_code_is_shared(void)
{
	return is_shared_library;
}

static bool holds(const char *folder, const char *relative)
{
	g_autofree char *path = g_strconcat(folder, "/", relative, NULL);
	return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* The build folder that this code is at the top of, or among the tests of; or NULL. */
static char *build_folder(void)
{
	static const char mark[] = "meson-private/tracewalk.pc";
	if (holds(own_folder, mark))
		return g_strdup(own_folder);
	const char *tests = g_strrstr(own_folder, "/tests");
	g_autofree char *above = tests ? g_strndup(own_folder, tests - own_folder) : NULL;
	return above && holds(above, mark) ? g_steal_pointer(&above) : NULL;
}

/* Relative places come first, so that a prefix, or a checkout with its build folder, can be moved. */
static char *shipped_root(void)
{
	g_autofree char *folder = g_strconcat(own_folder, "/", NULL);
	g_autofree char *build = build_folder();
	if (build)
		return g_canonicalize_filename(TW_BUILD_TO_SOURCE, build);
	g_autofree char *beside =
		g_canonicalize_filename(is_shared_library ? TW_LIBRARY_TO_DATA : TW_PROGRAM_TO_DATA, folder);
	return holds(beside, "keymaps") ? g_steal_pointer(&beside) : g_strdup(TW_INSTALLED_DATA);
}

char *tw_shipped_path(const char *relative)
{
	g_autofree char *root = shipped_root();
	return g_build_filename(root, relative, NULL);
}

GStrv tw_data_layers(const char *relative)
{
	g_autofree char *shipped = tw_shipped_path(relative);
	g_autofree char *user = tw_user_path(TW_HOME_CONFIG, relative);
	g_autoptr(GStrvBuilder) layers = g_strv_builder_new();
	if (g_file_test(shipped, G_FILE_TEST_EXISTS))
		g_strv_builder_add(layers, shipped);
	if (g_file_test(user, G_FILE_TEST_EXISTS))
		g_strv_builder_add(layers, user);
	return g_strv_builder_end(layers);
}

static int compare_names(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer unused)
{
	return g_strcmp0(a, b);
}

GStrv tw_data_names(const char *folder)
{
	g_auto(GStrv) layers = tw_data_layers(folder);
	g_autoptr(GTree) sorted = g_tree_new_full(compare_names, NULL, g_free, NULL);
	for (char **layer = layers; *layer; layer++) {
		g_auto(GStrv) names = tw_storage_list(*layer, ".yaml", NULL);
		for (char **name = names; name && *name; name++)
			g_tree_insert(sorted, g_strdup(*name), NULL);
	}
	g_autoptr(GStrvBuilder) all = g_strv_builder_new();
	for (GTreeNode *node = g_tree_node_first(sorted); node; node = g_tree_node_next(node))
		g_strv_builder_add(all, g_tree_node_key(node));
	return g_strv_builder_end(all);
}
