#include "traceset/anchor.h"

#include <string.h>

#include "traceset/lane.h"
#include "traceset/traceset.h"

TwAnchor tw_event_anchor(const TwEvent *event)
{
	TwChunk *chunk = event->chunk;
	const TwTime key = event->record->key;
	TwAnchor anchor = { chunk->stream->name, tw_time_add(key, -chunk->stream->trace->assumed), 0 };
	g_auto(TwLane) lane = { .stream = chunk->stream,
		                    .chunk = tw_chunk_ref(chunk),
		                    .index = (uint32_t)(event->record - chunk->records) };
	for (tw_lane_step(&lane, TW_BACKWARD); lane.chunk && tw_lane_record(&lane)->key == key;
	     tw_lane_step(&lane, TW_BACKWARD))
		anchor.rank++;
	return anchor;
}

static TwStream *find_stream(const TwTrace *trace, const char *name)
{
	for (guint i = 0; i < trace->streams->len; i++)
		if (strcmp(tw_trace_stream(trace, i)->name, name) == 0)
			return tw_trace_stream(trace, i);
	/* A capture's only file may have been renamed. */
	return trace->streams->len == 1 ? tw_trace_stream(trace, 0) : NULL;
}

bool tw_anchor_find(const TwTraceset *traceset, const TwTrace *trace, TwAnchor anchor, TwPlace *place)
{
	TwStream *stream = find_stream(trace, anchor.stream);
	if (!stream)
		return false;
	g_auto(TwLane) lane = tw_lane_outside(stream, TW_BACKWARD);
	const TwTime key = tw_time_add(anchor.time, trace->assumed);
	tw_lane_seek(&lane, key);
	for (uint64_t rank = 0; lane.chunk && tw_lane_record(&lane)->key == key; rank++) {
		if (rank == anchor.rank) {
			*place = tw_event_place(
				&(TwEvent){ lane.chunk, tw_lane_record(&lane), tw_traceset_clock(traceset, trace) });
			return true;
		}
		tw_lane_step(&lane, TW_FORWARD);
	}
	return false;
}

TwClockMap tw_traceset_stored_clock(const TwTraceset *traceset, const TwTrace *trace)
{
	TwClockMap clock = traceset->placings[trace->index].map;
	clock.offset = tw_time_add(clock.offset, trace->assumed);
	clock.pivot = tw_time_add(clock.pivot, -trace->assumed);
	return clock;
}

TwTime tw_traceset_to_trace_time(const TwTraceset *traceset, const TwTrace *trace, TwTime time)
{
	const TwClockMap clock = tw_traceset_stored_clock(traceset, trace);
	return tw_clock_to_own(&clock, time);
}

TwTime tw_traceset_from_trace_time(const TwTraceset *traceset, const TwTrace *trace, TwTime time)
{
	const TwClockMap clock = tw_traceset_stored_clock(traceset, trace);
	return tw_clock_from_own(&clock, time);
}
