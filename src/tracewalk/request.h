/*
 * Asking for the events of a range, and having them delivered in slices of time.
 *
 * Requests share one pass wherever their ranges overlap, and what none of them wants is not read. The
 * hindmost is served first, so one that is added later catches up with the others and then joins them. They
 * work on any traceset, and last through renewals (watch.h).
 *
 * All the requests of a traceset are for one thread at a time: if it is live, the one that polls it.
 * Callbacks may make, cancel and free any request, but must not process, poll or renew the traceset.
 */
#pragma once

#include "tracewalk/live.h"
#include "tracewalk/query.h"

G_BEGIN_DECLS

typedef struct TwRequest TwRequest;

typedef enum {
	TW_REQUEST_PLAIN = 0,
	/* Also delivers every loss and damage in the range, whatever the query. See tw_event_notice(). */
	TW_REQUEST_WITH_NOTICES = 1 << 0,
	/* It is no use without all of its range, so it is refused if some of that may have been dropped. */
	TW_REQUEST_WHOLE = 1 << 1,
} TwRequestFlags;

/* Called once for each event, in order but for those that come late. `event` is borrowed for the call. */
typedef void (*TwRequestEventFunc)(TwRequest *request, const TwEvent *event, void *data);
/*
 * Called once, last of all. `error` is borrowed. It is NULL if the range or the traceset has ended,
 * TW_ERROR_CANCELLED after tw_request_cancel(), and TW_ERROR_USAGE if the query has become void.
 */
typedef void (*TwRequestDoneFunc)(TwRequest *request, const GError *error, void *data);

/*
 * Asks for the events in `range`, whose ends may be infinite, that `query` picks; NULL picks all. It takes a
 * reference to the query. Either callback may be NULL, and only tw_traceset_process() and
 * tw_request_cancel() call them. If the query needs states, the pass goes no further than they have been
 * built. Events that have yet to be delivered are never dropped.
 *
 * Fails with TW_ERROR_USAGE if the range ends before it begins or the query is of another traceset, and with
 * TW_ERROR_NOT_FOUND if it cannot be TW_REQUEST_WHOLE. Free the request, done or not, before the traceset and
 * before an offset changes.
 */
TW_API TwRequest *tw_traceset_request(TwTraceset *traceset, TwRange range, const TwQuery *query,
                                      TwRequestFlags flags, TwRequestEventFunc on_event,
                                      TwRequestDoneFunc on_done, void *data, GError **error);
/* For the events still to come, as when a renewal has made the query void. It is of the same traceset. */
TW_API void tw_request_set_query(TwRequest *request, const TwQuery *query);
/* No more events are delivered, and `done` is called before this returns. It does nothing if that was. */
TW_API void tw_request_cancel(TwRequest *request);
/* True once it has been completed or cancelled. */
TW_API bool tw_request_is_done(const TwRequest *request);
/* Cancels it without calling back. `request` may be NULL. */
TW_API void tw_request_free(TwRequest *request);

typedef enum {
	TW_REQUESTS_DONE,    /* None is left. */
	TW_REQUESTS_BUSY,    /* The deadline came. Call again. */
	TW_REQUESTS_WAITING, /* They need a poll to bring more events, or states to be built further. */
} TwRequestsStatus;

/*
 * Serves the traceset's requests until about `deadline`, and always a little: it looks at the clock within 64
 * events, and after each one while callbacks are slow. It neither waits nor polls.
 */
TW_API TwRequestsStatus tw_traceset_process(TwTraceset *traceset, TwDeadline deadline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwRequest, tw_request_free)

G_END_DECLS
