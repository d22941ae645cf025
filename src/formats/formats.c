#include "formats/formats.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/cache.h"
#include "ctf/format.h"
#include "formats/archive.h"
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
	GPtrArray *folders;  /* The same, by path. */
	GPtrArray *notices;
	GPtrArray *archives;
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
	g_ptr_array_add(discovery->folders, g_strdup(path));
	const size_t found = discovery->found;
	offer(discovery, path, name);
	g_autoptr(GError) error = NULL;
	g_autoptr(GPtrArray) entries = tw_folder_list(path, &error);
	if (!entries && discovery->found == found)
		g_ptr_array_add(discovery->notices, tw_notice_from_error(TW_NOTICE_REMARK, path, error));
	for (size_t i = 0; entries && discovery->found == found && i < G_N_ELEMENTS(formats); i++) {
		TwNotice *notice = formats[i]->explain(path, entries);
		if (notice)
			g_ptr_array_add(discovery->notices, notice);
	}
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

static const TwNotice *find_notice(const TwArchive *archive, TwNoticeKind kind)
{
	for (guint i = 0; i < archive->notices->len; i++)
		if (tw_notice_kind(g_ptr_array_index(archive->notices, i)) == kind)
			return g_ptr_array_index(archive->notices, i);
	return NULL;
}

static bool search_archive(Discovery *discovery, const char *path, GError **error)
{
	if (!is_new(discovery->taken, path))
		return true;
	TwArchive *archive = tw_archive_open(path, &tw_archive_limits, discovery->options->progress, error);
	if (!archive)
		return false;
	g_ptr_array_add(discovery->archives, archive);
	for (guint i = 0; i < archive->notices->len; i++)
		g_ptr_array_add(discovery->notices, tw_notice_copy(g_ptr_array_index(archive->notices, i)));
	search_folder(discovery, archive->folder, archive->name);
	if (discovery->found)
		return true;
	const TwNotice *obstacle = find_notice(archive, TW_NOTICE_DAMAGE);
	if (!obstacle)
		obstacle = find_notice(archive, TW_NOTICE_REMARK);
	if (obstacle)
		g_set_error(error, TW_ERROR, TW_ERROR_INVALID, "%s: no trace found in what could be unpacked: %s",
		            path, obstacle->cause);
	else
		g_set_error(
			error, TW_ERROR, TW_ERROR_NOT_FOUND,
			"%s: no trace found in this archive. A CTF trace is a folder with a file named `metadata`; "
			"an archive within an archive must be taken out by hand",
			path);
	return false;
}

/* The first archive in the folders that were searched, or NULL. */
static char *find_archive(const Discovery *discovery)
{
	for (guint f = 0; f < discovery->folders->len; f++) {
		const char *folder = g_ptr_array_index(discovery->folders, f);
		g_autoptr(GPtrArray) entries = tw_folder_list(folder, NULL);
		for (guint i = 0; entries && i < entries->len; i++) {
			g_autofree char *child = g_build_filename(folder, g_ptr_array_index(entries, i), NULL);
			if (tw_is_archive(child))
				return g_steal_pointer(&child);
		}
	}
	return NULL;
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
	g_ptr_array_set_size(discovery->folders, 0);
	if (tw_is_archive(path))
		return search_archive(discovery, path, error);
	const guint notices = discovery->notices->len;
	if (S_ISDIR(status.st_mode)) {
		/* A home folder's traces are not those that were unpacked, perhaps by half, in its cache. */
		g_autofree char *cache = tw_cache_home();
		is_new(discovery->visited, cache);
		g_autofree char *name = last_component(path);
		search_folder(discovery, path, name);
	} else {
		offer(discovery, path, NULL);
	}
	if (discovery->found)
		return true;
	g_autofree char *archive = find_archive(discovery);
	if (archive) {
		g_set_error(error, TW_ERROR, TW_ERROR_NOT_FOUND,
		            "%s: no trace found in or below this folder. An archive is opened only when it is named: "
		            "give %s",
		            path, archive);
	} else if (discovery->notices->len > notices) {
		g_autofree char *obstacle = tw_notice_describe(g_ptr_array_index(discovery->notices, notices));
		g_set_error(error, TW_ERROR, TW_ERROR_IO, "no trace found: %s", obstacle);
	} else {
		g_set_error(error, TW_ERROR, TW_ERROR_NOT_FOUND,
		            "%s: %s. A CTF trace is a folder with a file named `metadata`; give that folder or one "
		            "above it, or name a bare capture's metadata with --metadata",
		            path,
		            S_ISDIR(status.st_mode) ? "no trace found in or below this folder"
		                                    : "not a trace, nor a file of one");
	}
	return false;
}

/* Makes what opening gave speak of the archive, not of the cache. */
static void credit_archive(const TwArchive *archive, TwOpened *opened)
{
	for (guint i = 0; i < opened->traces->len; i++)
		tw_archive_restore_paths(archive, &((TwTrace *)g_ptr_array_index(opened->traces, i))->path);
	for (guint i = 0; i < opened->notices->len; i++) {
		TwNotice *notice = g_ptr_array_index(opened->notices, i);
		tw_archive_restore_paths(archive, &notice->path);
		tw_archive_restore_paths(archive, &notice->cause);
	}
	GError *error = opened->first_error;
	if (!error || !strstr(error->message, archive->root))
		return;
	tw_archive_restore_paths(archive, &error->message);
	const TwNotice *damage = find_notice(archive, TW_NOTICE_DAMAGE);
	if (damage) {
		opened->first_error =
			g_error_new(error->domain, error->code, "%s (%s)", error->message, damage->cause);
		g_error_free(error);
	}
}

bool tw_formats_open(const char *const *paths, const TwOpenOptions *options, TwOpened *opened,
                     GPtrArray *archives, GError **error)
{
	g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
	Discovery discovery = {
		.options = options,
		.taken = taken,
		.visited = visited,
		.folders = folders,
		.notices = opened->notices,
		.archives = archives,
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
	for (guint i = 0; i < archives->len; i++)
		credit_archive(g_ptr_array_index(archives, i), opened);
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
