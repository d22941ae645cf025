/* Polling a live traceset: letting its streams grow, and moving its horizon. */
#include "traceset/follower.h"

#include <sys/stat.h>

#include "base/status.h"
#include "traceset/lane.h"

#define PREPARING_US (5 * G_TIME_SPAN_MILLISECOND)
/* For a feed to tell of its streams. */
#define FIRST_WORD_PATIENCE (2 * TW_SECOND)

static TwFeed *feed_at(const TwFollower *follower, guint index)
{
	return g_ptr_array_index(tw_lookout_feeds(follower->lookout), index);
}

static TwFeedReport *report_at(const TwFollower *follower, guint index)
{
	return &g_array_index(follower->reports, TwFeedReport, index);
}

static void take_reports(TwFollower *follower)
{
	g_array_set_size(follower->reports, 0);
	g_array_set_size(follower->reports, tw_lookout_feeds(follower->lookout)->len);
	for (guint i = 0; i < follower->reports->len; i++) {
		TwFeed *feed = feed_at(follower, i);
		feed->ops->report(feed, report_at(follower, i));
		for (char *message = NULL; (message = feed->ops->take_message(feed));) {
			g_queue_push_tail(&follower->lineage->messages, message);
			follower->untold |= TW_NEWS_STATUS;
		}
	}
}

/* Files beside a feed are followed for as long as it lasts. */
static bool have_sources_ended(const TwFollower *follower)
{
	for (guint i = 0; i < follower->reports->len; i++)
		if (!report_at(follower, i)->has_ended)
			return false;
	return follower->reports->len > 0 || follower->lineage->is_stopped;
}

static TwTime first_event_from(TwStream *stream, TwStreamPosition position)
{
	g_auto(TwLane) lane = tw_lane_outside(stream, TW_BACKWARD);
	tw_lane_seek_position(&lane, position);
	const TwRecord *record = tw_lane_record(&lane);
	if (record && !record->type)
		record = tw_lane_step_to_event(&lane, TW_FORWARD);
	return record ? record->key : TW_TIME_MAX;
}

/* Tells of the stream's new events that a cursor would already have passed, or could now reach. */
static void look_behind_horizon(TwTraceset *traceset, TwStream *stream, const TwTail *tail)
{
	TwFollower *follower = traceset->follower;
	const TwClockMap *clock = tw_traceset_clock(traceset, stream->trace);
	if (!tail->is_known || tw_clock_from_own(clock, tail->last_key) > traceset->horizon)
		return;
	const TwTime first = tw_clock_from_own(clock, first_event_from(stream, tail->end));
	follower->has_filled_in |= first <= traceset->horizon;
	/* With no new event, there may still be a loss to tell of. */
	if (first <= traceset->horizon || first == TW_TIME_MAX)
		follower->untold |= TW_NEWS_EVENTS;
	if (first < traceset->horizon)
		follower->untold |= TW_NEWS_LATE_EVENTS;
}

static void find_tail(TwTraceset *traceset, TwStream *stream, TwDeadline deadline)
{
	TwTail *tail = &traceset->follower->tails[stream->index];
	if (tail->is_known && tail->growths == stream->growths)
		return;
	TwTime reached = TW_TIME_MIN;
	bool is_prepared = tw_stream_prepare(stream, false, &reached) >= 1;
	while (!is_prepared && g_get_monotonic_time() < deadline)
		is_prepared = tw_stream_prepare(stream, true, &reached) >= 1;
	look_behind_horizon(traceset, stream, tail);
	tail->is_known = is_prepared;
	tail->growths = stream->growths;
	if (!is_prepared) {
		tail->last_key = reached;
		traceset->follower->has_backlog = true;
		return;
	}
	g_auto(TwLane) lane = tw_lane_outside(stream, TW_BACKWARD);
	tw_lane_seek_before(&lane, TW_POSITION_END);
	const TwRecord *record = tw_lane_record(&lane);
	tail->end = record ? tw_chunk_position(lane.chunk, lane.index) + 1 : 0;
	if (record && !record->type)
		record = tw_lane_step_to_event(&lane, TW_BACKWARD);
	tail->last_key = record ? record->key : TW_TIME_MIN;
}

