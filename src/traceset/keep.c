/*
 * Dropping old events. It is done a quarter of the limit at a time, since each time all that was made from
 * the traceset must be made again.
 */
#include "traceset/follower.h"

#include "base/text.h"
#include "traceset/lane.h"
#include "tracewalk/error.h"

enum {
	/* A limit in bytes is never to be passed, so trimming starts short of it. These are sixteenths. */
	TRIMMED_AT = 14,
	TRIMMED_TO = 10,
	/* Into how many parts the bytes are cut, to find the time that leaves enough of them. */
	SIZE_STEPS = 64,
};

struct TwHold {
	TwLineage *lineage;
	TwRange range;
};

/* Some bytes of a stream, and the time at which they begin. */
typedef struct {
	TwTime begin;
	uint64_t bytes;
} Share;

static const TwOpenOptions *options_of(const TwTraceset *traceset)
{
	return tw_lookout_options(traceset->follower->lookout);
}

static bool has_feeds(const TwTraceset *traceset)
{
	return tw_lookout_feeds(traceset->follower->lookout)->len > 0;
}

/* With no spool, the limit is for the states alone, and goes by the files that they are made from. */
static bool counts(const TwTraceset *traceset, const TwTrace *trace)
{
	return !has_feeds(traceset) || traceset->follower->is_promised[trace->index];
}

uint64_t tw_keep_size(const TwTraceset *traceset)
{
	uint64_t size = 0;
	for (guint i = 0; i < traceset->traces->len; i++)
		if (counts(traceset, tw_traceset_trace(traceset, i)))
			size += tw_trace_size(tw_traceset_trace(traceset, i));
	return size;
}

static bool is_trim_awaited(const TwFollower *follower)
{
	for (guint i = 0; i < follower->reports->len; i++)
		if (g_array_index(follower->reports, TwFeedReport, i).awaits_trim)
			return true;
	return false;
}

static bool is_too_large(const TwTraceset *traceset)
{
	if (is_trim_awaited(traceset->follower))
		return true;
	const uint64_t limit = options_of(traceset)->kept_bytes;
	return limit && tw_keep_size(traceset) >=
	                    MAX(limit / 16 * TRIMMED_AT, traceset->follower->lineage->trimmed_size + limit / 8);
}

static bool is_too_long(const TwTraceset *traceset)
{
	const TwDuration span = options_of(traceset)->kept_span;
	TwRange range;
	return span && tw_traceset_ready_range(traceset, &range) &&
	       tw_time_between(MAX(range.begin, traceset->follower->lineage->last_cut), range.end) >
	           tw_time_add(span, span / 4);
}

bool tw_keep_is_due(const TwTraceset *traceset)
{
	return is_too_large(traceset) || is_too_long(traceset);
}

static void add_shares(GArray *shares, const TwTraceset *traceset, TwStream *stream, uint64_t step)
{
	const TwStreamPosition end = traceset->follower->tails[stream->index].end;
	const uint64_t count = stream->size / step + 1;
	g_auto(TwLane) lane = tw_lane_outside(stream, TW_BACKWARD);
	for (uint64_t i = 0; i < count; i++) {
		tw_lane_seek_position(&lane, end / count * i);
		if (!lane.chunk)
			return;
		const Share share = { tw_clock_from_own(tw_traceset_clock(traceset, stream->trace),
			                                    tw_lane_record(&lane)->key),
			                  stream->size / count };
		g_array_append_val(shares, share);
	}
}

static int compare_newest_first(gconstpointer a_element, gconstpointer b_element)
{
	const TwTime a = ((const Share *)a_element)->begin;
	const TwTime b = ((const Share *)b_element)->begin;
	return (a < b) - (a > b);
}

/* The time from which the events take up about `bytes`. */
static TwTime time_that_leaves(const TwTraceset *traceset, uint64_t bytes)
{
	g_autoptr(GArray) shares = g_array_new(FALSE, FALSE, sizeof(Share));
	const uint64_t step = MAX(bytes, tw_keep_size(traceset) / 16) / SIZE_STEPS + 1;
	for (guint i = 0; i < traceset->streams->len; i++)
		if (counts(traceset, tw_traceset_stream(traceset, i)->trace))
			add_shares(shares, traceset, tw_traceset_stream(traceset, i), step);
	g_array_sort(shares, compare_newest_first);
	uint64_t sum = 0;
	for (guint i = 0; i < shares->len; i++)
		if ((sum += g_array_index(shares, Share, i).bytes) >= bytes)
			return g_array_index(shares, Share, i).begin;
	return TW_TIME_MIN;
}

static TwTime choose_cut(const TwTraceset *traceset)
{
	const TwOpenOptions *options = options_of(traceset);
	const TwTime horizon = traceset->horizon;
	const TwTime by_span = options->kept_span ? tw_time_add(horizon, -options->kept_span) : TW_TIME_MIN;
	const TwTime by_size = is_too_large(traceset)
	                           ? time_that_leaves(traceset, options->kept_bytes / 16 * TRIMMED_TO)
	                           : TW_TIME_MIN;
	return MIN(MAX(by_span, by_size), horizon);
}

