/* Locking, surveying and evicting the cache's entries. */
#include "base/cache_disk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/folder.h"
#include "base/status.h"
#include "base/storage.h"

enum {
	BLOCK_BYTES = 4096,
	/* However small they are, so that a survey stays quick. */
	MOST_ENTRIES = 1000,
};

typedef enum {
	ID_KIND,
	ID_CONTENTS,
	ID_SUBJECT,
	ID_RANDOM,
	ID_PARTS,
} IdPart;

static GStrv children_of(const char *path, const struct stat *status)
{
	g_autoptr(GStrvBuilder) children = g_strv_builder_new();
	g_autoptr(GDir) folder = S_ISDIR(status->st_mode) ? g_dir_open(path, 0, NULL) : NULL;
	for (const char *name; folder && (name = g_dir_read_name(folder));) {
		g_autofree char *child = g_build_filename(path, name, NULL);
		g_strv_builder_add(children, child);
	}
	return g_strv_builder_end(children);
}

uint64_t tw_cache_measure(const char *path)
{
	struct stat status;
	if (lstat(path, &status) != 0)
		return 0;
	uint64_t bytes = BLOCK_BYTES + (S_ISREG(status.st_mode) ? status.st_size : 0);
	g_auto(GStrv) children = children_of(path, &status);
	for (char **child = children; *child; child++)
		bytes += tw_cache_measure(*child);
	return bytes;
}

static bool is_still_at(int descriptor, const char *path)
{
	struct stat held;
	struct stat named;
	if (fstat(descriptor, &held) != 0 || stat(path, &named) != 0)
		return false;
	errno = ENOENT;
	return tw_status_is_same_file(&held, &named);
}

int tw_cache_lock(const char *folder, int flags, int operation)
{
	g_autofree char *path = g_strconcat(folder, TW_CACHE_LOCK_SUFFIX, NULL);
	const int lock = open(path, flags | O_CLOEXEC, 0600);
	if (lock < 0)
		return -1;
	/* The entry may have been removed between opening and locking. */
	if (flock(lock, operation | LOCK_NB) == 0 && is_still_at(lock, path))
		return lock;
	const int cause = errno;
	close(lock);
	errno = cause;
	return -1;
}

/* The lock goes last, so that what an interrupted removal leaves is found again. */
static bool remove_locked(const char *folder)
{
	static const char *const suffixes[] = { TW_CACHE_MANIFEST_SUFFIX, TW_CACHE_DRAFT_SUFFIX, "",
		                                    TW_CACHE_LOCK_SUFFIX };
	for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
		g_autofree char *path = g_strconcat(folder, suffixes[i], NULL);
		if (!tw_remove_tree(path))
			return false;
	}
	return true;
}

bool tw_cache_evict(const char *folder)
{
	/* Programs that clean caches may have removed the lock alone. */
	const int lock = tw_cache_lock(folder, O_RDWR | O_CREAT, LOCK_EX);
	if (lock < 0)
		return errno == ENOENT;
	const bool is_removed = remove_locked(folder);
	const int cause = errno;
	close(lock);
	errno = cause;
	return is_removed;
}

TwYaml *tw_cache_load_manifest(const char *folder, uint64_t *bytes)
{
	g_autofree char *path = g_strconcat(folder, TW_CACHE_MANIFEST_SUFFIX, NULL);
	g_autoptr(TwYaml) manifest = tw_yaml_load(path, NULL);
	int64_t stated = -1;
	if (!manifest || !tw_yaml_expect_version(manifest, TW_CACHE_VERSION, NULL) ||
	    !tw_yaml_read_integer(tw_yaml_find(manifest, "bytes"), &stated, NULL) || stated < 0)
		return NULL;
	*bytes = stated;
	return g_steal_pointer(&manifest);
}

static void clear_item(TwCacheItem *item)
{
	g_free(item->folder);
	g_free(item->kind);
	g_free(item->source);
}

static int compare_use(const TwCacheItem *a, const TwCacheItem *b)
{
	return (a->used > b->used) - (a->used < b->used);
}

