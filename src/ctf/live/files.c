#include "ctf/live/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/storage.h"
#include "base/write.h"

enum {
	LONGEST_NAME = 200,
	DEEPEST_PATH = 10
};

char *ctf_live_safe_name(const char *name)
{
	/* Readers give these names a meaning, and pass over hidden files. */
	const bool is_special =
		name[0] == '\0' || name[0] == '.' || strcmp(name, "metadata") == 0 || strcmp(name, "index") == 0;
	char *safe = g_strdup_printf("%s%.*s", is_special ? "_" : "", LONGEST_NAME, name);
	return g_strcanon(safe, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.+", '_');
}

char *ctf_live_safe_path(const char *path)
{
	g_auto(GStrv) names = g_strsplit(path, "/", DEEPEST_PATH);
	GString *safe = g_string_new(NULL);
	for (char **name = names; *name; name++) {
		if (**name == '\0' || strcmp(*name, ".") == 0)
			continue;
		g_autofree char *safe_name = ctf_live_safe_name(*name);
		g_string_append_printf(safe, "%s%s", safe->len ? "/" : "", safe_name);
	}
	if (safe->len == 0)
		g_string_append(safe, "trace");
	return g_string_free(safe, FALSE);
}

/* Returns an errno, or 0. */
static int write_or_undo(const char *path, int flags, uint64_t offset, const GByteArray *bytes)
{
	const int file = open(path, O_WRONLY | O_CLOEXEC | O_NOFOLLOW | flags, 0666);
	if (file < 0)
		return errno;
	int cause = tw_write_at(file, offset, bytes->data, bytes->len);
	if (cause != 0 && ftruncate(file, (off_t)offset) != 0)
		cause = errno;
	if (close(file) != 0 && cause == 0)
		cause = errno;
	return cause;
}

bool ctf_live_file_put(const char *path, const GByteArray *bytes, GError **error)
{
	g_autofree char *folder = g_path_get_dirname(path);
	g_autofree char *hidden = g_build_filename(folder, ".incoming", NULL);
	int cause =
		g_mkdir_with_parents(folder, 0777) == 0 ? write_or_undo(hidden, O_CREAT | O_TRUNC, 0, bytes) : errno;
	if (cause == 0 && rename(hidden, path) != 0)
		cause = errno;
	if (cause == 0)
		return true;
	unlink(hidden);
	return tw_fail_on_path(error, "write", path, cause);
}

bool ctf_live_file_append(const char *path, uint64_t size, const GByteArray *bytes, GError **error)
{
	const int cause = write_or_undo(path, 0, size, bytes);
	return cause == 0 || tw_fail_on_path(error, "write", path, cause);
}
