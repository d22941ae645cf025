#include "formats/formats.h"

#include <errno.h>
#include <sys/stat.h>

#include "ctf/format.h"
#include "trace/folder.h"
#include "tracewalk/error.h"

/* The first that claims a path gets it. */
static const TwFormat *const formats[] = {
	&ctf_format,
};

typedef struct {
	const TwOpenOptions *options;
	GPtrArray *sources[G_N_ELEMENTS(formats)];
	GHashTable *taken;   /* The traces found, by inode: two paths may lead to one. */
	GHashTable *visited; /* The folders searched for this path, by inode: links may form a loop. */
	GPtrArray *notices;
	size_t found; /* Under this path. */
} Discovery;

static void free_source(TwSource *source)
{
	g_free(source->path);
	g_free(source->name);
	g_free(source);
}

static bool is_new(GHashTable *seen, const char *path)
{
	struct stat status;
	return stat(path, &status) == 0 &&
	       g_hash_table_add(seen,
	                        g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino));
}

static char *last_component(const char *path)
{
	g_autofree char *absolute = g_canonicalize_filename(path, NULL);
	return g_path_get_basename(absolute);
}

/* With no `name`, the trace is named after its own path. */
static void offer(Discovery *discovery, const char *path, const char *name)
{
	for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
		g_autofree char *located = formats[i]->locate(path, discovery->options);
		if (!located)
			continue;
		discovery->found++;
		if (is_new(discovery->taken, located)) {
			const TwSource source = { g_strdup(located), name ? g_strdup(name) : last_component(located) };
			g_ptr_array_add(discovery->sources[i], g_memdup2(&source, sizeof source));
		}
		return;
	}
}

static void search_folder(Discovery *discovery, const char *path, const char *name)
{
	if (!is_new(discovery->visited, path))
		return;
	const size_t found = discovery->found;
	offer(discovery, path, name);
	g_autoptr(GError) error = NULL;
	g_autoptr(GPtrArray) entries = tw_folder_list(path, &error);
	if (!entries && discovery->found == found)
		g_ptr_array_add(discovery->notices, tw_notice_from_error(TW_NOTICE_REMARK, path, error));
	/* Links go last, so that a trace is named by its real place if it has one here. */
	for (int links = 0; entries && links <= 1; links++) {
		for (guint i = 0; i < entries->len; i++) {
			g_autofree char *child = g_build_filename(path, g_ptr_array_index(entries, i), NULL);
			if (!g_file_test(child, G_FILE_TEST_IS_DIR) ||
			    g_file_test(child, G_FILE_TEST_IS_SYMLINK) != links)
				continue;
			g_autofree char *child_name = g_build_filename(name, g_ptr_array_index(entries, i), NULL);
			search_folder(discovery, child, child_name);
		}
	}
}

static bool discover(Discovery *discovery, const char *path, GError **error)
{
	struct stat status;
	if (stat(path, &status) != 0) {
		const int cause = errno;
		g_set_error(error, TW_ERROR, cause == ENOENT ? TW_ERROR_NOT_FOUND : TW_ERROR_IO, "%s: %s%s", path,
		            g_strerror(cause), cause == ENOENT ? "; give a trace's folder, or one above it" : "");
		return false;
	}
	discovery->found = 0;
	g_hash_table_remove_all(discovery->visited);
	const guint notices = discovery->notices->len;
	if (S_ISDIR(status.st_mode)) {
		g_autofree char *name = last_component(path);
		search_folder(discovery, path, name);
	} else {
		offer(discovery, path, NULL);
	}
	if (discovery->found)
		return true;
	if (discovery->notices->len > notices) {
		g_autofree char *obstacle = tw_notice_describe(g_ptr_array_index(discovery->notices, notices));
		g_set_error(error, TW_ERROR, TW_ERROR_IO, "%s: no trace found, but not all of it can be searched: %s",
		            path, obstacle);
	} else {
		g_set_error(
			error, TW_ERROR, TW_ERROR_NOT_FOUND,
			"%s: %s. A CTF trace is a folder with a file named `metadata`; give that folder or one above it",
			path,
			S_ISDIR(status.st_mode) ? "no trace found in or below this folder"
									: "not a trace, nor a file of one");
	}
	return false;
}

bool tw_formats_open(const char *const *paths, const TwOpenOptions *options, TwOpened *opened, GError **error)
{
	g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	Discovery discovery = {
		.options = options, .taken = taken, .visited = visited, .notices = opened->notices
	};
	for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
		discovery.sources[i] = g_ptr_array_new_with_free_func((GDestroyNotify)free_source);

	bool found = true;
	for (const char *const *path = paths; found && *path; path++)
		found = discover(&discovery, *path, error);
	for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
		if (found)
			formats[i]->open(discovery.sources[i], options, opened);
		g_ptr_array_unref(discovery.sources[i]);
	}
	if (found && opened->traces->len == 0) {
		if (opened->first_error)
			g_propagate_error(error, g_steal_pointer(&opened->first_error));
		else
			g_set_error(error, TW_ERROR, TW_ERROR_USAGE, "no trace was named");
		return false;
	}
	g_clear_error(&opened->first_error);
	return found;
}
