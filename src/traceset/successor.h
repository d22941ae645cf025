/* Opening an outgrown traceset again, beside itself. */
#pragma once

#include "trace/stream.h"
#include "tracewalk/live.h"

/*
 * Drops what is too old, and opens the same inputs as they are now. The result has the same feeds, holds and
 * alignments, but nothing that later layers added. Poll only it from then on; `outgrown` can still be read,
 * though it may find files gone. Either may be freed first.
 */
TwTraceset *tw_traceset_open_successor(TwTraceset *outgrown, GError **error);

/* The same recording in another traceset, or NULL. `trace` may be NULL. */
const TwTrace *tw_traceset_counterpart(const TwTraceset *traceset, const TwTrace *trace);
/* The stream of `trace`, which may be NULL, that carries on `former`; or NULL. */
const TwStream *tw_trace_counterpart(const TwTrace *trace, const TwStream *former);

/*
 * Puts `successor`, which it takes, in the place of `traceset`. Cursors carry on where they were, now between
 * events. All else that was made from the traceset or borrowed from it, and its dataset, is void.
 */
void tw_traceset_become(TwTraceset *traceset, TwTraceset *successor);
