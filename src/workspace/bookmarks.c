/* The bookmarks of a traceset as one list, and the rules for changing it. */
#include "workspace/bookmark_store.h"

#include "base/text.h"
#include "tracewalk/error.h"
#include "workspace/identity.h"

struct TwBookmarks {
	const TwTraceset *traceset;
	TwStore *store;
	GPtrArray *list;     /* Of TwBookmark, in order of time. */
	GHashTable *by_name; /* Borrows from the list. */
};

/* A change in progress. It holds the lock, and the list from before, to which arguments may point. */
typedef struct {
	TwBookmarks *bookmarks;
	TwLock *lock;
	GPtrArray *earlier;
} Change;

static int compare_times(TwTime a, TwTime b)
{
	return (a > b) - (a < b);
}

static int compare_bookmarks(gconstpointer first, gconstpointer second)
{
	const TwBookmark *a = *(const TwBookmark *const *)first;
	const TwBookmark *b = *(const TwBookmark *const *)second;
	int order = compare_times(a->range.begin, b->range.begin);
	order = order ? order : compare_times(a->range.end, b->range.end);
	order = order ? order : g_strcmp0(a->name, b->name);
	return order ? order : g_strcmp0(a->id, b->id);
}

static void rebuild_list(TwBookmarks *bookmarks)
{
	g_hash_table_remove_all(bookmarks->by_name);
	g_clear_pointer(&bookmarks->list, g_ptr_array_unref);
	GPtrArray *list = bookmarks->list = tw_store_merge(bookmarks->store);
	g_ptr_array_sort(list, compare_bookmarks);
	/* Backwards, so that the earliest of one name keeps it. */
	for (size_t i = list->len; i-- > 0;) {
		TwBookmark *bookmark = g_ptr_array_index(list, i);
		g_hash_table_replace(bookmarks->by_name, bookmark->name, bookmark);
	}
	for (size_t i = 0; i < list->len; i++) {
		TwBookmark *bookmark = g_ptr_array_index(list, i);
		if (g_hash_table_lookup(bookmarks->by_name, bookmark->name) == bookmark)
			continue;
		for (unsigned n = 2; g_hash_table_contains(bookmarks->by_name, tw_bookmark_name(bookmark)); n++) {
			g_free(bookmark->label);
			bookmark->label = g_strdup_printf("%s (%u)", bookmark->name, n);
		}
		g_hash_table_insert(bookmarks->by_name, bookmark->label, bookmark);
	}
}

TwBookmarks *tw_bookmarks_open(const TwTraceset *traceset)
{
	TwBookmarks *bookmarks = g_new0(TwBookmarks, 1);
	bookmarks->traceset = traceset;
	bookmarks->store = tw_store_new(traceset, &tw_bookmark_entry_type);
	bookmarks->by_name = g_hash_table_new(g_str_hash, g_str_equal);
	tw_bookmarks_refresh(bookmarks);
	return bookmarks;
}

void tw_bookmarks_free(TwBookmarks *bookmarks)
{
	if (!bookmarks)
		return;
	g_hash_table_unref(bookmarks->by_name);
	g_ptr_array_unref(bookmarks->list);
	tw_store_free(bookmarks->store);
	g_free(bookmarks);
}

bool tw_bookmarks_refresh(TwBookmarks *bookmarks)
{
	const bool has_changed = tw_store_refresh(bookmarks->store);
	if (has_changed)
		rebuild_list(bookmarks);
	return has_changed;
}

char *tw_bookmarks_take_warning(TwBookmarks *bookmarks)
{
	return tw_store_take_warning(bookmarks->store);
}

size_t tw_bookmarks_count(const TwBookmarks *bookmarks)
{
	return bookmarks->list->len;
}

const TwBookmark *tw_bookmarks_get(const TwBookmarks *bookmarks, size_t index)
{
	return index < bookmarks->list->len ? g_ptr_array_index(bookmarks->list, index) : NULL;
}

