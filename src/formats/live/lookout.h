/*
 * The inputs of a live traceset. A lookout starts the feeds, opens what is there now, and then watches for
 * traces that were not there, or could not be read yet.
 */
#pragma once

#include "formats/archive.h"
#include "trace/feed.h"

typedef struct TwLookout TwLookout;

/* Whether opening these gives a live traceset. */
bool tw_paths_are_live(const char *const *paths, const TwOpenOptions *options);

/*
 * As tw_formats_open(), but having no trace yet is no failure. It copies `paths` and `options`. A URL or a
 * pipe that another lookout of this process has open shares that one's feed. `earlier`, unless it is NULL, is
 * the lookout of the same inputs that this one replaces, whose traces are still open: a log that it had is
 * followed to its new name.
 */
TwLookout *tw_lookout_open(const char *const *paths, const TwOpenOptions *options, const TwLookout *earlier,
                           TwOpened *opened, GPtrArray *archives, GError **error);
void tw_lookout_free(TwLookout *lookout);

const char *const *tw_lookout_paths(const TwLookout *lookout);
const TwOpenOptions *tw_lookout_options(const TwLookout *lookout);
/* Of TwFeed. */
const GPtrArray *tw_lookout_feeds(const TwLookout *lookout);
/* The feed that writes the trace, and the trace's path in its spool; NULL for the user's own files. */
TwFeed *tw_lookout_feed_of(const TwLookout *lookout, const TwTrace *trace, const char **spooled_path);

/*
 * True once opening again would find other traces. It never misses a trace that a feed had written when it
 * was called; elsewhere it looks as often as is cheap.
 */
bool tw_lookout_sees_change(TwLookout *lookout);
/* True once every path that was named is gone. */
bool tw_lookout_is_deserted(const TwLookout *lookout);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwLookout, tw_lookout_free)
