/* Where a traceset begins and ends, and reading the streams that must be read to know that. */
#include "base/job.h"
#include "traceset/lane.h"
#include "traceset/traceset.h"

/* A sequential stream with no more than this is read whole rather than reported as not ready. */
#define QUICK_BYTES ((uint64_t)2 << 20)

static bool is_ready(TwStream *stream, TwTime *reached)
{
	return tw_stream_prepare(stream, false, reached) >= 1 || tw_trace_size(stream->trace) <= QUICK_BYTES;
}

static bool outermost_key(TwStream *stream, TwDirection side, TwTime *key)
{
	g_auto(TwLane) lane = tw_lane_outside(stream, side);
	const TwRecord *record = tw_lane_step_to_event(&lane, side == TW_FORWARD ? TW_BACKWARD : TW_FORWARD);
	if (record)
		*key = record->key;
	return record != NULL;
}

static bool stream_range(const TwTraceset *traceset, TwStream *stream, bool may_scan, TwRange *range)
{
	TwExtents *extents = traceset->extents;
	g_mutex_lock(&extents->lock);
	TwStreamExtent extent = extents->streams[stream->index];
	g_mutex_unlock(&extents->lock);
	const uint32_t growths = stream->growths;
	if (extent.growths != growths) {
		extent.knows_begin &= !extent.is_empty;
		extent.knows_end = false;
		extent.growths = growths;
	}

	if (!extent.knows_begin)
		extent.is_empty = !outermost_key(stream, TW_BACKWARD, &extent.keys.begin);
	extent.knows_begin = true;
	TwTime reached = 0;
	if (!extent.knows_end && !extent.is_empty && (may_scan || is_ready(stream, &reached))) {
		extent.keys.end = extent.keys.begin;
		outermost_key(stream, TW_FORWARD, &extent.keys.end);
		extent.knows_end = true;
	}
	g_mutex_lock(&extents->lock);
	if (!extents->streams[stream->index].knows_end || extents->streams[stream->index].growths != growths)
		extents->streams[stream->index] = extent;
	g_mutex_unlock(&extents->lock);

	const TwTime end = extent.knows_end ? extent.keys.end : reached;
	*range = (TwRange){ extent.keys.begin, MAX(extent.keys.begin, end) };
	return !extent.is_empty;
}

static void include(TwRange *whole, TwRange part, const TwClockMap *clock)
{
	whole->begin = MIN(whole->begin, tw_clock_from_own(clock, part.begin));
	whole->end = MAX(whole->end, tw_clock_from_own(clock, part.end));
}

static const TwRange nothing = { TW_TIME_MAX, TW_TIME_MIN };

static void include_trace(TwRange *whole, const TwTraceset *traceset, const TwTrace *trace, bool may_scan,
                          const TwClockMap *clock)
{
	TwRange part;
	for (guint i = 0; i < trace->streams->len; i++)
		if (stream_range(traceset, tw_trace_stream(trace, i), may_scan, &part))
			include(whole, part, clock);
}

static bool give(TwRange whole, TwRange *range)
{
	if (whole.begin <= whole.end)
		*range = whole;
	return whole.begin <= whole.end;
}

static TwRange up_to_horizon(const TwTraceset *traceset, TwRange whole)
{
	const TwTime horizon = traceset->horizon;
	return (TwRange){ whole.begin, MIN(whole.end, horizon) };
}

static bool whole_range(const TwTraceset *traceset, bool may_scan, TwRange *range)
{
	TwRange whole = nothing;
	for (guint i = 0; i < traceset->traces->len; i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		include_trace(&whole, traceset, trace, may_scan, tw_traceset_clock(traceset, trace));
	}
	return give(up_to_horizon(traceset, whole), range);
}

bool tw_traceset_range(const TwTraceset *traceset, TwRange *range)
{
	return whole_range(traceset, true, range);
}

bool tw_traceset_ready_range(const TwTraceset *traceset, TwRange *range)
{
	if (!whole_range(traceset, false, range))
		return false;
	/* A seek moves in every stream, so the one that has got least far sets the limit. */
	for (guint i = 0; i < traceset->streams->len; i++) {
		TwStream *stream = tw_traceset_stream(traceset, i);
		TwTime reached = 0;
		if (!is_ready(stream, &reached))
			range->end = CLAMP(tw_clock_from_own(tw_traceset_clock(traceset, stream->trace), reached),
			                   range->begin, range->end);
	}
	return true;
}

bool tw_traceset_trace_range(const TwTraceset *traceset, const TwTrace *trace, TwRange *range)
{
	g_return_val_if_fail(tw_traceset_has_trace(traceset, trace), false);
	TwRange whole = nothing;
	include_trace(&whole, traceset, trace, true, tw_traceset_clock(traceset, trace));
	return give(up_to_horizon(traceset, whole), range);
}

bool tw_traceset_own_ready_range(const TwTraceset *traceset, const TwTrace *trace, TwRange *range)
{
	TwRange whole = nothing;
	include_trace(&whole, traceset, trace, false, NULL);
	return give(whole, range);
}

bool tw_traceset_stream_ready_range(const TwTraceset *traceset, TwStream *stream, TwRange *range)
{
	TwRange whole = nothing;
	TwRange own;
	if (stream_range(traceset, stream, false, &own))
		include(&whole, own, tw_traceset_clock(traceset, stream->trace));
	return give(whole, range);
}

bool tw_traceset_is_ready(const TwTraceset *traceset)
{
	TwTime reached = 0;
	for (guint i = 0; i < traceset->streams->len; i++)
		if (!is_ready(tw_traceset_stream(traceset, i), &reached))
			return false;
	return true;
}

typedef struct {
	TwJob job;
	const TwTraceset *traceset;
} Preparation;

/* Reads on in the stream that is furthest behind, so that the ready range grows steadily. */
static bool prepare_some(TwJob *job)
{
	const TwTraceset *traceset = ((const Preparation *)job)->traceset;
	TwStream *hindmost = NULL;
	TwTime least = TW_TIME_MAX;
	double done = 0;
	double total = 0;
	for (guint i = 0; i < traceset->streams->len; i++) {
		TwStream *stream = tw_traceset_stream(traceset, i);
		TwTime reached = 0;
		const double fraction = tw_stream_prepare(stream, false, &reached);
		done += fraction * (double)stream->size;
		total += (double)stream->size;
		reached = tw_clock_from_own(tw_traceset_clock(traceset, stream->trace), reached);
		if (fraction < 1 && reached <= least) {
			hindmost = stream;
			least = reached;
		}
	}
	if (!hindmost)
		return false;
	job->progress = done / total;
	tw_stream_prepare(hindmost, true, &least);
	return true;
}

TwJob *tw_traceset_prepare(const TwTraceset *traceset)
{
	static const TwJobOps ops = { prepare_some, tw_job_free_plain };
	Preparation *preparation = g_new0(Preparation, 1);
	preparation->job.ops = &ops;
	preparation->traceset = traceset;
	return &preparation->job;
}
