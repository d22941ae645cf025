/* Keeping a copy of each bookmark with every trace, and making one list of the copies. */
#include "workspace/bookmark_store.h"

#include <inttypes.h>

#include "base/paths.h"
#include "base/stamp.h"
#include "base/text.h"
#include "traceset/stamp.h"
#include "tracewalk/error.h"
#include "tracewalk/live.h"
#include "workspace/bookmark_file.h"
#include "workspace/home.h"
#include "workspace/identity.h"

struct TwStore {
	const TwTraceset *traceset;
	const TwEntryType *type;
	char *folder;
	GHashTable *owners; /* Each identity met so far, to its open trace or NULL. */
	GPtrArray *files;   /* Of TwBookmarkFile. */
	bool has_foreign_files;
	TwCursor *scout; /* For tw_home_at(), within one change. */
	char *stamp;     /* Of what was read; NULL if that may differ from the disk. */
	GHashTable *warned;
	GQueue warnings; /* Borrowed from `warned`. */
};

TwStore *tw_store_new(const TwTraceset *traceset, const TwEntryType *type)
{
	TwStore *store = g_new0(TwStore, 1);
	store->traceset = traceset;
	store->type = type;
	store->folder = tw_user_path(TW_HOME_DATA, type->plural);
	store->owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	store->files = g_ptr_array_new_with_free_func((GDestroyNotify)tw_bookmark_file_free);
	store->warned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	return store;
}

void tw_store_free(TwStore *store)
{
	tw_cursor_free(store->scout);
	g_queue_clear(&store->warnings);
	g_hash_table_unref(store->warned);
	g_free(store->stamp);
	g_ptr_array_unref(store->files);
	g_hash_table_unref(store->owners);
	g_free(store->folder);
	g_free(store);
}

void tw_store_warn(TwStore *store, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *message = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	g_autofree char *safe = tw_text_safe(message);
	if (g_hash_table_contains(store->warned, safe))
		return;
	g_queue_push_tail(&store->warnings, safe);
	g_hash_table_add(store->warned, g_steal_pointer(&safe));
}

char *tw_store_take_warning(TwStore *store)
{
	return g_strdup(g_queue_pop_head(&store->warnings));
}

static const TwTrace *owner_of(TwStore *store, const char *identity)
{
	/* A trace that grows may come to have an identity that another program has already seen. */
	if (!g_hash_table_contains(store->owners, identity) ||
	    (!g_hash_table_lookup(store->owners, identity) && tw_traceset_is_live(store->traceset)))
		g_hash_table_insert(store->owners, g_strdup(identity),
		                    (gpointer)tw_identity_find(store->traceset, identity, NULL));
	return g_hash_table_lookup(store->owners, identity);
}

static GStrv stored_identities(TwStore *store)
{
	g_autoptr(GError) error = NULL;
	GStrv identities = tw_storage_list(store->folder, ".yaml", &error);
	if (identities)
		return identities;
	tw_store_warn(store, "%s are not shown: %s", store->type->plural, error->message);
	return g_new0(char *, 1);
}

/* Changes whenever the merged list would. */
static char *take_stamp(TwStore *store, GStrv identities)
{
	GString *stamp = g_string_new(NULL);
	for (size_t i = 0; i < tw_traceset_trace_count(store->traceset); i++)
		tw_stamp_clock(stamp, store->traceset, tw_traceset_trace(store->traceset, i));
	for (char **identity = identities; *identity; identity++) {
		g_autofree char *path = tw_bookmark_file_path(store->folder, *identity);
		if (owner_of(store, *identity))
			g_string_append_printf(stamp, "%" PRIx64 " ", tw_file_revision(path));
	}
	return g_string_free(stamp, FALSE);
}

/* Returns whether any file is damaged. */
static bool read_files(TwStore *store)
{
	g_auto(GStrv) identities = stored_identities(store);
	g_free(store->stamp);
	store->stamp = take_stamp(store, identities);
	store->has_foreign_files = false;
	g_ptr_array_set_size(store->files, 0);
	bool has_damage = false;
	for (char **identity = identities; *identity; identity++) {
		const TwTrace *trace = owner_of(store, *identity);
		if (!trace)
			continue;
		TwBookmarkFile *file = tw_bookmark_file_read(store->type, store->folder, *identity, trace);
		has_damage = has_damage || file->damaged;
		g_ptr_array_add(store->files, file);
	}
	return has_damage;
}

