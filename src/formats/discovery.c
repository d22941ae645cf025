#include "formats/discovery_private.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/cache.h"
#include "base/folder.h"
#include "formats/log/format.h"
#include "formats/packing.h"
#include "formats/pipe.h"
#include "formats/seen.h"
#include "formats/sniff.h"
#include "formats/spool.h"
#include "formats/table.h"
#include "tracewalk/error.h"

enum {
	/* Of the files in a folder that has no trace, so many are looked at for something to suggest. */
	MOST_FILES_SUGGESTED_FROM = 500,
};

static void free_source(TwSource *source)
{
	g_free(source->path);
	g_free(source->name);
	g_free(source);
}

TwDiscovery *tw_discovery_new(const TwOpenOptions *options, const TwFormat *forced, GPtrArray *notices,
                              GPtrArray *archives)
{
	TwDiscovery *discovery = g_new(TwDiscovery, 1);
	*discovery = (TwDiscovery){
		.options = options,
		.unforced = *options,
		.forced = forced,
		.sources = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
		.taken = tw_seen_new(),
		.notices = notices,
		.archives = archives,
		.visited = tw_seen_new(),
		.files = g_ptr_array_new_with_free_func(g_free),
	};
	discovery->unforced.input_format = NULL;
	log_pin_definitions();
	for (const TwFormat *const *format = tw_all_formats; *format; format++)
		g_hash_table_insert(discovery->sources, (gpointer)*format,
		                    g_ptr_array_new_with_free_func((GDestroyNotify)free_source));
	return discovery;
}

void tw_discovery_free(TwDiscovery *discovery)
{
	g_hash_table_unref(discovery->sources);
	g_hash_table_unref(discovery->taken);
	g_hash_table_unref(discovery->visited);
	g_ptr_array_unref(discovery->files);
	g_free(discovery);
	log_unpin_definitions();
}

const GPtrArray *tw_discovery_sources(const TwDiscovery *discovery, const TwFormat *format)
{
	return g_hash_table_lookup(discovery->sources, format);
}

const TwOpenOptions *tw_discovery_options(const TwDiscovery *discovery, const TwFormat *format)
{
	return format == discovery->forced ? discovery->options : &discovery->unforced;
}

char *tw_last_component(const char *path)
{
	g_autofree char *absolute = g_canonicalize_filename(path, NULL);
	return g_path_get_basename(absolute);
}

void tw_discovery_take(TwDiscovery *discovery, const TwClaim *claim, const char *name)
{
	discovery->found++;
	if (!tw_seen_add(discovery->taken, claim->path))
		return;
	const TwSource source = { .path = g_strdup(claim->path),
		                      .name = name ? g_strdup(name) : tw_last_component(claim->path),
		                      .is_growing = discovery->live && discovery->live->is_growing,
		                      .is_fed = discovery->live && discovery->live->is_fed };
	g_ptr_array_add(g_hash_table_lookup(discovery->sources, claim->format),
	                g_memdup2(&source, sizeof source));
}

TwClaim tw_discovery_claim(const TwDiscovery *discovery, const char *path)
{
	const TwFormat *forced = discovery->forced;
	TwClaim own = tw_claim_file(path, &discovery->unforced);
	if (!forced)
		return own;
	/* Beside other paths, a file that is recognised is forced only from one kind of text to another. */
	const bool is_forcible = forced->only_when_named && tw_may_be_log(path);
	if (own.format && !discovery->is_alone && !is_forcible)
		return own;
	char *located = forced->locate(path, discovery->options);
	/* A format of folders can make nothing of a file that lies in none of its own. */
	if (!located && forced->has_folders)
		return own;
	tw_claim_clear(&own);
	return (TwClaim){ forced, located ? located : g_strdup(path) };
}

static void offer(TwDiscovery *discovery, const char *path, const char *name, bool is_folder)
{
	g_auto(TwClaim) claim = { 0 };
	if (discovery->seeking == SEEK_LOGS && !is_folder)
		claim = tw_claim_file(path, &discovery->unforced);
	if (claim.format && discovery->forced && discovery->forced->only_when_named)
		claim.format = discovery->forced;
	for (const TwFormat *const *format = tw_all_formats; *format && !claim.format; format++) {
		if ((*format)->only_when_named || (*format)->has_folders != is_folder ||
		    (discovery->seeking == SEEK_FORCED && *format != discovery->forced))
			continue;
		claim.path = (*format)->locate(path, tw_discovery_options(discovery, *format));
		claim.format = claim.path ? *format : NULL;
	}
	if (claim.format)
		tw_discovery_take(discovery, &claim, name);
}

