/*
 * An entry is a folder ID, ID.lock, which its users hold shared and whoever removes it holds alone, and
 * ID.yaml, which is written last and removed first. Each unpacking has a new ID, so no program waits for
 * another.
 */
#include "formats/archive_cache.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/paths.h"
#include "base/storage.h"
#include "base/text.h"
#include "base/yaml.h"
#include "base/yaml_writer.h"
#include "trace/folder.h"

#define LOCK_SUFFIX ".lock"
#define MANIFEST_SUFFIX ".yaml"

enum {
	VERSION = 1,
	/* An ID is a digest of the archive's path, one of its state, and a random part. */
	DIGEST_LENGTH = 16,
	SAMPLE_BYTES = 4096,
	MOST_ATTEMPTS = 8,
};

struct TwCacheEntry {
	char *folder;
	int lock;
	bool is_temporary;
	bool is_complete;
};

/* An entry as a survey of the cache sees it. */
typedef struct {
	char *folder;
	uint64_t bytes;
	int64_t used;
} Stored;

char *tw_cache_home(void)
{
	g_autofree char *name = g_strdup_printf("archives-%d", VERSION);
	return tw_user_path(TW_HOME_CACHE, name);
}

static char *temporary_home(void)
{
	return g_strdup_printf("%s/tracewalk-archives-%d-%ju", g_get_tmp_dir(), VERSION, (uintmax_t)geteuid());
}

/* Anyone can make a folder or a link of the temporary home's name. */
static bool is_private_folder(const char *path)
{
	struct stat status;
	return lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
	       (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

char *tw_cache_key(const char *path, GError **error)
{
	struct stat status;
	g_autofree char *real = realpath(path, NULL);
	if (!real || stat(real, &status) != 0) {
		tw_fail_on_path(error, "read", path, errno);
		return NULL;
	}
	g_autoptr(TwFile) file = tw_file_open(path, error);
	if (!file)
		return NULL;
	g_autofree char *name = g_path_get_basename(path);
	g_autofree char *place = g_build_filename(real, name, NULL);
	g_autofree char *place_digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, place, -1);

	/* File times can be coarse, so both ends count too. Most formats have a checksum there. */
	const int64_t facts[] = { (int64_t)status.st_ino, status.st_size,        status.st_mtim.tv_sec,
		                      status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec };
	g_autoptr(GChecksum) state = g_checksum_new(G_CHECKSUM_SHA256);
	g_checksum_update(state, (const uint8_t *)facts, sizeof facts);
	const uint64_t ends[] = { 0, MAX(status.st_size, SAMPLE_BYTES) - SAMPLE_BYTES };
	for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
		uint8_t sample[SAMPLE_BYTES];
		g_checksum_update(state, sample, (gssize)tw_file_read(file, ends[i], sample, sizeof sample));
	}
	return g_strdup_printf("%.*s%.*s", DIGEST_LENGTH, place_digest, DIGEST_LENGTH,
	                       g_checksum_get_string(state));
}

/* Each file, folder and link counts for a block besides its contents. Links are not followed. */
static uint64_t measure_tree(const char *path)
{
	struct stat status;
	if (lstat(path, &status) != 0)
		return 0;
	uint64_t bytes = 4096 + (S_ISREG(status.st_mode) ? status.st_size : 0);
	g_autoptr(GPtrArray) names = S_ISDIR(status.st_mode) ? tw_folder_list(path, NULL) : NULL;
	for (guint i = 0; names && i < names->len; i++) {
		g_autofree char *child = g_build_filename(path, g_ptr_array_index(names, i), NULL);
		bytes += measure_tree(child);
	}
	return bytes;
}

static bool remove_tree(const char *path)
{
	struct stat status;
	if (lstat(path, &status) != 0)
		return errno == ENOENT;
	g_autoptr(GPtrArray) names = S_ISDIR(status.st_mode) ? tw_folder_list(path, NULL) : NULL;
	for (guint i = 0; names && i < names->len; i++) {
		g_autofree char *child = g_build_filename(path, g_ptr_array_index(names, i), NULL);
		remove_tree(child);
	}
	return remove(path) == 0;
}

/* Returns the descriptor that holds the lock, or -1. */
static int lock_entry(const char *folder, int flags, int operation)
{
	g_autofree char *path = g_strconcat(folder, LOCK_SUFFIX, NULL);
	const int lock = open(path, flags | O_CLOEXEC, 0600);
	if (lock < 0)
		return -1;
	/* The entry may have been removed between opening and locking. */
	if (flock(lock, operation | LOCK_NB) == 0 && access(path, F_OK) == 0)
		return lock;
	const int cause = errno;
	close(lock);
	errno = cause;
	return -1;
}

