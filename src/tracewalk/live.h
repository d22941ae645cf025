/*
 * Tracesets that grow: a net:// URL, or whatever is opened with tw_open_options_set_follow().
 *
 * Such a traceset changes only when it is polled. Most often its streams have just become longer, and all
 * that reads it may go on meanwhile. When it gains or loses traces, streams or event types, it is outgrown,
 * and shows nothing new until it is renewed.
 */
#pragma once

#include "tracewalk/traceset.h"

G_BEGIN_DECLS

/* Files and folders are taken to be still being written, and a pipe is read as its data comes. */
TW_API void tw_open_options_set_follow(TwOpenOptions *options, bool follows);
/* What comes from a relay or a pipe is kept in `folder`, which must be new or empty. NULL keeps nothing. */
TW_API void tw_open_options_set_save(TwOpenOptions *options, const char *folder);
/*
 * Old events are dropped from the spool, and old states with them, so that at least `span` of time, or at
 * most `bytes`, remain. 0 sets no limit. Files that were named are never changed.
 */
TW_API void tw_open_options_set_keep(TwOpenOptions *options, TwDuration span, uint64_t bytes);

/* What has happened to a traceset; any number of these at once. */
typedef enum {
	TW_NEWS_NONE = 0,
	TW_NEWS_EVENTS = 1 << 0,      /* Cursors can go further. */
	TW_NEWS_LATE_EVENTS = 1 << 1, /* Some lie before the former horizon, so states lack them. */
	TW_NEWS_OUTGROWN = 1 << 2,    /* It should be renewed. Each poll repeats this until it is. */
	TW_NEWS_RENEWED = 1 << 3,
	TW_NEWS_STATUS = 1 << 4, /* There is a message, or the trouble or the laggard is another. */
	TW_NEWS_END = 1 << 5,    /* It is no longer live. This is said once. */
} TwNews;

/* Polling this often keeps up with any source. */
#define TW_POLL_INTERVAL_MS 15

/* True while more events may come. Any thread may ask. */
TW_API bool tw_traceset_is_live(const TwTraceset *traceset);
/*
 * Cursors give the events up to and at this time: every stream has vouched for it, or has been waited for
 * long enough. It is TW_TIME_MAX if the traceset is not live. Any thread may ask.
 */
TW_API TwTime tw_traceset_horizon(const TwTraceset *traceset);
/* Events before this time may have been dropped. It is TW_TIME_MIN while the traceset is whole. */
TW_API TwTime tw_traceset_kept_since(const TwTraceset *traceset);

/* The rest is for one thread at a time, and does nothing to a traceset that was never live. */

/* Takes in what has arrived. It does not wait, and other threads may go on reading. */
TW_API TwNews tw_traceset_poll(TwTraceset *traceset);
/* Takes no more from its sources. The next polls let through all that came, and then give TW_NEWS_END. */
TW_API void tw_traceset_stop(TwTraceset *traceset);
/* False while a relay or a pipe is known to have more than has been taken in. */
TW_API bool tw_traceset_is_caught_up(const TwTraceset *traceset);

/* The stream that has long been holding the others back, as "TRACE: STREAM"; or NULL. Until the next poll. */
TW_API const char *tw_traceset_laggard(const TwTraceset *traceset);
/* Why a source is giving nothing, while it is being tried again; or NULL. Until the next poll. */
TW_API const char *tw_traceset_trouble(const TwTraceset *traceset);
/* The oldest sentence that the user has yet to be told, such as that a relay was lost; or NULL. */
TW_API char *tw_traceset_take_message(TwTraceset *traceset);

/* Keeps events from being dropped. */
typedef struct TwHold TwHold;

/*
 * Holds the events in `range`, whose ends may be infinite, however much room that takes. It fails with
 * TW_ERROR_NOT_FOUND if some may have been dropped already. Free it before the traceset.
 */
TW_API TwHold *tw_traceset_hold(TwTraceset *traceset, TwRange range, GError **error);
/* Lets go of the events before `time`. */
TW_API void tw_hold_advance(TwHold *hold, TwTime time);
/* Lets go of all its events. */
TW_API void tw_hold_free(TwHold *hold);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwHold, tw_hold_free)

G_END_DECLS