const TwBookmark *tw_bookmarks_find(const TwBookmarks *bookmarks, const char *name, GError **error)
{
	const TwBookmark *bookmark = g_hash_table_lookup(bookmarks->by_name, name);
	if (bookmark)
		return bookmark;
	g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(bookmarks->by_name, NULL);
	const char *nearest = tw_nearest_name(name, names);
	if (nearest)
		tw_fail(error, TW_ERROR_NOT_FOUND, "no bookmark is named '%s'; did you mean '%s'?", name, nearest);
	else
		tw_fail(error, TW_ERROR_NOT_FOUND, "no bookmark is named '%s'; %s", name,
		        names[0] ? "'tracewalk bookmark list' shows those that there are"
		                 : "these traces have none yet");
	return NULL;
}

static bool begin_change(Change *change, TwBookmarks *bookmarks, GError **error)
{
	*change =
		(Change){ bookmarks, tw_store_begin(bookmarks->store, error), g_ptr_array_ref(bookmarks->list) };
	if (change->lock)
		rebuild_list(bookmarks);
	return change->lock != NULL;
}

/* Whether or not the change was made, the list then shows what is on the disk. */
static void end_change(Change *change)
{
	if (!change->bookmarks)
		return;
	tw_lock_free(change->lock);
	tw_bookmarks_refresh(change->bookmarks);
	g_ptr_array_unref(change->earlier);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Change, end_change)

static bool check_name(const char *name, GError **error)
{
	g_autofree char *trimmed = g_strstrip(g_strdup(name));
	return trimmed[0] != '\0' || tw_fail(error, TW_ERROR_USAGE, "a bookmark needs a name");
}

static bool fail_on_clash(const char *name, GError **error)
{
	return tw_fail(error, TW_ERROR_USAGE,
	               "a bookmark is already named '%s'; choose another name, or remove it first", name);
}

static bool stage(TwBookmarks *bookmarks, const TwBookmark *bookmark, TwBookmarkClash clash, GError **error)
{
	const TwBookmark *rival = g_hash_table_lookup(bookmarks->by_name, bookmark->name);
	if (rival && clash == TW_BOOKMARK_REFUSE)
		return fail_on_clash(bookmark->name, error);
	if (rival)
		tw_store_remove(bookmarks->store, rival);
	tw_store_add(bookmarks->store, bookmark);
	return true;
}

bool tw_bookmarks_add(TwBookmarks *bookmarks, const TwBookmark *bookmark, TwBookmarkClash clash,
                      GError **error)
{
	if (bookmark->range.end < bookmark->range.begin)
		return tw_fail(error, TW_ERROR_USAGE, "bookmark '%s' would end before it begins", bookmark->name);
	g_auto(Change) change = { 0 };
	return check_name(bookmark->name, error) && begin_change(&change, bookmarks, error) &&
	       stage(bookmarks, bookmark, clash, error) && tw_store_commit(bookmarks->store, error);
}

static const TwBookmark *begin_change_of(Change *change, TwBookmarks *bookmarks, const char *name,
                                         GError **error)
{
	return begin_change(change, bookmarks, error) ? tw_bookmarks_find(bookmarks, name, error) : NULL;
}

bool tw_bookmarks_rename(TwBookmarks *bookmarks, const char *name, const char *new_name, GError **error)
{
	g_auto(Change) change = { 0 };
	const TwBookmark *bookmark = begin_change_of(&change, bookmarks, name, error);
	if (!bookmark || !check_name(new_name, error))
		return false;
	if (!g_str_equal(name, new_name) && g_hash_table_contains(bookmarks->by_name, new_name))
		return fail_on_clash(new_name, error);
	tw_store_revise(bookmarks->store, bookmark, new_name, bookmark->note);
	return tw_store_commit(bookmarks->store, error);
}

bool tw_bookmarks_set_note(TwBookmarks *bookmarks, const char *name, const char *note, GError **error)
{
	g_auto(Change) change = { 0 };
	const TwBookmark *bookmark = begin_change_of(&change, bookmarks, name, error);
	if (!bookmark)
		return false;
	tw_store_revise(bookmarks->store, bookmark, bookmark->name, note);
	return tw_store_commit(bookmarks->store, error);
}