static TwTime find_newest(TwTraceset *traceset)
{
	const TwDeadline deadline = g_get_monotonic_time() + PREPARING_US;
	TwTime newest = TW_TIME_MIN;
	traceset->follower->has_backlog = false;
	for (guint i = 0; i < traceset->streams->len; i++) {
		TwStream *stream = tw_traceset_stream(traceset, i);
		find_tail(traceset, stream, deadline);
		newest = MAX(newest, tw_clock_from_own(tw_traceset_clock(traceset, stream->trace),
		                                       traceset->follower->tails[i].last_key));
	}
	return newest;
}

static void hear_feed(const TwTraceset *traceset, guint index, TwDeadline now)
{
	const TwFollower *follower = traceset->follower;
	const TwFeedReport *report = report_at(follower, index);
	if (!report->promises || report->has_ended)
		return;
	TwHorizon *horizon = follower->lineage->horizon;
	if (report->promises->len == 0 && !report->is_caught_up)
		tw_horizon_hear(
			horizon, &(TwVouching){ feed_at(follower, index)->name, TW_TIME_MIN, FIRST_WORD_PATIENCE, now });
	g_autoptr(GString) label = g_string_new(NULL);
	for (guint i = 0; i < report->promises->len; i++) {
		const TwPromise *promise = &g_array_index(report->promises, TwPromise, i);
		const TwTrace *trace = g_hash_table_lookup(follower->fed_traces, promise->trace_path);
		const TwClockMap *clock = trace ? tw_traceset_clock(traceset, trace) : NULL;
		g_string_printf(label, "%s: %s", trace ? trace->name : promise->trace_path, promise->stream);
		tw_horizon_hear(horizon, &(TwVouching){ label->str, tw_clock_from_own(clock, promise->until),
		                                        promise->patience, now });
	}
}

/* So that a file that was finished long ago keeps nobody waiting. */
static TwDeadline last_written(const TwStream *stream, TwDeadline now)
{
	struct stat status;
	if (!stream->path || stat(stream->path, &status) != 0)
		return now;
	const gint64 written = tw_status_modified(&status) / 1000;
	return now - MAX(g_get_real_time() - written, 0);
}

/* A file vouches for the time of its last event. */
static void hear_file(const TwTraceset *traceset, const TwStream *stream, TwDeadline now, bool is_first_round)
{
	const TwFollower *follower = traceset->follower;
	const TwTrace *trace = stream->trace;
	const TwTail *tail = &follower->tails[stream->index];
	const bool may_grow = trace->growth_lock && !follower->is_promised[trace->index] && stream->has_clock;
	if (may_grow || !tail->is_known)
		tw_horizon_hear(follower->lineage->horizon,
		                &(TwVouching){ tail->label,
		                               tw_clock_from_own(tw_traceset_clock(traceset, trace), tail->last_key),
		                               tail->is_known ? trace->patience : TW_TIME_MAX,
		                               is_first_round ? last_written(stream, now) : now });
}

static void update_text(TwFollower *follower, char **text, const char *now)
{
	if (g_strcmp0(*text, now) == 0)
		return;
	g_free(*text);
	*text = g_strdup(now);
	follower->untold |= TW_NEWS_STATUS;
}

/* The reports must be older than what the streams have taken in. */
static void move_horizon(TwTraceset *traceset, bool is_first_round)
{
	TwFollower *follower = traceset->follower;
	TwHorizon *horizon = follower->lineage->horizon;
	const TwTime newest = find_newest(traceset);
	const TwDeadline now = g_get_monotonic_time();
	tw_horizon_begin(horizon, now, newest);
	for (guint i = 0; i < follower->reports->len; i++)
		hear_feed(traceset, i, now);
	for (guint i = 0; i < traceset->streams->len; i++)
		hear_file(traceset, tw_traceset_stream(traceset, i), now, is_first_round);
	const TwTime settled = tw_horizon_settle(horizon);
	const TwTime time = MIN(settled, TW_TIME_MAX - 1);
	if (time != traceset->horizon)
		follower->untold |= TW_NEWS_EVENTS;
	traceset->horizon = time;
	update_text(follower, &follower->laggard, tw_horizon_laggard(horizon));
}