static void read_and_repair(TwStore *store)
{
	if (!read_files(store))
		return;
	for (size_t i = 0; i < store->files->len; i++) {
		const TwBookmarkFile *file = g_ptr_array_index(store->files, i);
		g_autofree char *aside = file->damaged ? tw_bookmark_file_set_aside(file) : NULL;
		if (aside)
			tw_store_warn(store, "the damaged %s file of %s was set aside as %s, and %u recovered",
			              store->type->noun, tw_trace_name(file->trace), aside, file->bookmarks->len);
	}
	read_files(store);
}

bool tw_store_refresh(TwStore *store)
{
	g_auto(GStrv) identities = stored_identities(store);
	g_autofree char *stamp = take_stamp(store, identities);
	if (g_strcmp0(stamp, store->stamp) == 0)
		return false;

	/* Files are replaced whole, so only a repair needs the lock, and a read-only home can be read. */
	g_autoptr(TwLock) lock = read_files(store) ? tw_lock_folder(store->folder, NULL) : NULL;
	if (lock)
		read_and_repair(store);
	for (size_t i = 0; i < store->files->len; i++) {
		const TwBookmarkFile *file = g_ptr_array_index(store->files, i);
		if (file->fault)
			tw_store_warn(store, "the %s file of %s %s: %s", store->type->noun, tw_trace_name(file->trace),
			              file->damaged ? "is damaged and cannot be set aside"
			                            : "is left alone and not shown",
			              file->fault->message);
	}
	return true;
}

static bool outranks(const TwBookmark *copy, const TwBookmark *other)
{
	if (copy->revision != other->revision)
		return copy->revision > other->revision;
	return copy->source == copy->home;
}

GPtrArray *tw_store_merge(TwStore *store)
{
	GPtrArray *merged = tw_bookmark_array_new();
	g_autoptr(GHashTable) indexes = g_hash_table_new(g_str_hash, g_str_equal);
	for (size_t i = 0; i < store->files->len; i++) {
		const TwBookmarkFile *file = g_ptr_array_index(store->files, i);
		for (size_t j = 0; file->trace && j < file->bookmarks->len; j++) {
			const TwBookmark *stored = g_ptr_array_index(file->bookmarks, j);
			TwBookmark *copy = tw_bookmark_from_trace(stored, store->traceset, file->trace);
			copy->home = copy->home_identity ? owner_of(store, copy->home_identity) : NULL;
			gpointer index = NULL;
			if (!g_hash_table_lookup_extended(indexes, stored->id, NULL, &index)) {
				g_hash_table_insert(indexes, stored->id, GUINT_TO_POINTER(merged->len));
				g_ptr_array_add(merged, copy);
				continue;
			}
			TwBookmark *other = g_ptr_array_index(merged, GPOINTER_TO_UINT(index));
			const bool is_better = outranks(copy, other);
			g_ptr_array_index(merged, GPOINTER_TO_UINT(index)) = is_better ? copy : other;
			tw_bookmark_free(is_better ? other : copy);
		}
	}
	return merged;
}

static TwBookmarkFile *find_file(const TwStore *store, const char *identity)
{
	for (size_t i = 0; i < store->files->len; i++) {
		TwBookmarkFile *file = g_ptr_array_index(store->files, i);
		if (g_str_equal(file->identity, identity))
			return file;
	}
	return NULL;
}

/* Makes sure that each trace has a file under its present identity, and notes which that is. */
static void open_current_files(TwStore *store)
{
	for (size_t i = 0; i < tw_traceset_trace_count(store->traceset); i++) {
		const TwTrace *trace = tw_traceset_trace(store->traceset, i);
		g_autofree char *identity = tw_trace_identity(trace);
		if (!find_file(store, identity))
			g_ptr_array_add(store->files, tw_bookmark_file_read(store->type, store->folder, identity, trace));
		find_file(store, identity)->is_current = true;
	}
}

TwLock *tw_store_begin(TwStore *store, GError **error)
{
	TwRange range;
	/* A trace is known by its contents. */
	if (tw_traceset_trace_count(store->traceset) == 0 ||
	    (tw_traceset_is_live(store->traceset) && !tw_traceset_ready_range(store->traceset, &range))) {
		tw_fail(error, TW_ERROR_NOT_FOUND, "%s cannot be changed until an event has come",
		        store->type->plural);
		return NULL;
	}
	g_autoptr(TwLock) lock = tw_lock_folder(store->folder, error);
	if (!lock)
		return NULL;
	g_clear_pointer(&store->scout, tw_cursor_free);
	read_and_repair(store);
	open_current_files(store);
	g_clear_pointer(&store->stamp, g_free);
	for (size_t i = 0; i < store->files->len; i++) {
		const TwBookmarkFile *file = g_ptr_array_index(store->files, i);
		if (file->fault) {
			g_propagate_prefixed_error(error, g_error_copy(file->fault),
			                           "cannot change the %s of %s: ", store->type->plural,
			                           tw_trace_name(file->trace));
			return NULL;
		}
	}
	return g_steal_pointer(&lock);
}

