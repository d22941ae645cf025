/* From an archive's path to a named folder, by way of the cache. */
#include "formats/archive.h"

#include <string.h>

#include "base/text.h"
#include "formats/archive_cache.h"
#include "formats/packing.h"
#include "trace/folder.h"

const TwArchiveLimits tw_archive_limits = {
	.most_bytes = (uint64_t)256 << 30,
	.most_entries = 1000000,
	.spare_bytes = (uint64_t)1 << 30,
	.spare_percent = 5,
};

#if TW_HAVE_LIBARCHIVE

#include "formats/archive_reader.h"
#include "formats/archive_unpack.h"

bool tw_is_archive(const char *path)
{
	const TwPacking packing = tw_packing_of(path);
	if (packing == TW_PACKING_GZIP || packing == TW_PACKING_COMPRESSED)
		return tw_archive_reader_finds_tar(path);
	return packing != TW_PACKING_NONE;
}

#else

bool tw_is_archive(const char *path)
{
	return tw_packing_of(path) != TW_PACKING_NONE;
}

static bool tw_archive_unpack(const TwArchive *archive, G_GNUC_UNUSED const TwArchiveLimits *limits,
                              G_GNUC_UNUSED TwProgress *progress, GError **error)
{
	return tw_fail(error, TW_ERROR_UNSUPPORTED,
	               "%s: this tracewalk was built without libarchive, so it cannot open archives; "
	               "unpack it by hand and give the folder",
	               archive->path);
}

#endif

static char *without_suffixes(const char *path)
{
	static const char *const suffixes[] = { ".gz",  ".xz",   ".zst", ".zstd", ".bz2", ".tgz",
		                                    ".txz", ".tzst", ".tbz", ".tbz2", ".zip", ".tar" };
	char *name = g_path_get_basename(path);
	for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
		char *dot = strrchr(name, '.');
		if (dot && dot != name && g_ascii_strcasecmp(dot, suffixes[i]) == 0)
			*dot = '\0';
	}
	return name;
}

static void find_top_folder(TwArchive *archive)
{
	g_autoptr(GPtrArray) names = tw_folder_list(archive->root, NULL);
	const char *only = names && names->len == 1 ? g_ptr_array_index(names, 0) : NULL;
	g_autofree char *top = only ? g_build_filename(archive->root, only, NULL) : NULL;
	const bool has_top = top && g_file_test(top, G_FILE_TEST_IS_DIR);
	archive->folder = g_strdup(has_top ? top : archive->root);
	archive->name = has_top ? g_strdup(only) : without_suffixes(archive->path);
}

TwArchive *tw_archive_open(const char *path, const TwArchiveLimits *limits, TwProgress *progress,
                           GError **error)
{
	g_autoptr(TwArchive) archive = g_new0(TwArchive, 1);
	archive->path = g_strdup(path);
	archive->notices = tw_notice_array_new();
	bool is_unpacked = false;
	if (!tw_archive_take_entry(archive, &is_unpacked, error))
		return NULL;
	/* Messages about event data give the real path of a file, which in this way names the archive too. */
	g_autofree char *file_name = g_path_get_basename(path);
	archive->root = g_build_filename(tw_cache_entry_folder(archive->entry), file_name, NULL);

	if (!is_unpacked) {
		if (!tw_archive_unpack(archive, limits, progress, error))
			return NULL;
		tw_archive_publish(archive);
	}
	find_top_folder(archive);
	return g_steal_pointer(&archive);
}

void tw_archive_free(TwArchive *archive)
{
	if (!archive)
		return;
	tw_cache_entry_free(archive->entry);
	g_ptr_array_unref(archive->notices);
	g_free(archive->name);
	g_free(archive->folder);
	g_free(archive->root);
	g_free(archive->path);
	g_free(archive);
}

void tw_archive_restore_paths(const TwArchive *archive, char **text)
{
	GString *restored = g_string_new(*text);
	g_string_replace(restored, archive->root, archive->path, 0);
	g_free(*text);
	*text = g_string_free(restored, FALSE);
}
