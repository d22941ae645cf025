/* One file of bookmarks. */
#include "workspace/bookmark_file.h"

#include <unistd.h>

#include "base/storage.h"
#include "tracewalk/error.h"

char *tw_bookmark_file_path(const char *folder, const char *identity)
{
	return g_strconcat(folder, "/", identity, ".yaml", NULL);
}

TwBookmarkFile *tw_bookmark_file_read(const TwEntryType *type, const char *folder, const char *identity,
                                      const TwTrace *trace)
{
	TwBookmarkFile *file = g_new0(TwBookmarkFile, 1);
	file->type = type;
	file->identity = g_strdup(identity);
	file->path = tw_bookmark_file_path(folder, identity);
	file->trace = trace;

	g_autoptr(GString) text = tw_storage_read(file->path, &file->fault);
	if (text)
		file->bookmarks = tw_bookmarks_decode(type, file->path, text, TW_BOOKMARKS_STORED, &file->fault);
	if (g_error_matches(file->fault, TW_ERROR, TW_ERROR_NOT_FOUND))
		g_clear_error(&file->fault);
	if (text && g_error_matches(file->fault, TW_ERROR, TW_ERROR_INVALID)) {
		file->bookmarks = tw_bookmarks_salvage(type, text);
		file->damaged = g_steal_pointer(&text);
	}
	if (!file->bookmarks)
		file->bookmarks = tw_bookmark_array_new();
	return file;
}

void tw_bookmark_file_free(TwBookmarkFile *file)
{
	if (file->damaged)
		g_string_free(file->damaged, TRUE);
	g_clear_error(&file->fault);
	g_ptr_array_unref(file->bookmarks);
	g_free(file->path);
	g_free(file->identity);
	g_free(file);
}

bool tw_bookmark_file_write(const TwBookmarkFile *file, GError **error)
{
	g_autofree char *text = tw_bookmarks_encode(file->type, file->bookmarks, TW_BOOKMARKS_STORED);
	return tw_storage_replace(file->path, text, error);
}

char *tw_bookmark_file_set_aside(const TwBookmarkFile *file)
{
	g_autofree char *aside = NULL;
	for (unsigned number = 1; !aside || g_file_test(aside, G_FILE_TEST_EXISTS); number++) {
		g_free(aside);
		aside = g_strdup_printf("%s.damaged-%u", file->path, number);
	}
	/* A copy, not a rename: if we are killed between the two steps, the next program still finds the damage.
	 */
	if (!tw_storage_replace_bytes(aside, file->damaged->str, file->damaged->len, NULL))
		return NULL;
	if (tw_bookmark_file_write(file, NULL))
		return g_steal_pointer(&aside);
	unlink(aside);
	return NULL;
}
