/* Taking a snapshot, and finding it: the daemon does not say what it named the folder. */
#include "control/lttng/private.h"

static GHashTable *names_in(const char *folder)
{
	GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
	for (const char *name = NULL; dir && (name = g_dir_read_name(dir));)
		g_hash_table_add(names, g_strdup(name));
	return names;
}

static char *find_new(const char *folder, GHashTable *before)
{
	g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
	for (const char *name = NULL; dir && (name = g_dir_read_name(dir));)
		if (g_str_has_prefix(name, "snapshot-") && !g_hash_table_contains(before, name))
			return g_build_filename(folder, name, NULL);
	return g_strdup(folder);
}

static bool record(const TwSession *session, const char *folder, GError **error)
{
	CTL_CALL;
	struct lttng_snapshot_output *output = lttng_snapshot_output_create();
	int result = lttng_snapshot_output_set_name("snapshot", output);
	if (result >= 0 && folder)
		result = lttng_snapshot_output_set_local_path(folder, output);
	if (result >= 0)
		result = lttng_snapshot_record(session->name, output, 0);
	lttng_snapshot_output_destroy(output);
	return ctl_succeeded(result, error, "take a snapshot of session '%s'", session->name);
}

char *ctl_snapshot(G_GNUC_UNUSED TwTracerData *self, const TwSession *session, const char *folder,
                   GError **error)
{
	if (!folder && !*session->destination) {
		tw_fail(error, TW_ERROR_USAGE, "session '%s' has no destination; give a folder for the snapshot",
		        session->name);
		return NULL;
	}
	if (!folder && !g_path_is_absolute(session->destination))
		return record(session, NULL, error) ? g_strdup(session->destination) : NULL;
	g_autofree char *path = ctl_reach_folder(folder ? folder : session->destination, error);
	if (!path)
		return NULL;
	g_autoptr(GHashTable) before = names_in(path);
	return record(session, folder ? path : NULL, error) ? find_new(path, before) : NULL;
}
