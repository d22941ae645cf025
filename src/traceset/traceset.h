/* Inside a traceset. Later layers may keep what they learn of one in its GLib dataset, which ends with it. */
#pragma once

#include "trace/clock_map.h"
#include "trace/trace.h"
#include "traceset/follow.h"
#include "traceset/member.h"

/* The keys of a stream's first and last events, once they have been looked up. */
typedef struct {
	bool knows_begin;
	bool knows_end;
	bool is_empty;
	uint32_t growths; /* The stream's, when it was looked at. */
	TwRange keys;
} TwStreamExtent;

typedef struct {
	GMutex lock;
	TwStreamExtent *streams;
} TwExtents;

/* Where a trace stands in the tree and in time. */
typedef struct {
	TwMember *member;
	TwDuration shift; /* What sets traces with no clock one after another. */
	TwClockMap map;   /* Its whole alignment, and the shift. */
} TwPlacing;

typedef struct {
	GMutex lock;
	GHashTable *members; /* A set of TwCursor. */
} TwCursorRoll;

struct TwTraceset {
	GPtrArray *traces;      /* Of TwTrace; owned. */
	GPtrArray *streams;     /* Of TwStream, in the order that breaks ties. */
	GPtrArray *event_types; /* Of TwEventType, by index. */
	GPtrArray *archives;    /* Of TwArchive; owned. They keep the files of their traces in place. */
	GPtrArray *notices;
	TwMember *root;
	TwPlacing *placings; /* By trace. */
	TwExtents *extents;
	unsigned jobs; /* The most threads that a scan uses; at least 1. */
	_Atomic TwTime horizon;
	/* NULL unless it is live, or was. */
	TwFollower *follower;
	TwCursorRoll *cursors;
};

/* As tw_traceset_open_with(), in the place of the live traceset `earlier`. tw_follow_settle() comes next. */
TwTraceset *tw_traceset_open_after(const char *const *paths, const TwOpenOptions *options,
                                   const TwTraceset *earlier, GError **error);

static inline TwStream *tw_traceset_stream(const TwTraceset *traceset, size_t index)
{
	return g_ptr_array_index(traceset->streams, index);
}

/* From the trace's keys to the traceset's times. Borrowed until an alignment changes. */
static inline const TwClockMap *tw_traceset_clock(const TwTraceset *traceset, const TwTrace *trace)
{
	const TwClockMap *map = &traceset->placings[trace->index].map;
	return map->offset || map->drift ? map : NULL;
}

/* Brings the clock maps up to date with the members and the shifts. */
void tw_traceset_map_clocks(TwTraceset *traceset);

/* As tw_traceset_ready_range(), for one trace and on its own clock. */
bool tw_traceset_own_ready_range(const TwTraceset *traceset, const TwTrace *trace, TwRange *range);
/* As tw_traceset_ready_range(), for one stream. */
bool tw_traceset_stream_ready_range(const TwTraceset *traceset, TwStream *stream, TwRange *range);
