#include "export/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/folder.h"
#include "base/storage.h"
#include "base/text.h"
#include "traceset/stamp.h"

/* Lists what an exported folder holds, so that replacing it cannot take a file that someone has added. */
#define MANIFEST ".tracewalk-export"
#define MANIFEST_HEADING "tracewalk export, version 1\n"

struct TwDestination {
	char *shown; /* The path as it was given. */
	char *path;
	bool may_replace;
	char *staging;     /* A hidden folder beside `path`. */
	char *draft;       /* In it. */
	TwOutput *output;  /* Of a file. */
	GHashTable *files; /* Of a folder: the names within it. */
	int failure;
};

/* Adds the paths within `root`, from `name` down, each before the folder that holds it. Links are not
 * followed. */
static void list_tree(const char *root, const char *name, GPtrArray *names)
{
	g_autofree char *path = g_build_filename(root, name, NULL);
	g_autoptr(GDir) folder = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
	for (const char *child; folder && (child = g_dir_read_name(folder));) {
		char *inner = g_build_filename(name, child, NULL);
		list_tree(root, inner, names);
		g_ptr_array_add(names, inner);
	}
}

static bool check_earlier_export(const TwDestination *destination, GError **error)
{
	g_autofree char *path = g_build_filename(destination->path, MANIFEST, NULL);
	g_autofree char *manifest = NULL;
	if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &manifest, NULL, NULL) ||
	    !g_str_has_prefix(manifest, MANIFEST_HEADING))
		return tw_fail(error, TW_ERROR_IO, "%s is a folder, and no earlier export; give a path that is new",
		               destination->shown);
	g_auto(GStrv) lines = g_strsplit(manifest + strlen(MANIFEST_HEADING), "\n", -1);
	g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
	for (char **line = lines; *line; line++)
		g_hash_table_add(listed, *line);
	g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
	list_tree(destination->path, "", names);
	for (guint i = 0; i < names->len; i++) {
		g_autofree char *name = g_strescape(g_ptr_array_index(names, i), NULL);
		if (!g_hash_table_contains(listed, name) && !g_str_equal(name, MANIFEST))
			return tw_fail(error, TW_ERROR_IO,
			               "%s has gained %s since it was exported; move that away, or give another path",
			               destination->shown, (const char *)g_ptr_array_index(names, i));
	}
	return true;
}

static bool check_vacancy(const TwDestination *destination, GError **error)
{
	struct stat status;
	if (lstat(destination->path, &status) != 0)
		return errno == ENOENT || tw_fail_on_path(error, "write", destination->shown, errno);
	if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
		return tw_fail(error, TW_ERROR_IO, "%s is a link or a special file; give a path that is new",
		               destination->shown);
	if (S_ISDIR(status.st_mode) && !check_earlier_export(destination, error))
		return false;
	return destination->may_replace ||
	       tw_fail(error, TW_ERROR_IO, "%s exists; give another path, or --replace to overwrite it",
	               destination->shown);
}

static bool check_inputs(const TwDestination *destination, const GPtrArray *inputs, GError **error)
{
	for (guint i = 0; i < inputs->len; i++) {
		const char *input = g_ptr_array_index(inputs, i);
		g_autofree char *real = realpath(input, NULL);
		if (real &&
		    (tw_path_is_within(destination->path, real) || tw_path_is_within(real, destination->path)))
			return tw_fail(error, TW_ERROR_IO,
			               "writing %s would change %s, which is being read; write elsewhere",
			               destination->shown, input);
	}
	return true;
}

/* With no links in the folders above it. NULL, and errno, if those are missing. */
static char *resolve(const char *given)
{
	g_autofree char *name = g_path_get_basename(given);
	if (g_str_equal(name, ".") || g_str_equal(name, "..") || g_str_equal(name, "/"))
		return realpath(given, NULL);
	g_autofree char *trimmed = g_strdup(given);
	for (size_t end = strlen(trimmed); trimmed[end - 1] == '/'; end--)
		trimmed[end - 1] = '\0';
	g_autofree char *parent = g_path_get_dirname(trimmed);
	g_autofree char *real_parent = realpath(parent, NULL);
	return real_parent ? g_build_filename(real_parent, name, NULL) : NULL;
}

