/* For the cache's keys. What depends on one trace alone should use tw_trace_stamp(), and outlast an offset.
 */
#pragma once

#include "tracewalk/traceset.h"

/* Of the traces' contents, names, order and alignments. NULL if any trace has no stamp. */
char *tw_traceset_stamp(const TwTraceset *traceset);
/* Where the traces are: the folder that holds them all, in the user's terms. */
char *tw_traces_source(const GPtrArray *traces);
/* The traces' paths and alignments, which stay the same when their contents change. */
char *tw_traceset_subject(const TwTraceset *traceset);

/* Whether `path` is `folder` or below it. Both are canonical. */
bool tw_path_is_within(const char *path, const char *folder);
/* Appends what decides the trace's times, and a space. */
void tw_stamp_clock(GString *stamp, const TwTraceset *traceset, const TwTrace *trace);
/* False for one that is or was live: what is learnt of that is soon out of date, or its files gone. */
bool tw_traceset_may_be_cached(const TwTraceset *traceset);