/* Not g_uuid_string_random(): its generator repeats itself after a fork, or when a program seeds it. */
static char *new_id(void)
{
	g_autoptr(GRand) random = g_rand_new();
	GString *id = g_string_new(NULL);
	for (int i = 0; i < 4; i++)
		g_string_append_printf(id, "%08x", g_rand_int(random));
	return g_string_free(id, FALSE);
}

void tw_store_add(TwStore *store, const TwBookmark *bookmark)
{
	g_autoptr(TwBookmark) added = tw_bookmark_copy(bookmark);
	g_free(added->id);
	added->id = new_id();
	added->revision = MAX(added->revision, 1);
	/* An event's anchor means nothing in another trace, so such a bookmark keeps a home that is not open. */
	if (added->home || added->kind != TW_BOOKMARK_EVENT) {
		g_free(added->home_identity);
		added->home_identity = tw_trace_identity(
			added->home ? added->home : tw_home_at(store->traceset, &store->scout, added->range.begin));
	}
	for (size_t i = 0; i < store->files->len; i++) {
		TwBookmarkFile *file = g_ptr_array_index(store->files, i);
		if (file->is_current && (!added->is_of_home_alone || file->trace == added->home)) {
			g_ptr_array_add(file->bookmarks, tw_bookmark_to_trace(added, store->traceset, file->trace));
			file->is_changed = true;
		}
	}
}

static void read_foreign_files(TwStore *store)
{
	if (store->has_foreign_files)
		return;
	store->has_foreign_files = true;
	g_auto(GStrv) identities = stored_identities(store);
	for (char **identity = identities; *identity; identity++) {
		if (!owner_of(store, *identity))
			g_ptr_array_add(store->files, tw_bookmark_file_read(store->type, store->folder, *identity, NULL));
	}
}

/* Gives the file's copies the name and note, or with a NULL name removes them. */
static void change_copies_in(TwBookmarkFile *file, const TwBookmark *bookmark, const char *name,
                             const char *note)
{
	for (guint i = file->fault ? 0 : file->bookmarks->len; i-- > 0;) {
		TwBookmark *copy = g_ptr_array_index(file->bookmarks, i);
		if (!g_str_equal(copy->id, bookmark->id))
			continue;
		file->is_changed = true;
		if (!name) {
			g_ptr_array_remove_index(file->bookmarks, i);
			continue;
		}
		g_free(copy->name);
		copy->name = g_strdup(name);
		tw_bookmark_set_note(copy, note);
		copy->revision = bookmark->revision + (bookmark->revision < INT64_MAX);
	}
}

static void change_copies(TwStore *store, const TwBookmark *bookmark, const char *name, const char *note)
{
	read_foreign_files(store);
	for (size_t i = 0; i < store->files->len; i++)
		change_copies_in(g_ptr_array_index(store->files, i), bookmark, name, note);
}

void tw_store_remove(TwStore *store, const TwBookmark *bookmark)
{
	change_copies(store, bookmark, NULL, NULL);
}

void tw_store_remove_from_open(TwStore *store, const TwBookmark *bookmark)
{
	for (size_t i = 0; i < store->files->len; i++) {
		TwBookmarkFile *file = g_ptr_array_index(store->files, i);
		if (file->trace)
			change_copies_in(file, bookmark, NULL, NULL);
	}
}

void tw_store_revise(TwStore *store, const TwBookmark *bookmark, const char *name, const char *note)
{
	change_copies(store, bookmark, name, note);
}

bool tw_store_commit(TwStore *store, GError **error)
{
	g_clear_pointer(&store->scout, tw_cursor_free);
	/* Files that gain a bookmark go first, so that one that is replaced is never missing from them all. */
	for (int is_current = 1; is_current >= 0; is_current--) {
		for (size_t i = 0; i < store->files->len; i++) {
			const TwBookmarkFile *file = g_ptr_array_index(store->files, i);
			if (file->is_changed && file->is_current == is_current && !tw_bookmark_file_write(file, error))
				return false;
		}
	}
	return true;
}