/* False if some trace could not be brought up to date. */
static bool grow_traces(TwTraceset *traceset)
{
	TwFollower *follower = traceset->follower;
	bool is_current = true;
	follower->is_outgrown |= tw_lookout_sees_change(follower->lookout);
	for (guint i = 0; !follower->is_outgrown && i < traceset->traces->len; i++) {
		TwTrace *trace = g_ptr_array_index(traceset->traces, i);
		const TwGrowth growth = tw_trace_grow(trace, follower->is_complete);
		follower->is_outgrown = growth == TW_GROWTH_OUTGROWN;
		is_current &= growth != TW_GROWTH_BUSY;
		if (growth == TW_GROWTH_LONGER)
			tw_trace_remember_identity(trace);
	}
	return is_current && !follower->is_outgrown;
}

static void note_trouble(TwFollower *follower)
{
	const char *trouble = NULL;
	for (guint i = 0; !trouble && i < follower->reports->len; i++)
		trouble = report_at(follower, i)->has_ended ? NULL : report_at(follower, i)->trouble;
	update_text(follower, &follower->trouble, trouble);
}

static void end(TwTraceset *traceset)
{
	TwFollower *follower = traceset->follower;
	traceset->horizon = TW_TIME_MAX;
	follower->is_outgrown = false;
	follower->has_backlog = false;
	update_text(follower, &follower->laggard, NULL);
	follower->untold |= TW_NEWS_EVENTS | TW_NEWS_END;
}

static void take_in(TwTraceset *traceset)
{
	TwFollower *follower = traceset->follower;
	follower->has_filled_in = false;
	take_reports(follower);
	note_trouble(follower);
	follower->is_complete = have_sources_ended(follower);
	const bool is_current = grow_traces(traceset);
	if (follower->reports->len == 0 && tw_lookout_is_deserted(follower->lookout)) {
		g_queue_push_tail(&follower->lineage->messages, g_strdup("all that was followed has been removed"));
		follower->untold |= TW_NEWS_STATUS;
		end(traceset);
		return;
	}
	if (is_current)
		move_horizon(traceset, false);
	if (is_current && follower->is_complete)
		end(traceset);
	else if ((follower->is_outgrown || tw_keep_is_due(traceset)) &&
	         g_get_monotonic_time() >= follower->lineage->next_renewal)
		follower->untold |= TW_NEWS_OUTGROWN;
}

TwNews tw_traceset_poll(TwTraceset *traceset)
{
	if (!tw_traceset_is_live(traceset))
		return TW_NEWS_NONE;
	take_in(traceset);
	const TwNews news = traceset->follower->untold;
	traceset->follower->untold = TW_NEWS_NONE;
	return news;
}

void tw_follow_settle(TwTraceset *traceset, const TwTraceset *earlier)
{
	TwFollower *follower = traceset->follower;
	tw_keep_mark_traces(traceset);
	/* What the feeds say now may be ahead of what was opened. */
	if (earlier) {
		GArray *empty = follower->reports;
		follower->reports = earlier->follower->reports;
		earlier->follower->reports = empty;
		move_horizon(traceset, true);
		note_trouble(follower);
	} else if (tw_lookout_feeds(follower->lookout)->len == 0) {
		move_horizon(traceset, true);
	} else {
		take_reports(follower);
		if (grow_traces(traceset))
			move_horizon(traceset, true);
	}
}

void tw_follow_realign(TwTraceset *traceset)
{
	if (!tw_traceset_is_live(traceset) || traceset->horizon == TW_TIME_MIN)
		return;
	tw_horizon_forget_times(traceset->follower->lineage->horizon);
	traceset->horizon = TW_TIME_MIN;
	if (!traceset->follower->is_outgrown)
		move_horizon(traceset, false);
}