static bool begin_draft(TwDestination *destination, TwDestinationKind kind)
{
	g_autofree char *parent = g_path_get_dirname(destination->path);
	g_autofree char *staging = g_build_filename(parent, ".tracewalk-XXXXXX", NULL);
	if (!g_mkdtemp(staging))
		return false;
	destination->staging = g_steal_pointer(&staging);
	destination->draft = g_build_filename(destination->staging, "new", NULL);
	if (kind == TW_DESTINATION_FOLDER) {
		destination->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
		return mkdir(destination->draft, 0777) == 0;
	}
	const int descriptor = open(destination->draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
	destination->output = descriptor < 0 ? NULL : tw_output_new(descriptor);
	return descriptor >= 0;
}

TwDestination *tw_destination_new(const char *path, TwDestinationKind kind, bool may_replace,
                                  const GPtrArray *inputs, GError **error)
{
	g_autoptr(TwDestination) destination = g_new0(TwDestination, 1);
	destination->shown = g_strdup(path);
	destination->may_replace = may_replace;
	destination->path = resolve(path);
	if (destination->path &&
	    (!check_inputs(destination, inputs, error) || !check_vacancy(destination, error)))
		return NULL;
	if (destination->path && begin_draft(destination, kind))
		return g_steal_pointer(&destination);
	tw_fail_on_path(error, "write", path, errno);
	return NULL;
}

void tw_destination_free(TwDestination *destination)
{
	if (!destination)
		return;
	if (destination->output)
		close(destination->output->descriptor);
	if (destination->staging)
		tw_remove_tree(destination->staging);
	tw_output_free(destination->output);
	g_clear_pointer(&destination->files, g_hash_table_unref);
	g_free(destination->shown);
	g_free(destination->path);
	g_free(destination->staging);
	g_free(destination->draft);
	g_free(destination);
}

TwOutput *tw_destination_output(TwDestination *destination)
{
	return destination->output;
}

/* Returns an errno, or 0. */
static int append_to_file(const char *path, TwBytes bytes)
{
	const int descriptor = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
	if (descriptor < 0)
		return errno;
	g_autoptr(TwOutput) output = tw_output_new(descriptor);
	tw_output_bytes(output, bytes);
	tw_output_flush(output);
	return close(descriptor) != 0 && !output->failure ? errno : output->failure;
}

void tw_destination_append(TwDestination *destination, const char *file, TwBytes bytes)
{
	if (destination->failure)
		return;
	g_autofree char *path = g_build_filename(destination->draft, file, NULL);
	g_autofree char *folder = g_path_get_dirname(path);
	const bool is_new = g_hash_table_add(destination->files, g_strdup(file));
	destination->failure =
		is_new && g_mkdir_with_parents(folder, 0777) != 0 ? errno : append_to_file(path, bytes);
}

bool tw_destination_has_failed(const TwDestination *destination)
{
	return destination->failure || (destination->output && destination->output->failure);
}

static void write_manifest(TwDestination *destination)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
	list_tree(destination->draft, "", names);
	g_autoptr(GString) manifest = g_string_new(MANIFEST_HEADING);
	for (guint i = 0; i < names->len; i++) {
		g_autofree char *name = g_strescape(g_ptr_array_index(names, i), NULL);
		g_string_append_printf(manifest, "%s\n", name);
	}
	tw_destination_append(destination, MANIFEST, tw_bytes_of_string(manifest));
}

/* What is replaced moves into the staging folder, and goes when that does. Returns an errno, or 0. */
static int move_into_place(const TwDestination *destination)
{
	const unsigned how = g_file_test(destination->path, G_FILE_TEST_EXISTS) && destination->may_replace
	                         ? RENAME_EXCHANGE
	                         : RENAME_NOREPLACE;
	if (renameat2(AT_FDCWD, destination->draft, AT_FDCWD, destination->path, how) == 0)
		return 0;
	if (errno != EINVAL && errno != ENOSYS)
		return errno;
	/* Some file systems, such as NFS, can do neither in one step. */
	g_autofree char *aside = g_build_filename(destination->staging, "old", NULL);
	if (how == RENAME_EXCHANGE && rename(destination->path, aside) != 0)
		return errno;
	const int failure = rename(destination->draft, destination->path) == 0 ? 0 : errno;
	if (failure && how == RENAME_EXCHANGE)
		rename(aside, destination->path);
	return failure;
}

bool tw_destination_commit(TwDestination *destination, GError **error)
{
	TwOutput *output = destination->output;
	if (!output)
		write_manifest(destination);
	else if (!tw_output_flush(output) || fsync(output->descriptor) != 0)
		destination->failure = output->failure ? output->failure : errno;
	/* Something may have come to be there while the export was being written. */
	if (!destination->failure && !check_vacancy(destination, error))
		return false;
	const int failure = destination->failure ? destination->failure : move_into_place(destination);
	return !failure || tw_fail(error, TW_ERROR_IO, "cannot write %s: %s; nothing was changed",
	                           destination->shown, g_strerror(failure));
}