/* The lock is held. A hold that reaches the cut keeps the trace whole from its own beginning. */
static TwTime whole_since(const TwLineage *lineage, TwTime cut)
{
	for (guint i = 0; i < lineage->holds->len;) {
		const TwRange range = ((const TwHold *)g_ptr_array_index(lineage->holds, i++))->range;
		if (range.begin < cut && range.end >= cut) {
			cut = range.begin;
			i = 0;
		}
	}
	return MAX(cut, lineage->kept_since);
}

static void trim_trace(const TwTraceset *traceset, const TwTrace *trace, TwTime cut)
{
	const TwLineage *lineage = traceset->follower->lineage;
	const char *path = NULL;
	TwFeed *feed = tw_lookout_feed_of(traceset->follower->lookout, trace, &path);
	if (!feed || !feed->ops->trim)
		return;
	const TwClockMap *clock = tw_traceset_clock(traceset, trace);
	g_autoptr(GArray) held = g_array_new(FALSE, FALSE, sizeof(TwRange));
	for (guint i = 0; i < lineage->holds->len; i++) {
		const TwHold *hold = g_ptr_array_index(lineage->holds, i);
		const TwRange own = tw_clock_range_to_own(clock, hold->range);
		g_array_append_val(held, own);
	}
	feed->ops->trim(feed, path, tw_clock_to_own(clock, cut), held);
	feed->was_trimmed = true;
	feed->kept_since = cut;
}

void tw_keep_trim(TwTraceset *traceset)
{
	TwLineage *lineage = traceset->follower->lineage;
	lineage->last_cut = MAX(lineage->last_cut, choose_cut(traceset));
	TwRange range = { TW_TIME_MAX, TW_TIME_MAX };
	tw_traceset_ready_range(traceset, &range);
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lineage->holds_lock);
	const TwTime cut = whole_since(lineage, lineage->last_cut);
	if (cut > range.begin)
		lineage->kept_since = cut;
	for (guint i = 0; i < traceset->traces->len; i++)
		trim_trace(traceset, tw_traceset_trace(traceset, i), lineage->kept_since);
}

void tw_keep_mark_traces(TwTraceset *traceset)
{
	const TwTime since = tw_traceset_kept_since(traceset);
	for (guint i = 0; since != TW_TIME_MIN && i < traceset->traces->len; i++) {
		TwTrace *trace = g_ptr_array_index(traceset->traces, i);
		if (traceset->follower->is_promised[i])
			trace->dropped_before = tw_clock_to_own(tw_traceset_clock(traceset, trace), since);
	}
}

TwTime tw_traceset_kept_since(const TwTraceset *traceset)
{
	if (!traceset->follower)
		return TW_TIME_MIN;
	TwLineage *lineage = traceset->follower->lineage;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lineage->holds_lock);
	return lineage->kept_since;
}

bool tw_traceset_drops_events(const TwTraceset *traceset)
{
	return traceset->follower && has_feeds(traceset) &&
	       (options_of(traceset)->kept_span || options_of(traceset)->kept_bytes);
}

TwHold *tw_traceset_hold_remains(TwTraceset *traceset, TwRange range)
{
	TwHold *hold = g_new0(TwHold, 1);
	hold->range = range;
	if (!traceset->follower)
		return hold;
	hold->lineage = g_atomic_rc_box_acquire(traceset->follower->lineage);
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&hold->lineage->holds_lock);
	g_ptr_array_add(hold->lineage->holds, hold);
	return hold;
}

TwHold *tw_traceset_hold(TwTraceset *traceset, TwRange range, GError **error)
{
	if (!tw_traceset_drops_events(traceset) || range.begin >= tw_traceset_kept_since(traceset))
		return tw_traceset_hold_remains(traceset, range);
	tw_fail(error, TW_ERROR_NOT_FOUND, "%s, as only the newest are kept",
	        range.begin == TW_TIME_MIN ? "the whole trace cannot be had: its oldest events have been dropped"
	                                   : "some of those events have been dropped");
	return NULL;
}

void tw_hold_advance(TwHold *hold, TwTime time)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker =
		hold->lineage ? g_mutex_locker_new(&hold->lineage->holds_lock) : NULL;
	hold->range.begin = MAX(hold->range.begin, MIN(time, hold->range.end));
}

void tw_hold_free(TwHold *hold)
{
	if (hold && hold->lineage) {
		g_mutex_lock(&hold->lineage->holds_lock);
		g_ptr_array_remove_fast(hold->lineage->holds, hold);
		g_mutex_unlock(&hold->lineage->holds_lock);
		tw_lineage_release(hold->lineage);
	}
	g_free(hold);
}