static void explain_folder(TwDiscovery *discovery, const char *path, const GPtrArray *entries,
                           const GError *error)
{
	if (discovery->seeking != SEEK_TRACES)
		return;
	if (!entries)
		g_ptr_array_add(discovery->notices, tw_notice_from_error(TW_NOTICE_REMARK, path, error));
	/* Its metadata may be yet to come. */
	if (discovery->live && !discovery->live->is_complete)
		return;
	for (const TwFormat *const *format = tw_all_formats; entries && *format; format++) {
		TwNotice *notice = (*format)->explain ? (*format)->explain(path, entries) : NULL;
		if (notice)
			g_ptr_array_add(discovery->notices, notice);
	}
}

static void pass_file(TwDiscovery *discovery, const char *path, const char *name, const struct stat *status)
{
	const size_t found = discovery->found;
	offer(discovery, path, name, false);
	if (discovery->live && discovery->found == found && status->st_size < TELLING_BINARY_BYTES)
		tw_vigil_add_status(discovery->live->vigil, path, status);
	if (discovery->files->len < MOST_FILES_SUGGESTED_FROM)
		g_ptr_array_add(discovery->files, g_strdup(path));
}

static void search_folder(TwDiscovery *discovery, const char *path, const char *name)
{
	if (!tw_seen_add(discovery->visited, path))
		return;
	if (discovery->live)
		tw_vigil_add_folder(discovery->live->vigil, path);
	const size_t found = discovery->found;
	offer(discovery, path, name, true);
	const bool is_trace = discovery->found > found;
	g_autoptr(GError) error = NULL;
	g_autoptr(GPtrArray) entries = tw_folder_list(path, &error);
	if (!is_trace)
		explain_folder(discovery, path, entries, error);
	/* Links go last, so that a trace is named by its real place if it has one here. */
	for (int links = 0; entries && links <= 1; links++) {
		for (guint i = 0; i < entries->len; i++) {
			const char *entry = g_ptr_array_index(entries, i);
			g_autofree char *child = g_build_filename(path, entry, NULL);
			struct stat status;
			if (g_file_test(child, G_FILE_TEST_IS_SYMLINK) != links || stat(child, &status) != 0)
				continue;
			g_autofree char *child_name = g_build_filename(name, entry, NULL);
			if (S_ISDIR(status.st_mode))
				search_folder(discovery, child, child_name);
			/* A trace may have thousands of streams, whose names have no dot. */
			if (S_ISREG(status.st_mode) && (!is_trace || strchr(entry, '.')))
				pass_file(discovery, child, child_name, &status);
		}
	}
}

static bool search(TwDiscovery *discovery, const char *path, const char *name, Seeking seeking, bool in_cache)
{
	discovery->seeking = seeking;
	g_hash_table_remove_all(discovery->visited);
	g_ptr_array_set_size(discovery->files, 0);
	/* A home folder's traces are not those that were unpacked, perhaps by half, in its cache. */
	g_autofree char *cache = tw_cache_home();
	if (!in_cache)
		tw_seen_add(discovery->visited, cache);
	search_folder(discovery, path, name);
	return discovery->found > 0;
}

bool tw_discovery_search(TwDiscovery *discovery, const char *path, const char *name, bool in_cache)
{
	const bool picks = discovery->forced && !discovery->forced->only_when_named;
	return (picks && search(discovery, path, name, SEEK_FORCED, in_cache)) ||
	       search(discovery, path, name, SEEK_TRACES, in_cache);
}

/* With no `name`, the trace is named after its own path. */
static bool add_file(TwDiscovery *discovery, const char *path, const char *name, GError **error)
{
	g_auto(TwClaim) claim = tw_discovery_claim(discovery, path);
	if (!claim.format)
		return tw_refuse_file(path, name != NULL, error);
	tw_discovery_take(discovery, &claim, name);
	return true;
}

static bool search_archive(TwDiscovery *discovery, const TwArchive *archive, GError **error)
{
	if (tw_discovery_search(discovery, archive->folder, archive->name, true) ||
	    search(discovery, archive->folder, archive->name, SEEK_LOGS, true))
		return true;
	const TwNotice *obstacle = tw_archive_notice(archive, TW_NOTICE_DAMAGE);
	if (!obstacle)
		obstacle = tw_archive_notice(archive, TW_NOTICE_REMARK);
	if (obstacle) {
		g_set_error(error, TW_ERROR, TW_ERROR_INVALID, "%s: no trace found in what could be unpacked: %s",
		            archive->path, obstacle->cause);
		return false;
	}
	const char *only = discovery->files->len == 1 ? g_ptr_array_index(discovery->files, 0) : NULL;
	if (only && (discovery->forced || tw_sniff(only) == TW_SNIFFED_PERF)) {
		g_autofree char *name = g_build_filename(archive->name, only + strlen(archive->folder), NULL);
		return add_file(discovery, only, name, error);
	}
	g_set_error(
		error, TW_ERROR, TW_ERROR_NOT_FOUND,
		"%s: no trace found in this archive: no folder with a CTF `metadata` file, no trace.dat and no "
		"log. An archive within an archive must be taken out by hand",
		archive->path);
	return false;
}

