#include "formats/archive_cache.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/stamp.h"
#include "base/storage.h"
#include "base/text.h"

#define VERSION 1
#define DAMAGE_PREFIX "damage: "
#define REMARK_PREFIX "remark: "

static void read_notices(TwArchive *archive)
{
	for (const char *const *note = tw_cache_entry_notes(archive->entry); *note; note++) {
		const bool is_remark = g_str_has_prefix(*note, REMARK_PREFIX);
		const char *colon = strstr(*note, ": ");
		g_ptr_array_add(archive->notices,
		                tw_notice_new(is_remark ? TW_NOTICE_REMARK : TW_NOTICE_DAMAGE, archive->path,
		                              TW_NO_OFFSET, "%s", colon ? colon + 2 : *note));
	}
}

bool tw_archive_add_entry(TwArchive *archive, const TwCacheKey *key, GError **error)
{
	g_autofree char *home = tw_cache_home();
	archive->entry = tw_cache_add(key);
	const int cause = errno;
	if (!archive->entry)
		archive->entry = tw_cache_add_temporary(key);
	return archive->entry ||
	       tw_fail(error, TW_ERROR_IO,
	               "%s: cannot unpack it in %s (%s) or in %s (%s); set XDG_CACHE_HOME, or unpack it by hand",
	               archive->path, home, g_strerror(cause), g_get_tmp_dir(), g_strerror(errno));
}

bool tw_archive_take_entry(TwArchive *archive, bool *is_unpacked, GError **error)
{
	g_autofree char *real = realpath(archive->path, NULL);
	if (!real)
		return tw_fail_on_path(error, "read", archive->path, errno);
	g_autoptr(TwFile) readable = tw_file_open(archive->path, error);
	if (!readable)
		return false;
	/* It is unpacked under the name that it was opened by, which may be a link's. */
	g_autofree char *name = g_path_get_basename(archive->path);
	g_autofree char *place = g_build_filename(real, name, NULL);
	g_autofree char *contents = g_strdup_printf("%d %" PRIx64 " %s", VERSION, tw_file_stamp(real), place);
	const TwCacheKey key = { .kind = "archive", .contents = contents, .subject = place, .source = real };
	archive->entry = tw_cache_find(&key);
	*is_unpacked = archive->entry != NULL;
	if (*is_unpacked)
		read_notices(archive);
	return *is_unpacked || tw_archive_add_entry(archive, &key, error);
}

void tw_archive_publish(const TwArchive *archive)
{
	g_autoptr(GPtrArray) notes = g_ptr_array_new_null_terminated(1, g_free, true);
	for (guint i = 0; i < archive->notices->len; i++) {
		const TwNotice *notice = g_ptr_array_index(archive->notices, i);
		const char *prefix = notice->kind == TW_NOTICE_REMARK ? REMARK_PREFIX : DAMAGE_PREFIX;
		g_ptr_array_add(notes, g_strconcat(prefix, notice->cause, NULL));
	}
	/* After a power cut, there must be no entry without its files. */
	if (tw_cache_entry_sync(archive->entry))
		tw_cache_entry_publish(archive->entry, (const char *const *)notes->pdata);
}
