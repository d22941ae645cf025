/* From an archive's path to a named folder, by way of the cache. */
#include "formats/archive.h"

#include <string.h>

#include "base/folder.h"
#include "base/text.h"
#include "formats/archive_cache.h"
#include "formats/spool.h"

const TwArchiveLimits tw_archive_limits = {
	.most_bytes = (uint64_t)256 << 30,
	.most_entries = 1000000,
	.spare_bytes = (uint64_t)1 << 30,
	.spare_percent = 5,
};

bool tw_limits_leave_room(const TwArchiveLimits *limits, const struct statvfs *disk, uint64_t bytes)
{
	const uint64_t share = (uint64_t)disk->f_blocks * disk->f_frsize / 100 * limits->spare_percent;
	return (uint64_t)disk->f_bavail * disk->f_frsize >= MIN(limits->spare_bytes, share) + bytes;
}

#if TW_HAVE_LIBARCHIVE

#include "formats/archive_reader.h"

#else

static bool tw_archive_reader_finds_entries(G_GNUC_UNUSED const char *path)
{
	return true;
}

bool tw_archive_unpack(const TwArchive *archive, G_GNUC_UNUSED const char *packed,
                       G_GNUC_UNUSED const TwArchiveLimits *limits, G_GNUC_UNUSED TwProgress *progress,
                       GError **error)
{
	return tw_fail(
		error, TW_ERROR_UNSUPPORTED,
		"%s: this tracewalk was built without libarchive, so it cannot open archives or compressed "
		"files; unpack it by hand",
		archive->path);
}

#endif

char *tw_archive_bare_name(const char *path)
{
	static const char *const suffixes[] = { ".gz",  ".xz",   ".zst", ".zstd", ".bz2", ".tgz",
		                                    ".txz", ".tzst", ".tbz", ".tbz2", ".zip", ".tar" };
	char *name = g_path_get_basename(path);
	for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
		char *dot = strrchr(name, '.');
		if (dot && (size_t)(dot - name) > strspn(name, ".") && g_ascii_strcasecmp(dot, suffixes[i]) == 0)
			*dot = '\0';
	}
	return name;
}

void tw_archive_find_contents(TwArchive *archive, const char *packed)
{
	g_autoptr(GPtrArray) names = tw_folder_list(archive->root, NULL);
	const char *only = names && names->len == 1 ? g_ptr_array_index(names, 0) : NULL;
	g_autofree char *top = only ? g_build_filename(archive->root, only, NULL) : NULL;
	const bool has_top = top && g_file_test(top, G_FILE_TEST_IS_DIR);
	if (top && !has_top && !tw_archive_reader_finds_entries(packed)) {
		archive->file = g_steal_pointer(&top);
		return;
	}
	g_autofree char *given = archive->name;
	archive->folder = g_strdup(has_top ? top : archive->root);
	if (has_top)
		archive->name = g_strdup(only);
	else
		archive->name = archive->is_from_pipe ? g_strdup(given) : tw_archive_bare_name(given);
}

TwArchive *tw_archive_new(const char *path)
{
	TwArchive *archive = g_new0(TwArchive, 1);
	archive->references = 1;
	archive->path = g_strdup(path);
	archive->notices = tw_notice_array_new();
	return archive;
}

bool tw_archive_try_ref(TwArchive *archive)
{
	unsigned references = archive->references;
	while (references > 0 && !atomic_compare_exchange_weak(&archive->references, &references, references + 1))
		continue;
	return references > 0;
}

TwArchive *tw_archive_open(const char *path, const TwArchiveLimits *limits, TwProgress *progress,
                           GError **error)
{
	g_autoptr(TwArchive) archive = tw_archive_new(path);
	bool is_unpacked = false;
	if (!tw_archive_take_entry(archive, &is_unpacked, error))
		return NULL;
	archive->name = g_path_get_basename(path);
	archive->root = g_build_filename(tw_cache_entry_folder(archive->entry), archive->name, NULL);

	if (!is_unpacked) {
		if (!tw_archive_unpack(archive, path, limits, progress, error))
			return NULL;
		tw_archive_publish(archive);
	}
	tw_archive_find_contents(archive, path);
	archive->alias = tw_alias_new(archive->file ? archive->file : archive->root, path);
	return g_steal_pointer(&archive);
}

void tw_archive_free(TwArchive *archive)
{
	if (!archive || --archive->references > 0)
		return;
	tw_alias_free(archive->alias);
	tw_cache_entry_free(archive->entry);
	if (archive->is_from_pipe)
		tw_spool_forget(archive);
	g_ptr_array_unref(archive->notices);
	g_free(archive->name);
	g_free(archive->file);
	g_free(archive->folder);
	g_free(archive->root);
	g_free(archive->path);
	g_free(archive);
}

const TwNotice *tw_archive_notice(const TwArchive *archive, TwNoticeKind kind)
{
	for (guint i = 0; i < archive->notices->len; i++)
		if (tw_notice_kind(g_ptr_array_index(archive->notices, i)) == kind)
			return g_ptr_array_index(archive->notices, i);
	return NULL;
}
