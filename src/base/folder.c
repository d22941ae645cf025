#include "base/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "tracewalk/error.h"

static int is_listed(const struct dirent *entry)
{
	return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int compare_names(const struct dirent **a, const struct dirent **b)
{
	return strcmp((*a)->d_name, (*b)->d_name);
}

GPtrArray *tw_folder_list(const char *path, GError **error)
{
	struct dirent **entries = NULL;
	const int count = scandir(path, &entries, is_listed, compare_names);
	if (count < 0) {
		const int cause = errno;
		g_set_error(error, TW_ERROR, TW_ERROR_IO, "%s: %s", path, g_strerror(cause));
		errno = cause;
		return NULL;
	}
	GPtrArray *names = g_ptr_array_new_full((guint)count, g_free);
	for (int i = 0; i < count; i++) {
		g_ptr_array_add(names, g_strdup(entries[i]->d_name));
		free(entries[i]);
	}
	free(entries);
	return names;
}

bool tw_remove_tree(const char *path)
{
	struct stat status;
	if (lstat(path, &status) != 0)
		return errno == ENOENT;
	g_autoptr(GPtrArray) names = S_ISDIR(status.st_mode) ? tw_folder_list(path, NULL) : NULL;
	for (guint i = 0; names && i < names->len; i++) {
		g_autofree char *child = g_build_filename(path, names->pdata[i], NULL);
		tw_remove_tree(child);
	}
	return remove(path) == 0;
}
