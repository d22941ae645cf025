/* Inside a traceset. Later layers may keep what they learn of one in its GLib dataset, which ends with it. */
#pragma once

#include "trace/trace.h"
#include "tracewalk/traceset.h"

/* The keys of a stream's first and last events, once they have been looked up. */
typedef struct {
	bool knows_begin;
	bool knows_end;
	bool is_empty;
	TwRange keys;
} TwStreamExtent;

typedef struct {
	GMutex lock;
	TwStreamExtent *streams;
} TwExtents;

struct TwTraceset {
	GPtrArray *traces;      /* Of TwTrace; owned. */
	GPtrArray *streams;     /* Of TwStream, in the order that breaks ties. */
	GPtrArray *event_types; /* Of TwEventType, by index. */
	GPtrArray *archives;    /* Of TwArchive; owned. They keep the files of their traces in place. */
	GPtrArray *notices;
	TwDuration *offsets; /* The user's, by trace. */
	/* By trace: what sets those with no clock one after another. */
	TwDuration *shifts;
	TwExtents *extents;
	unsigned jobs; /* The most threads that a scan uses; at least 1. */
};

static inline TwStream *tw_traceset_stream(const TwTraceset *traceset, size_t index)
{
	return g_ptr_array_index(traceset->streams, index);
}

/* All that is added to the trace's keys. */
static inline TwDuration tw_traceset_total_offset(const TwTraceset *traceset, const TwTrace *trace)
{
	return tw_time_add(traceset->offsets[trace->index], traceset->shifts[trace->index]);
}

/* As tw_traceset_ready_range(), for one trace and on its own clock. */
bool tw_traceset_own_ready_range(const TwTraceset *traceset, const TwTrace *trace, TwRange *range);
/* As tw_traceset_ready_range(), for one stream. */
bool tw_traceset_stream_ready_range(const TwTraceset *traceset, TwStream *stream, TwRange *range);
