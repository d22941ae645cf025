/* The copy is a cache entry that is never published, so what a killed program leaves is tidied by the next.
 */
#include "formats/spool.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/cache_disk.h"
#include "base/quantity.h"
#include "base/storage.h"
#include "base/text.h"
#include "formats/archive_cache.h"
#include "formats/archive_tree.h"
#include "formats/packing.h"
#include "formats/pipe.h"

enum {
	BLOCK_BYTES = 256 * 1024,
	REPORT_AFTER_US = G_USEC_PER_SEC / 2,
	REPORT_INTERVAL_US = G_USEC_PER_SEC / 10,
	LISTING_BYTES = 1024,
};

typedef struct Spool Spool;
struct Spool {
	_Atomic(Spool *) next;
	TwArchive *archive;
	char *folder;
	char *lock_path;
};

/* A signal handler walks this list, without the lock. */
static _Atomic(Spool *) spools;
static GRecMutex lock;

static void remove_now(int parent, const char *name)
{
	if (unlinkat(parent, name, 0) == 0)
		return;
	const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	if (folder < 0)
		return;
	/* readdir() allocates. */
	alignas(struct dirent64) char listing[LISTING_BYTES];
	for (ssize_t length; (length = getdents64(folder, listing, sizeof listing)) > 0;) {
		for (ssize_t at = 0; at < length;) {
			const struct dirent64 *entry = (const struct dirent64 *)&listing[at];
			if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
				remove_now(folder, entry->d_name);
			at += entry->d_reclen;
		}
	}
	close(folder);
	unlinkat(parent, name, AT_REMOVEDIR);
}

void tw_spools_remove_now(void)
{
	for (const Spool *spool = spools; spool; spool = spool->next) {
		remove_now(AT_FDCWD, spool->folder);
		unlink(spool->lock_path);
	}
}

static void remember(TwArchive *archive)
{
	Spool *spool = g_new0(Spool, 1);
	spool->archive = archive;
	spool->folder = g_strdup(tw_cache_entry_folder(archive->entry));
	spool->lock_path = g_strconcat(spool->folder, TW_CACHE_LOCK_SUFFIX, NULL);
	spool->next = spools;
	spools = spool;
}

void tw_spool_forget(const TwArchive *archive)
{
	g_rec_mutex_lock(&lock);
	_Atomic(Spool *) *link = &spools;
	while (*link && (*link)->archive != archive)
		link = &(*link)->next;
	Spool *spool = *link;
	if (spool) {
		*link = spool->next;
		g_free(spool->folder);
		g_free(spool->lock_path);
		g_free(spool);
	}
	g_rec_mutex_unlock(&lock);
}

/* Returns the errno of a read that failed, or 0. */
static int copy(int descriptor, TwTree *tree, const char *path, TwProgress *progress)
{
	g_autofree uint8_t *block = g_malloc(BLOCK_BYTES);
	g_autofree char *safe_path = tw_text_safe(path);
	int64_t next_report = g_get_monotonic_time() + REPORT_AFTER_US;
	for (uint64_t size = 0; !tw_tree_error(tree);) {
		const ssize_t length = read(descriptor, block, BLOCK_BYTES);
		if (length < 0 && errno == EAGAIN)
			g_poll(&(GPollFD){ .fd = descriptor, .events = G_IO_IN }, 1, -1);
		else if (length == 0 || (length < 0 && errno != EINTR))
			return length == 0 ? 0 : errno;
		if (length < 0)
			continue;
		tw_tree_write(tree, size, block, length);
		size += length;
		if (progress && g_get_monotonic_time() >= next_report) {
			g_autofree char *activity =
				g_strdup_printf("reading %s: %s", safe_path, tw_format_size(size).text);
			progress->report(activity, -1, progress->data);
			next_report = g_get_monotonic_time() + REPORT_INTERVAL_US;
		}
	}
	return 0;
}

/* A file that the shell has opened for us needs no copy. */
static bool link_to_input(const TwArchive *archive)
{
	static const char input[] = "/proc/self/fd/0";
	return g_file_test(input, G_FILE_TEST_IS_REGULAR) && !tw_is_pipe(input) && access(input, R_OK) == 0 &&
	       lseek(STDIN_FILENO, 0, SEEK_CUR) == 0 && symlink(input, archive->file) == 0;
}

static bool fill(TwArchive *archive, const char *path, const TwArchiveLimits *limits, TwProgress *progress,
                 GError **error)
{
	g_autoptr(TwTree) tree = tw_tree_new(archive, limits);
	const bool is_input = tw_leads_to_standard_input(path);
	if (is_input && link_to_input(archive))
		return true;
	const int descriptor = is_input ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
	int refusal = descriptor < 0 ? errno : 0;
	g_autofree char *name = g_path_get_basename(archive->file);
	if (!refusal && tw_tree_begin_file(tree, name, 0, true)) {
		refusal = copy(descriptor, tree, archive->path, progress);
		tw_tree_end_file(tree, 0);
	}
	if (!is_input && descriptor >= 0)
		close(descriptor);
	if (progress)
		progress->report("reading", 1, progress->data);
	if (refusal)
		return tw_fail_on_path(error, "read", archive->path, refusal);
	if (tw_tree_error(tree))
		g_propagate_error(error, g_error_copy(tw_tree_error(tree)));
	return !tw_tree_error(tree);
}

TwArchive *tw_spool_new(const char *shown, GError **error)
{
	g_autoptr(GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new(&lock);
	g_autoptr(TwArchive) archive = tw_archive_new(shown);
	archive->is_from_pipe = true;
	const TwCacheKey key = { .kind = "pipe", .contents = shown, .subject = shown, .source = shown };
	if (!tw_archive_add_entry(archive, &key, error))
		return NULL;
	remember(archive);
	return g_steal_pointer(&archive);
}

static TwArchive *read_pipe(const char *path, const char *shown, const TwArchiveLimits *limits,
                            TwProgress *progress, GError **error)
{
	g_autoptr(TwArchive) archive = tw_spool_new(shown, error);
	if (!archive)
		return NULL;
	archive->name = tw_pipe_trace_name(path);
	const char *folder = tw_cache_entry_folder(archive->entry);
	g_autofree char *file_name = g_path_get_basename(archive->name);
	archive->root = g_build_filename(folder, "piped", NULL);
	archive->file = g_build_filename(archive->root, file_name, NULL);
	if (!fill(archive, path, limits, progress, error))
		return NULL;
	if (tw_packing_of(archive->file) != TW_PACKING_NONE) {
		g_autofree char *packed = g_steal_pointer(&archive->file);
		g_free(archive->root);
		archive->root = g_build_filename(folder, "unpacked", NULL);
		if (!tw_archive_unpack(archive, packed, limits, progress, error))
			return NULL;
		tw_archive_find_contents(archive, packed);
		unlink(packed);
	}
	archive->alias = tw_alias_new(archive->file ? archive->file : archive->root, shown);
	return g_steal_pointer(&archive);
}

TwArchive *tw_spool_open(const char *path, const TwArchiveLimits *limits, TwProgress *progress,
                         GError **error)
{
	const char *shown = tw_pipe_shown_name(path);
	g_autoptr(GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new(&lock);
	for (const Spool *spool = spools; spool; spool = spool->next)
		if (spool->archive->root && g_str_equal(spool->archive->path, shown) &&
		    tw_archive_try_ref(spool->archive))
			return spool->archive;
	return tw_pipe_check(path, error) ? read_pipe(path, shown, limits, progress, error) : NULL;
}
