/*
 * Named places in traces, kept under $XDG_DATA_HOME/tracewalk. They belong to the traces' contents, so they
 * follow a trace that is moved, copied, grows, or is opened with other traces or offsets. Every change is on
 * the disk when its function returns, and programs that share a trace lose none of each other's.
 */
#pragma once

#include "tracewalk/cursor.h"

G_BEGIN_DECLS

typedef struct TwBookmark TwBookmark;
typedef struct TwBookmarks TwBookmarks;

typedef enum {
	TW_BOOKMARK_TIME,
	TW_BOOKMARK_RANGE,
	TW_BOOKMARK_EVENT, /* Without the event's trace, it is a TW_BOOKMARK_TIME. */
	TW_BOOKMARK_STATE,
} TwBookmarkKind;

/* What to do about a name that is taken. */
typedef enum {
	TW_BOOKMARK_REFUSE,
	TW_BOOKMARK_REPLACE,
} TwBookmarkClash;

/* A bookmark on one of the traceset's times, yet to be added. It copies `name`. */
TW_API TwBookmark *tw_bookmark_new_time(const char *name, TwTime time);
/* The same on a range, whose ends may be infinite. */
TW_API TwBookmark *tw_bookmark_new_range(const char *name, TwRange range);
/* The same on an event, which need not outlive it. */
TW_API TwBookmark *tw_bookmark_new_event(const char *name, const TwEvent *event);
/* The same on a state: `key` had `value`, as text, over `range`. */
TW_API TwBookmark *tw_bookmark_new_state(const char *name, const char *key, const char *value, TwRange range);
/* Copies `note`, in place of any that it had. */
TW_API void tw_bookmark_set_note(TwBookmark *bookmark, const char *note);
/* For one that was made by a function above, not one borrowed from a list. */
TW_API void tw_bookmark_free(TwBookmark *bookmark);

/* What it is on. */
TW_API TwBookmarkKind tw_bookmark_kind(const TwBookmark *bookmark);
/* Unique in its list: where traces bring different bookmarks of one name, the later reads "NAME (2)". */
TW_API const char *tw_bookmark_name(const TwBookmark *bookmark);
/* "" if there is none. */
TW_API const char *tw_bookmark_note(const TwBookmark *bookmark);
/* For a time or an event, both ends are the same. */
TW_API TwRange tw_bookmark_range(const TwBookmark *bookmark);
/* False unless it is on an event that the traceset still has. */
TW_API bool tw_bookmark_place(const TwBookmark *bookmark, const TwTraceset *traceset, TwPlace *place);
/* The key of the state that it is on; else NULL. */
TW_API const char *tw_bookmark_state_key(const TwBookmark *bookmark);
/* That state's value as text; NULL unless it is on a state. */
TW_API const char *tw_bookmark_state_value(const TwBookmark *bookmark);

/*
 * The bookmarks of every trace in the traceset, which must outlive them. A file that cannot be used gives a
 * warning, not a failure. Any function that takes a non-const list ends the life of the bookmarks borrowed
 * from it, though their names and notes may be its arguments.
 */
TW_API TwBookmarks *tw_bookmarks_open(const TwTraceset *traceset);
/* Ends the life of the bookmarks borrowed from it. There is nothing left to save. */
TW_API void tw_bookmarks_free(TwBookmarks *bookmarks);
/* Catches up with other programs and with the traceset's offsets. Cheap, and false, if nothing has changed.
 */
TW_API bool tw_bookmarks_refresh(TwBookmarks *bookmarks);
/* The next thing that the user must be told, such as where a damaged file was put; NULL if there is none. */
TW_API char *tw_bookmarks_take_warning(TwBookmarks *bookmarks);

/* How many there are. */
TW_API size_t tw_bookmarks_count(const TwBookmarks *bookmarks);
/* In order of time; NULL beyond the last. */
TW_API const TwBookmark *tw_bookmarks_get(const TwBookmarks *bookmarks, size_t index);
/* Fails with TW_ERROR_NOT_FOUND, and suggests a name. */
TW_API const TwBookmark *tw_bookmarks_find(const TwBookmarks *bookmarks, const char *name, GError **error);

/* Stores a copy. An empty or taken name, or a range that ends before it begins, is TW_ERROR_USAGE. */
TW_API bool tw_bookmarks_add(TwBookmarks *bookmarks, const TwBookmark *bookmark, TwBookmarkClash clash,
                             GError **error);
/* Fails with TW_ERROR_NOT_FOUND, or with TW_ERROR_USAGE if `new_name` is empty or taken. */
TW_API bool tw_bookmarks_rename(TwBookmarks *bookmarks, const char *name, const char *new_name,
                                GError **error);
/* Replaces the note of the bookmark `name`. Fails with TW_ERROR_NOT_FOUND. */
TW_API bool tw_bookmarks_set_note(TwBookmarks *bookmarks, const char *name, const char *note, GError **error);
/* Removes it from the disk too. Fails with TW_ERROR_NOT_FOUND. */
TW_API bool tw_bookmarks_remove(TwBookmarks *bookmarks, const char *name, GError **error);

/* All of them, as YAML with a version. */
TW_API char *tw_bookmarks_export(const TwBookmarks *bookmarks);
/*
 * Adds the bookmarks of an exported file ("-" is standard input), or none if any is at fault. Those that are
 * here already are skipped; `added`, unless NULL, counts the others.
 */
TW_API bool tw_bookmarks_import(TwBookmarks *bookmarks, const char *path, TwBookmarkClash clash,
                                size_t *added, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwBookmark, tw_bookmark_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwBookmarks, tw_bookmarks_free)

G_END_DECLS
