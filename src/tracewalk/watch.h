/*
 * Following a live traceset (live.h): waiting for news, renewing it, and being called back.
 *
 * All of this is for the one thread that polls the traceset, and callbacks run on that thread. A renewal
 * needs the traceset alone, so no other thread may be reading it during a call that can renew it.
 */
#pragma once

#include "tracewalk/live.h"

G_BEGIN_DECLS

/*
 * After TW_NEWS_OUTGROWN: opens the inputs again in place, with the same alignments, providers and symbols.
 *
 * Cursors carry on where they were, now between events. Holds, watches and requests carry on too, and so do
 * queries, matchers and searches, as query.h tells. Free all else that was made from the traceset first, such
 * as jobs, states, owners, field readers and bookmarks. Borrowed traces, types, events and notices become
 * void.
 *
 * It fails as opening does, and then the traceset is as it was and no watch is called. It does nothing to a
 * traceset that is not live.
 */
TW_API bool tw_traceset_renew(TwTraceset *traceset, GError **error);

/*
 * Polls until there is news or `deadline` has come, and at least once. It renews an outgrown traceset, giving
 * TW_NEWS_RENEWED, and calls the watches. If renewing fails it gives TW_NEWS_OUTGROWN and sets `error`;
 * calling again tries again. For a traceset that is not live it gives TW_NEWS_END at once, every time.
 * Callbacks must not call it.
 */
TW_API TwNews tw_traceset_wait(TwTraceset *traceset, TwDeadline deadline, GError **error);

typedef struct TwWatch TwWatch;

/* Callbacks may make and free watches, their own too. `types` is borrowed for the call. */
typedef void (*TwWatchFunc)(TwTraceset *traceset, void *data);
typedef void (*TwWatchTypesFunc)(TwTraceset *traceset, const TwEventType *const *types, size_t count,
                                 void *data);

/*
 * A watch that gives `data` to its callbacks, of which it has none yet. Each function below replaces one, and
 * takes NULL for none. It never fails. Free the watch before the traceset.
 */
TW_API TwWatch *tw_traceset_watch(TwTraceset *traceset, void *data);
/*
 * tw_traceset_wait() calls `func` when cursors have new events to give, if the last event is later than
 * `after` (TW_TIME_MIN for any).
 */
TW_API void tw_watch_on_events(TwWatch *watch, TwTime after, TwWatchFunc func);
/* Before a renewal, with the event types that will be gone. `func` frees what the renewal would make void. */
TW_API void tw_watch_on_renewing(TwWatch *watch, TwWatchTypesFunc func);
/* After a renewal, with the event types that have appeared. */
TW_API void tw_watch_on_renewed(TwWatch *watch, TwWatchTypesFunc func);
/* tw_traceset_wait() calls `func` once no more events will come. */
TW_API void tw_watch_on_end(TwWatch *watch, TwWatchFunc func);
/* Its callbacks are not called again. `watch` may be NULL. */
TW_API void tw_watch_free(TwWatch *watch);

/* `error` is borrowed, and NULL unless a renewal failed. Returns G_SOURCE_CONTINUE or G_SOURCE_REMOVE. */
typedef gboolean (*TwNewsFunc)(TwTraceset *traceset, TwNews news, const GError *error, void *data);

/*
 * A source that does the work of tw_traceset_wait() and tw_traceset_process() in short slices, on the thread
 * of the main context that it is attached to. A callback is optional: a TwNewsFunc, set through
 * G_SOURCE_FUNC(), that hears all news. Once the traceset has ended, the source wakes only for requests. The
 * caller owns the reference, and must destroy the source before freeing the traceset.
 */
TW_API GSource *tw_traceset_source_new(TwTraceset *traceset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwWatch, tw_watch_free)

G_END_DECLS
