/* The folder that the relay writes. */
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "base/storage.h"
#include "base/text.h"
#include "control/recording_keeper.h"

/* `folder` and those above it, as far as they do not exist. */
static GStrv list_missing(const char *folder)
{
	g_autoptr(GStrvBuilder) missing = g_strv_builder_new();
	g_autofree char *path = g_strdup(folder);
	while (!g_file_test(path, G_FILE_TEST_EXISTS) && !g_str_equal(path, ".")) {
		g_autofree char *child = path;
		g_strv_builder_add(missing, child);
		path = g_path_get_dirname(child);
	}
	return g_strv_builder_end(missing);
}

bool tw_recording_output_claim(const char *folder, GStrv *made, GError **error)
{
	*made = list_missing(folder);
	if (**made)
		return g_mkdir_with_parents(folder, 0777) == 0 || tw_fail_on_path(error, "create", folder, errno);
	g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
	if (!entries || g_dir_read_name(entries))
		return tw_fail(error, TW_ERROR_IO, "%s is there already; give --output a new or empty folder",
		               folder);
	return access(folder, W_OK | X_OK) == 0 || tw_fail_on_path(error, "write in", folder, errno);
}

static GPtrArray *list_paths(const char *folder)
{
	GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
	for (const char *name; entries && (name = g_dir_read_name(entries));)
		g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
	return paths;
}

size_t tw_recording_output_count_traces(const char *folder)
{
	g_autoptr(GPtrArray) paths = list_paths(folder);
	size_t count = 0;
	for (guint i = 0; i < paths->len; i++)
		count += g_str_has_suffix(paths->pdata[i], "/metadata") +
		         tw_recording_output_count_traces(paths->pdata[i]);
	return count;
}

static void move_contents(const char *from, const char *to)
{
	g_autoptr(GPtrArray) paths = list_paths(from);
	for (guint i = 0; i < paths->len; i++) {
		g_autofree char *name = g_path_get_basename(paths->pdata[i]);
		g_autofree char *target = g_build_filename(to, name, NULL);
		/* What cannot be moved opens just as well where it is. */
		(void)rename(paths->pdata[i], target);
	}
	rmdir(from);
}

void tw_recording_output_flatten(const char *folder, const char *session)
{
	g_autofree char *host = g_build_filename(folder, g_get_host_name(), NULL);
	g_autofree char *prefix = g_strconcat(host, "/", session, NULL);
	g_autoptr(GPtrArray) sessions = list_paths(host);
	for (guint i = 0; i < sessions->len; i++)
		if (g_str_has_prefix(sessions->pdata[i], prefix))
			move_contents(sessions->pdata[i], folder);
	rmdir(host);
}
