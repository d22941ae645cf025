/* Finding the user's folders, and the shipped files whether or not the program is installed. */
#include "base/paths.h"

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

static bool is_folder(const char *path)
{
	return g_file_test(path, G_FILE_TEST_IS_DIR);
}

static char *shipped_root(void)
{
	g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
	g_autofree char *folder = g_path_get_dirname(program ? program : "/");

	/* Beside the program first, so that a prefix, or a checkout with its build folder, can be moved. */
	g_autofree char *build_mark = g_build_filename(folder, "meson-private", NULL);
	const bool is_uninstalled = is_folder(build_mark);
	g_autofree char *beside =
		g_canonicalize_filename(is_uninstalled ? TW_BUILD_TO_SOURCE : TW_PROGRAM_TO_DATA, folder);
	g_autofree char *keymaps = g_build_filename(beside, "keymaps", NULL);
	if (is_folder(keymaps))
		return g_steal_pointer(&beside);

	const bool is_in_build = is_uninstalled || g_str_has_prefix(folder, TW_BUILD_ROOT "/");
	return g_strdup(is_in_build || !is_folder(TW_INSTALLED_DATA) ? TW_SOURCE_ROOT : TW_INSTALLED_DATA);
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