/* Takes over `archive`, which is NULL if it could not be opened. */
static bool add_archive(TwDiscovery *discovery, TwArchive *archive, GError **error)
{
	if (!archive)
		return false;
	g_ptr_array_add(discovery->archives, archive);
	for (guint i = 0; i < archive->notices->len; i++)
		g_ptr_array_add(discovery->notices, tw_notice_copy(g_ptr_array_index(archive->notices, i)));
	return archive->file ? add_file(discovery, archive->file, archive->name, error)
	                     : search_archive(discovery, archive, error);
}

static bool add_packed_file(TwDiscovery *discovery, const char *path, GError **error)
{
	g_autoptr(GError) cause = NULL;
	if (!tw_seen_add(discovery->taken, path))
		return true;
	TwArchive *archive = tw_archive_open(path, &tw_archive_limits, discovery->options->progress, &cause);
	if (add_archive(discovery, archive, &cause))
		return true;
	/* Like any other file, a compressed one that is no trace itself stands for the trace that it lies in. */
	g_auto(TwClaim) around = { 0 };
	if (archive && archive->file)
		around = tw_claim_file(path, &discovery->unforced);
	if (around.format)
		tw_discovery_take(discovery, &around, NULL);
	else
		g_propagate_error(error, g_steal_pointer(&cause));
	return around.format != NULL;
}

bool tw_discovery_check_passed_over(const TwDiscovery *discovery, const char *path, GError **error)
{
	for (guint i = 0; i < discovery->files->len; i++) {
		const char *file = g_ptr_array_index(discovery->files, i);
		if (tw_sniff(file) == TW_SNIFFED_PERF)
			return tw_refuse_file(file, false, error);
		const bool is_packed = tw_packing_of(file) != TW_PACKING_NONE;
		g_auto(TwClaim) claim = is_packed ? (TwClaim){ 0 } : tw_claim_file(file, &discovery->unforced);
		if (!is_packed && !claim.format)
			continue;
		g_set_error(error, TW_ERROR, TW_ERROR_NOT_FOUND,
		            "%s: no trace found in or below this folder. %s is opened only when it is named: give %s",
		            path, is_packed ? "An archive" : "A log", file);
		return false;
	}
	return true;
}

static bool add_folder(TwDiscovery *discovery, const char *path, GError **error)
{
	const guint notices = discovery->notices->len;
	g_autofree char *name = tw_last_component(path);
	if (tw_discovery_search(discovery, path, name, false))
		return true;
	if (!tw_discovery_check_passed_over(discovery, path, error))
		return false;
	if (discovery->notices->len > notices) {
		g_autofree char *obstacle = tw_notice_describe(g_ptr_array_index(discovery->notices, notices));
		g_set_error(error, TW_ERROR, TW_ERROR_IO, "no trace found: %s", obstacle);
	} else {
		g_set_error(error, TW_ERROR, TW_ERROR_NOT_FOUND,
		            "%s: no trace found in or below this folder. A CTF trace is a folder with a file named "
		            "`metadata`; give that folder or one above it, or name a bare capture's metadata with "
		            "--metadata",
		            path);
	}
	return false;
}

bool tw_discovery_add(TwDiscovery *discovery, const char *path, bool is_alone, GError **error)
{
	discovery->found = 0;
	discovery->is_alone = is_alone;
	if (tw_is_pipe(path))
		return add_archive(
			discovery, tw_spool_open(path, &tw_archive_limits, discovery->options->progress, error), error);
	struct stat status;
	if (stat(path, &status) != 0) {
		const int cause = errno;
		g_set_error(error, TW_ERROR, cause == ENOENT ? TW_ERROR_NOT_FOUND : TW_ERROR_IO, "%s: %s%s", path,
		            g_strerror(cause), cause == ENOENT ? "; give a trace's folder, or one above it" : "");
		return false;
	}
	if (S_ISDIR(status.st_mode))
		return add_folder(discovery, path, error);
	if (!S_ISREG(status.st_mode)) {
		g_set_error(error, TW_ERROR, TW_ERROR_NOT_FOUND,
		            "%s: not a trace: it is a %s. Save what it gives to a file, or pipe that in", path,
		            S_ISSOCK(status.st_mode) ? "socket" : "device");
		return false;
	}
	return tw_packing_of(path) == TW_PACKING_NONE ? add_file(discovery, path, NULL, error)
	                                              : add_packed_file(discovery, path, error);
}