/* The lock goes last, so that what an interrupted removal leaves is found again. */
static bool remove_locked_entry(const char *folder)
{
	g_autofree char *manifest = g_strconcat(folder, MANIFEST_SUFFIX, NULL);
	g_autofree char *lock = g_strconcat(folder, LOCK_SUFFIX, NULL);
	return remove_tree(manifest) && remove_tree(folder) && remove_tree(lock);
}

static bool evict(const char *folder)
{
	const int lock = lock_entry(folder, O_RDWR, LOCK_EX);
	if (lock < 0)
		return false;
	const bool is_removed = remove_locked_entry(folder);
	close(lock);
	return is_removed;
}

/* NULL unless the entry is complete. */
static TwYaml *load_manifest(const char *folder, uint64_t *bytes)
{
	g_autofree char *path = g_strconcat(folder, MANIFEST_SUFFIX, NULL);
	g_autoptr(TwYaml) manifest = tw_yaml_load(path, NULL);
	int64_t stated = -1;
	if (!manifest || !tw_yaml_expect_version(manifest, VERSION, NULL) ||
	    !tw_yaml_read_integer(tw_yaml_find(manifest, "bytes"), &stated, NULL) || stated < 0)
		return NULL;
	*bytes = stated;
	return g_steal_pointer(&manifest);
}

static const struct {
	const char *key;
	TwNoticeKind kind;
} notice_lists[] = { { "damage", TW_NOTICE_DAMAGE }, { "remarks", TW_NOTICE_REMARK } };

static void read_notices(const TwYaml *manifest, const char *path, GPtrArray *notices)
{
	for (size_t i = 0; i < G_N_ELEMENTS(notice_lists); i++) {
		const TwYaml *list = tw_yaml_find(manifest, notice_lists[i].key);
		for (size_t n = 0; list && n < tw_yaml_count(list); n++) {
			const char *cause = tw_yaml_text(tw_yaml_child(list, n));
			if (cause)
				g_ptr_array_add(notices,
				                tw_notice_new(notice_lists[i].kind, path, TW_NO_OFFSET, "%s", cause));
		}
	}
}

static void write_notices(TwYamlWriter *writer, const GPtrArray *notices)
{
	for (size_t i = 0; i < G_N_ELEMENTS(notice_lists); i++) {
		tw_yaml_begin_list(writer, notice_lists[i].key);
		for (guint n = 0; n < notices->len; n++) {
			const TwNotice *notice = g_ptr_array_index(notices, n);
			if (notice->kind == notice_lists[i].kind)
				tw_yaml_write_string(writer, NULL, notice->cause);
		}
		tw_yaml_end_list(writer);
	}
}

/* The time of its lock file is when an entry was last used. */
static void mark_used(int lock)
{
	struct timespec now;
	clock_gettime(CLOCK_REALTIME, &now);
	futimens(lock, (const struct timespec[]){ now, now });
}

static TwCacheEntry *entry_new(const char *folder, int lock)
{
	TwCacheEntry *entry = g_new(TwCacheEntry, 1);
	*entry = (TwCacheEntry){ .folder = g_strdup(folder), .lock = lock };
	return entry;
}

TwCacheEntry *tw_cache_find(const char *key, const char *path, GPtrArray *notices)
{
	g_autofree char *home = tw_cache_home();
	g_auto(GStrv) ids = tw_storage_list(home, MANIFEST_SUFFIX, NULL);
	for (char **id = ids; id && *id; id++) {
		g_autofree char *folder = g_build_filename(home, *id, NULL);
		const int lock = g_str_has_prefix(*id, key) ? lock_entry(folder, O_RDONLY, LOCK_SH) : -1;
		if (lock < 0)
			continue;
		uint64_t bytes = 0;
		g_autoptr(TwYaml) manifest = load_manifest(folder, &bytes);
		/* Programs that clean caches remove single files. */
		if (manifest && measure_tree(folder) == bytes) {
			read_notices(manifest, path, notices);
			TwCacheEntry *entry = entry_new(folder, lock);
			entry->is_complete = true;
			mark_used(lock);
			return entry;
		}
		close(lock);
	}
	return NULL;
}

/* On failure errno says why. It tries again because another program may tidy away what has no lock yet. */
static TwCacheEntry *add_in(const char *home, const char *key, bool is_temporary)
{
	for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
		if (g_mkdir_with_parents(home, 0700) != 0)
			continue;
		if (is_temporary && !is_private_folder(home)) {
			errno = EPERM;
			continue;
		}
		g_autofree char *folder = g_strdup_printf("%s/%s-%08x", home, key, g_random_int());
		const int lock = lock_entry(folder, O_RDWR | O_CREAT | O_EXCL, LOCK_SH);
		if (lock < 0)
			continue;
		TwCacheEntry *entry = entry_new(folder, lock);
		entry->is_temporary = is_temporary;
		if (mkdir(folder, 0700) == 0)
			return entry;
		const int cause = errno;
		tw_cache_entry_free(entry);
		errno = cause;
	}
	return NULL;
}

