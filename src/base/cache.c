/* Finding, making and publishing the cache's entries. */
#include "base/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/cache_disk.h"
#include "base/paths.h"
#include "base/storage.h"
#include "base/text.h"
#include "base/yaml_writer.h"

#define DEFAULT_CAP ((uint64_t)32 << 30)

enum {
	CONTENTS_DIGITS = 32,
	SUBJECT_DIGITS = 16,
	MOST_ATTEMPTS = 8,
};

struct TwCacheEntry {
	char *folder;
	char *source;
	GPtrArray *notes;
	uint64_t bytes;
	int lock;
	bool is_temporary;
	bool is_published;
};

char *tw_cache_home(void)
{
	return tw_user_path(TW_HOME_CACHE, "entries-" G_STRINGIFY(TW_CACHE_VERSION));
}

static char *temporary_home(void)
{
	return g_strdup_printf("%s/tracewalk-entries-%d-%ju", g_get_tmp_dir(), TW_CACHE_VERSION,
	                       (uintmax_t)geteuid());
}

/* Anyone can make a folder or a link of the temporary home's name. */
static bool is_private_folder(const char *path)
{
	struct stat status;
	return lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
	       (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

static bool parse_size(const char *text, uint64_t *bytes)
{
	static const char prefixes[] = "KMGT";
	char *unit = NULL;
	double size = g_ascii_strtod(text, &unit);
	unit += strspn(unit, " ");
	const char *prefix = *unit ? strchr(prefixes, g_ascii_toupper(*unit)) : NULL;
	if (prefix) {
		size *= (double)(UINT64_C(1024) << 10 * (prefix - prefixes));
		unit += unit[1] == 'i' ? 2 : 1;
	}
	if (!g_ascii_isdigit(*text) || (*unit && g_ascii_strcasecmp(unit, "B") != 0))
		return false;
	*bytes = size < (double)INT64_MAX ? (uint64_t)size : INT64_MAX;
	return true;
}

bool tw_cache_cap(uint64_t *bytes, GError **error)
{
	const char *text = g_getenv(TW_CACHE_SIZE_VARIABLE);
	*bytes = DEFAULT_CAP;
	return !text || !*text || parse_size(text, bytes) ||
	       tw_fail(error, TW_ERROR_USAGE,
	               "bad %s '%s': write a size such as 500M or 20G, or 0 to keep nothing",
	               TW_CACHE_SIZE_VARIABLE, text);
}

static uint64_t cap(void)
{
	uint64_t bytes;
	tw_cache_cap(&bytes, NULL);
	return bytes;
}

static void tidy(const TwCacheEntry *entry)
{
	g_autofree char *home = tw_cache_home();
	g_autofree char *fallback = temporary_home();
	/* An entry that is too big to stay should not drive the others out. */
	tw_cache_tidy(home, entry->folder, cap() + (entry->bytes > cap() ? entry->bytes : 0));
	if (is_private_folder(fallback))
		tw_cache_tidy(fallback, entry->folder, 0);
}

/* The time of its lock file is when an entry was last used. */
static void mark_used(const TwCacheEntry *entry)
{
	struct timespec now;
	clock_gettime(CLOCK_REALTIME, &now);
	futimens(entry->lock, (const struct timespec[]){ now, now });
}

static TwCacheEntry *entry_new(const TwCacheKey *key, const char *folder, int lock)
{
	TwCacheEntry *entry = g_new(TwCacheEntry, 1);
	*entry = (TwCacheEntry){ .folder = g_strdup(folder),
		                     .source = g_strdup(key->source),
		                     .notes = g_ptr_array_new_null_terminated(1, g_free, true),
		                     .lock = lock };
	return entry;
}

static char *id_prefix(const TwCacheKey *key)
{
	g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key->contents, -1);
	return g_strdup_printf("%s-%.*s-", key->kind, CONTENTS_DIGITS, digest);
}

static TwCacheEntry *open_entry(const TwCacheKey *key, const char *folder)
{
	const int lock = tw_cache_lock(folder, O_RDONLY, LOCK_SH);
	if (lock < 0)
		return NULL;
	uint64_t bytes = 0;
	g_autoptr(TwYaml) manifest = tw_cache_load_manifest(folder, &bytes);
	/* Programs that clean caches remove single files. */
	if (!manifest || tw_cache_measure(folder) != bytes) {
		close(lock);
		return NULL;
	}
	TwCacheEntry *entry = entry_new(key, folder, lock);
	entry->is_published = true;
	entry->bytes = bytes;
	const TwYaml *notes = tw_yaml_find(manifest, "notes");
	for (size_t i = 0; notes && i < tw_yaml_count(notes); i++) {
		if (tw_yaml_text(tw_yaml_child(notes, i)))
			g_ptr_array_add(entry->notes, g_strdup(tw_yaml_text(tw_yaml_child(notes, i))));
	}
	mark_used(entry);
	return entry;
}

TwCacheEntry *tw_cache_find(const TwCacheKey *key)
{
	g_autofree char *home = tw_cache_home();
	g_autofree char *prefix = id_prefix(key);
	g_auto(GStrv) ids = tw_storage_list(home, TW_CACHE_MANIFEST_SUFFIX, NULL);
	for (char **id = ids; id && *id; id++) {
		g_autofree char *folder = g_build_filename(home, *id, NULL);
		TwCacheEntry *entry = g_str_has_prefix(*id, prefix) ? open_entry(key, folder) : NULL;
		if (entry) {
			tidy(entry);
			return entry;
		}
	}
	return NULL;
}

/* It tries again because another program may tidy away what has no lock yet. */
static TwCacheEntry *add_in(const char *home, const TwCacheKey *key, bool is_temporary)
{
	g_autofree char *prefix = id_prefix(key);
	g_autofree char *subject = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key->subject, -1);
	for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
		if (g_mkdir_with_parents(home, 0700) != 0)
			continue;
		if (is_temporary && !is_private_folder(home)) {
			errno = EPERM;
			continue;
		}
		g_autofree char *folder =
			g_strdup_printf("%s/%s%.*s-%08x", home, prefix, SUBJECT_DIGITS, subject, g_random_int());
		const int lock = tw_cache_lock(folder, O_RDWR | O_CREAT | O_EXCL, LOCK_SH);
		if (lock < 0)
			continue;
		TwCacheEntry *entry = entry_new(key, folder, lock);
		entry->is_temporary = is_temporary;
		if (mkdir(folder, 0700) == 0) {
			tidy(entry);
			return entry;
		}
		const int cause = errno;
		tw_cache_entry_free(entry);
		errno = cause;
	}
	return NULL;
}