bool tw_bookmarks_remove(TwBookmarks *bookmarks, const char *name, GError **error)
{
	g_auto(Change) change = { 0 };
	const TwBookmark *bookmark = begin_change_of(&change, bookmarks, name, error);
	if (!bookmark)
		return false;
	tw_store_remove(bookmarks->store, bookmark);
	return tw_store_commit(bookmarks->store, error);
}

char *tw_bookmarks_export(const TwBookmarks *bookmarks)
{
	g_autoptr(GPtrArray) exported = tw_bookmark_array_new();
	for (size_t i = 0; i < bookmarks->list->len; i++) {
		const TwBookmark *bookmark = tw_bookmarks_get(bookmarks, i);
		TwBookmark *copy = tw_bookmark_to_trace(bookmark, bookmarks->traceset, bookmark->source);
		g_free(copy->name);
		copy->name = g_strdup(tw_bookmark_name(bookmark));
		/* The file names the trace whose times it holds. */
		if (!copy->home && copy->kind != TW_BOOKMARK_EVENT) {
			g_free(copy->home_identity);
			copy->home_identity = tw_trace_identity(bookmark->source);
		}
		g_ptr_array_add(exported, copy);
	}
	return tw_bookmarks_encode(&tw_bookmark_entry_type, exported, TW_BOOKMARKS_EXPORTED);
}

/* The file's bookmarks, on the traceset's clock. */
static GPtrArray *read_exported(const TwBookmarks *bookmarks, const char *path, GError **error)
{
	g_autoptr(GString) text = tw_storage_read(path, error);
	g_autoptr(GPtrArray) exported =
		text ? tw_bookmarks_decode(&tw_bookmark_entry_type, path, text, TW_BOOKMARKS_EXPORTED, error) : NULL;
	if (!exported)
		return NULL;
	g_autoptr(GPtrArray) placed = tw_bookmark_array_new();
	g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
	for (size_t i = 0; i < exported->len; i++) {
		TwBookmark *bookmark = g_ptr_array_index(exported, i);
		if (!g_hash_table_add(names, bookmark->name)) {
			tw_fail(error, TW_ERROR_INVALID, "%s: two bookmarks are named '%s'; rename one", path,
			        bookmark->name);
			return NULL;
		}
		if (bookmark->home_identity)
			bookmark->home = tw_identity_find(bookmarks->traceset, bookmark->home_identity, NULL);
		if (bookmark->home_identity && !bookmark->home)
			tw_store_warn(bookmarks->store, "%s has bookmarks of a trace that is not open; check their times",
			              path);
		g_ptr_array_add(placed, bookmark->home
		                            ? tw_bookmark_from_trace(bookmark, bookmarks->traceset, bookmark->home)
		                            : tw_bookmark_copy(bookmark));
	}
	return g_steal_pointer(&placed);
}

static bool is_present(const TwBookmarks *bookmarks, const TwBookmark *bookmark)
{
	const TwBookmark *other = g_hash_table_lookup(bookmarks->by_name, bookmark->name);
	return other && tw_range_equal(other->range, bookmark->range) &&
	       g_str_equal(other->note, bookmark->note) &&
	       g_strcmp0(other->state_key, bookmark->state_key) == 0 &&
	       g_strcmp0(other->event_stream, bookmark->event_stream) == 0 &&
	       other->event_rank == bookmark->event_rank;
}

bool tw_bookmarks_import(TwBookmarks *bookmarks, const char *path, TwBookmarkClash clash, size_t *added,
                         GError **error)
{
	g_autoptr(GPtrArray) imported = read_exported(bookmarks, path, error);
	g_auto(Change) change = { 0 };
	if (!imported || !begin_change(&change, bookmarks, error))
		return false;
	size_t count = 0;
	for (size_t i = 0; i < imported->len; i++) {
		const TwBookmark *bookmark = g_ptr_array_index(imported, i);
		if (is_present(bookmarks, bookmark))
			continue;
		if (!stage(bookmarks, bookmark, clash, error)) {
			g_prefix_error(error, "nothing was imported from %s: ", path);
			return false;
		}
		count++;
	}
	if (added)
		*added = count;
	return tw_store_commit(bookmarks->store, error);
}
