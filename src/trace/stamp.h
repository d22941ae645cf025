/*
 * What a trace holds right now, as text for the cache's keys. Unlike its identity, the stamp changes when the
 * trace grows, gains or loses a file, or is rewritten.
 */
#pragma once

#include "trace/trace.h"

/* A format calls this for each file that the trace's events depend on, before it reads the file. */
void tw_trace_depend_on(TwTrace *trace, const char *path);
/* For a trace whose files will be gone next time: it then has no stamp, and nothing is kept for it. */
void tw_trace_forget_dependencies(TwTrace *trace);
/*
 * It reads 8 KiB of each file. NULL if one has changed since the trace was opened, or the format named none.
 * So ask again before keeping what was learnt from the trace.
 */
char *tw_trace_stamp(const TwTrace *trace);