TwCacheEntry *tw_cache_add(const TwCacheKey *key)
{
	g_autofree char *home = tw_cache_home();
	return add_in(home, key, false);
}

TwCacheEntry *tw_cache_add_temporary(const TwCacheKey *key)
{
	g_autofree char *home = temporary_home();
	return add_in(home, key, true);
}

void tw_cache_entry_free(TwCacheEntry *entry)
{
	if (!entry)
		return;
	if (entry->is_published)
		mark_used(entry);
	/* While its own lock is held, or two programs could each remove the other's. */
	if (entry->is_published && entry->bytes <= cap())
		tw_cache_evict_twins(entry->folder);
	close(entry->lock);
	if (!entry->is_published || entry->bytes > cap())
		tw_cache_evict(entry->folder);
	if (entry->is_temporary) {
		g_autofree char *home = g_path_get_dirname(entry->folder);
		rmdir(home);
	}
	g_ptr_array_unref(entry->notes);
	g_free(entry->source);
	g_free(entry->folder);
	g_free(entry);
}

const char *tw_cache_entry_folder(const TwCacheEntry *entry)
{
	return entry->folder;
}

const char *const *tw_cache_entry_notes(const TwCacheEntry *entry)
{
	return (const char *const *)entry->notes->pdata;
}

bool tw_cache_entry_sync(const TwCacheEntry *entry)
{
	return !entry->is_temporary && syncfs(entry->lock) == 0;
}

void tw_cache_entry_publish(TwCacheEntry *entry, const char *const *notes)
{
	if (entry->is_temporary)
		return;
	entry->bytes = tw_cache_measure(entry->folder);
	TwYamlWriter *writer = tw_yaml_writer_new(TW_CACHE_VERSION);
	tw_yaml_write_string(writer, "source", entry->source);
	tw_yaml_begin_list(writer, "notes");
	for (; notes && *notes; notes++) {
		tw_yaml_write_string(writer, NULL, *notes);
		g_ptr_array_add(entry->notes, g_strdup(*notes));
	}
	tw_yaml_end_list(writer);
	/* Last, so that a manifest that is cut short is no manifest. */
	tw_yaml_write_integer(writer, "bytes", (int64_t)entry->bytes);
	g_autofree char *text = tw_yaml_writer_finish(writer);
	g_autofree char *draft = g_strconcat(entry->folder, TW_CACHE_DRAFT_SUFFIX, NULL);
	g_autofree char *manifest = g_strconcat(entry->folder, TW_CACHE_MANIFEST_SUFFIX, NULL);
	entry->is_published = g_file_set_contents_full(draft, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL) &&
	                      rename(draft, manifest) == 0;
	mark_used(entry);
	tidy(entry);
}

void tw_cache_entry_withdraw(TwCacheEntry *entry)
{
	g_autofree char *manifest = g_strconcat(entry->folder, TW_CACHE_MANIFEST_SUFFIX, NULL);
	unlink(manifest);
	entry->is_published = false;
}

bool tw_cache_make_room(const TwCacheEntry *entry)
{
	g_autofree char *home = g_path_get_dirname(entry->folder);
	g_autoptr(GArray) items = tw_cache_survey(home);
	for (guint i = 0; i < items->len; i++) {
		const TwCacheItem *item = &g_array_index(items, TwCacheItem, i);
		if (!g_str_equal(item->folder, entry->folder) && tw_cache_evict(item->folder))
			return true;
	}
	return false;
}

GArray *tw_cache_list(void)
{
	g_autofree char *home = tw_cache_home();
	GArray *items = tw_cache_survey(home);
	for (guint i = 0; i < items->len; i++) {
		TwCacheItem *item = &g_array_index(items, TwCacheItem, i);
		if (!item->source)
			item->bytes = tw_cache_measure(item->folder);
	}
	return items;
}

bool tw_cache_item_is_in_use(const TwCacheItem *item)
{
	const int lock = tw_cache_lock(item->folder, O_RDONLY, LOCK_EX);
	if (lock < 0)
		return errno == EWOULDBLOCK;
	close(lock);
	return false;
}

bool tw_cache_item_evict(const TwCacheItem *item)
{
	return tw_cache_evict(item->folder);
}