TwCacheEntry *tw_cache_add(const char *key, const char *path, GError **error)
{
	g_autofree char *home = tw_cache_home();
	g_autofree char *fallback = temporary_home();
	TwCacheEntry *entry = add_in(home, key, false);
	const int cause = errno;
	if (!entry)
		entry = add_in(fallback, key, true);
	if (!entry)
		tw_fail(error, TW_ERROR_IO,
		        "%s: cannot unpack it in %s (%s) or in %s (%s); set XDG_CACHE_HOME, or unpack it by hand",
		        path, home, g_strerror(cause), fallback, g_strerror(errno));
	return entry;
}

void tw_cache_entry_free(TwCacheEntry *entry)
{
	if (!entry)
		return;
	if (entry->is_complete)
		mark_used(entry->lock);
	else
		remove_locked_entry(entry->folder);
	close(entry->lock);
	if (entry->is_temporary) {
		g_autofree char *home = g_path_get_dirname(entry->folder);
		rmdir(home);
	}
	g_free(entry->folder);
	g_free(entry);
}

const char *tw_cache_entry_folder(const TwCacheEntry *entry)
{
	return entry->folder;
}

void tw_cache_entry_complete(TwCacheEntry *entry, const GPtrArray *notices)
{
	/* After a power cut, there must be no manifest without its files. */
	if (entry->is_temporary || syncfs(entry->lock) != 0)
		return;
	TwYamlWriter *writer = tw_yaml_writer_new(VERSION);
	write_notices(writer, notices);
	tw_yaml_write_integer(writer, "bytes", (int64_t)measure_tree(entry->folder));
	g_autofree char *text = tw_yaml_writer_finish(writer);
	g_autofree char *manifest = g_strconcat(entry->folder, MANIFEST_SUFFIX, NULL);
	entry->is_complete = tw_storage_replace(manifest, text, NULL);
	mark_used(entry->lock);
}

static void clear_stored(Stored *stored)
{
	g_free(stored->folder);
}

static int compare_use(const Stored *a, const Stored *b)
{
	return (a->used > b->used) - (a->used < b->used);
}

/* The entries in `home`, least recently used first. Incomplete ones have no bytes. */
static GArray *survey(const char *home)
{
	GArray *entries = g_array_new(FALSE, FALSE, sizeof(Stored));
	g_array_set_clear_func(entries, (GDestroyNotify)clear_stored);
	g_auto(GStrv) ids = tw_storage_list(home, LOCK_SUFFIX, NULL);
	for (char **id = ids; id && *id; id++) {
		Stored stored = { .folder = g_build_filename(home, *id, NULL) };
		tw_yaml_free(load_manifest(stored.folder, &stored.bytes));
		g_autofree char *lock = g_strconcat(stored.folder, LOCK_SUFFIX, NULL);
		struct stat status;
		if (stat(lock, &status) == 0)
			stored.used = status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000;
		g_array_append_val(entries, stored);
	}
	g_array_sort(entries, (GCompareFunc)compare_use);
	return entries;
}

static bool are_of_one_archive(const char *folder, const char *other)
{
	return strncmp(strrchr(folder, '/') + 1, strrchr(other, '/') + 1, DIGEST_LENGTH) == 0;
}

/* An entry's own lock is not relied on, since on NFS a process does not lock itself out. */
static bool evict_other(const Stored *stored, const TwCacheEntry *entry)
{
	return strcmp(stored->folder, entry->folder) != 0 && evict(stored->folder);
}

static void tidy_home(const char *home, const TwCacheEntry *entry, uint64_t most_bytes)
{
	g_autoptr(GArray) entries = survey(home);
	uint64_t total = 0;
	for (guint i = 0; i < entries->len; i++) {
		Stored *stored = &g_array_index(entries, Stored, i);
		if ((stored->bytes == 0 || are_of_one_archive(stored->folder, entry->folder)) &&
		    evict_other(stored, entry))
			stored->bytes = 0;
		total += stored->bytes;
	}
	for (guint i = 0; i < entries->len && total > most_bytes; i++) {
		const Stored *stored = &g_array_index(entries, Stored, i);
		if (evict_other(stored, entry))
			total -= stored->bytes;
	}
}

void tw_cache_tidy(const TwCacheEntry *entry, uint64_t most_bytes)
{
	g_autofree char *home = tw_cache_home();
	g_autofree char *fallback = temporary_home();
	tidy_home(home, entry, most_bytes);
	if (is_private_folder(fallback))
		tidy_home(fallback, entry, 0);
}

bool tw_cache_make_room(const TwCacheEntry *entry)
{
	g_autofree char *home = g_path_get_dirname(entry->folder);
	g_autoptr(GArray) entries = survey(home);
	for (guint i = 0; i < entries->len; i++)
		if (evict_other(&g_array_index(entries, Stored, i), entry))
			return true;
	return false;
}
