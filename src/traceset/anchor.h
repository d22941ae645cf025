/* Naming an event in a way that can be stored: it holds when the trace moves, grows or gets another offset.
 */
#pragma once

#include "trace/clock_map.h"
#include "tracewalk/cursor.h"

typedef struct {
	const char *stream; /* Its name in the trace; borrowed. */
	TwTime time;        /* The sort time on the trace's stored clock. */
	uint64_t rank;      /* How many events of the stream have that time and come before it. */
} TwAnchor;

TwAnchor tw_event_anchor(const TwEvent *event);
/* False if `trace` no longer has the event. */
bool tw_anchor_find(const TwTraceset *traceset, const TwTrace *trace, TwAnchor anchor, TwPlace *place);

/* Times are stored on the trace's own clock, less what its format assumed. */
TwClockMap tw_traceset_stored_clock(const TwTraceset *traceset, const TwTrace *trace);
/* Between the traceset's time and a trace's stored one, which no offset affects. */
TwTime tw_traceset_to_trace_time(const TwTraceset *traceset, const TwTrace *trace, TwTime time);
TwTime tw_traceset_from_trace_time(const TwTraceset *traceset, const TwTrace *trace, TwTime time);