static bool is_id(const char *name)
{
	g_auto(GStrv) parts = g_strsplit(name, "-", -1);
	return g_strv_length(parts) == ID_PARTS;
}

/* A set of the entries of which anything is left. */
static GHashTable *ids_in(const char *home)
{
	GHashTable *ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_auto(GStrv) names = tw_storage_list(home, "", NULL);
	for (char **name = names; name && *name; name++) {
		(*name)[strcspn(*name, ".")] = '\0';
		if (is_id(*name))
			g_hash_table_add(ids, g_strdup(*name));
	}
	return ids;
}

GArray *tw_cache_survey(const char *home)
{
	GArray *items = g_array_new(FALSE, FALSE, sizeof(TwCacheItem));
	g_array_set_clear_func(items, (GDestroyNotify)clear_item);
	g_autoptr(GHashTable) set = ids_in(home);
	g_autofree const char **ids = (const char **)g_hash_table_get_keys_as_array(set, NULL);
	for (const char **id = ids; *id; id++) {
		TwCacheItem item = { .folder = g_build_filename(home, *id, NULL),
			                 .kind = g_strndup(*id, strcspn(*id, "-")) };
		g_autofree char *lock = g_strconcat(item.folder, TW_CACHE_LOCK_SUFFIX, NULL);
		struct stat status;
		const bool has_lock = stat(lock, &status) == 0;
		if (has_lock)
			item.used = tw_status_modified(&status);
		/* Without its lock no program can open it. */
		g_autoptr(TwYaml) manifest = has_lock ? tw_cache_load_manifest(item.folder, &item.bytes) : NULL;
		const char *source = "";
		if (manifest && tw_yaml_read_string(tw_yaml_find(manifest, "source"), &source, NULL))
			item.source = g_strdup(source);
		g_array_append_val(items, item);
	}
	g_array_sort(items, (GCompareFunc)compare_use);
	return items;
}

static bool have_in_common(const char *folder, const char *other, IdPart part)
{
	g_auto(GStrv) a = g_strsplit(strrchr(folder, '/') + 1, "-", ID_PARTS);
	g_auto(GStrv) b = g_strsplit(strrchr(other, '/') + 1, "-", ID_PARTS);
	return g_strv_length(a) == ID_PARTS && g_strv_length(b) == ID_PARTS &&
	       g_str_equal(a[ID_KIND], b[ID_KIND]) && g_str_equal(a[part], b[part]);
}

/* An entry's own lock is not relied on, since on NFS a process does not lock itself out. */
static bool evict_other(const TwCacheItem *item, const char *own)
{
	return !g_str_equal(item->folder, own) && tw_cache_evict(item->folder);
}

void tw_cache_tidy(const char *home, const char *own, uint64_t most_bytes)
{
	g_autoptr(GArray) items = tw_cache_survey(home);
	uint64_t total = 0;
	for (guint i = items->len; i-- > 0;) {
		const TwCacheItem *item = &g_array_index(items, TwCacheItem, i);
		if ((!item->source || have_in_common(item->folder, own, ID_SUBJECT)) && evict_other(item, own))
			g_array_remove_index(items, i);
		else
			total += item->bytes;
	}
	guint count = items->len;
	for (guint i = 0; i < items->len && (total > most_bytes || count > MOST_ENTRIES); i++) {
		const TwCacheItem *item = &g_array_index(items, TwCacheItem, i);
		if (evict_other(item, own)) {
			total -= item->bytes;
			count--;
		}
	}
}

void tw_cache_evict_twins(const char *own)
{
	g_autofree char *home = g_path_get_dirname(own);
	g_auto(GStrv) ids = tw_storage_list(home, TW_CACHE_MANIFEST_SUFFIX, NULL);
	for (char **id = ids; id && *id; id++) {
		g_autofree char *folder = g_build_filename(home, *id, NULL);
		if (!g_str_equal(folder, own) && have_in_common(folder, own, ID_CONTENTS))
			tw_cache_evict(folder);
	}
}
