/* A follower's life, and what it tells of itself. */
#include "traceset/follower.h"

static TwLineage *lineage_new(const GPtrArray *feeds)
{
	TwLineage *lineage = g_atomic_rc_box_new0(TwLineage);
	lineage->horizon = tw_horizon_new();
	g_mutex_init(&lineage->holds_lock);
	lineage->holds = g_ptr_array_new();
	lineage->kept_since = TW_TIME_MIN;
	/* Another traceset may have had the same feed before. */
	for (guint i = 0; i < feeds->len; i++) {
		const TwFeed *feed = g_ptr_array_index(feeds, i);
		if (feed->was_trimmed)
			lineage->kept_since = MAX(lineage->kept_since, feed->kept_since);
	}
	lineage->last_cut = lineage->kept_since;
	return lineage;
}

static void clear_lineage(TwLineage *lineage)
{
	tw_horizon_free(lineage->horizon);
	g_queue_clear_full(&lineage->messages, g_free);
	g_mutex_clear(&lineage->holds_lock);
	g_ptr_array_unref(lineage->holds);
}

void tw_lineage_release(TwLineage *lineage)
{
	g_atomic_rc_box_release_full(lineage, (GDestroyNotify)clear_lineage);
}

/* As a relay calls it, and as it is on disk: "ch_0" for the files ch_0 or ch_0_12, and not its ids, "0/0". */
static char *familiar_name(const TwStream *stream)
{
	if (!stream->path || !strchr(stream->name, '/'))
		return g_strdup(stream->name);
	char *name = g_path_get_basename(stream->path);
	char *last = strrchr(name, '_');
	g_autofree char *stem = g_strndup(name, last ? (size_t)(last - name) : 0);
	g_autofree char *cpu = g_strdup_printf("_%u", stream->cpu);
	if (last && g_str_has_suffix(stem, cpu))
		*last = '\0';
	return name;
}

char *tw_stream_label(const TwStream *stream)
{
	if (stream->trace->streams->len == 1)
		return g_strdup(stream->trace->name);
	g_autofree char *name = familiar_name(stream);
	return g_strdup_printf("%s: %s", stream->trace->name, name);
}

static void take_stock(TwFollower *follower, const TwTraceset *traceset)
{
	follower->is_promised = g_new0(bool, traceset->traces->len);
	for (guint i = 0; i < traceset->traces->len; i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		const char *path = NULL;
		const TwFeed *feed = tw_lookout_feed_of(follower->lookout, trace, &path);
		if (feed)
			g_hash_table_insert(follower->fed_traces, g_strdup(path), (gpointer)trace);
		/* A pipe's feed knows nothing of streams, and so neither promises nor trims. */
		follower->is_promised[i] = feed && feed->ops->trim;
		tw_trace_remember_identity(trace);
	}
	follower->tail_count = traceset->streams->len;
	follower->tails = g_new(TwTail, follower->tail_count);
	for (guint i = 0; i < traceset->streams->len; i++)
		follower->tails[i] =
			(TwTail){ .label = tw_stream_label(tw_traceset_stream(traceset, i)), .last_key = TW_TIME_MIN };
}

void tw_follow_begin(TwTraceset *traceset, TwLookout *lookout, const TwTraceset *earlier)
{
	TwFollower *follower = g_new0(TwFollower, 1);
	follower->lookout = lookout;
	follower->lineage = earlier ? g_atomic_rc_box_acquire(earlier->follower->lineage)
	                            : lineage_new(tw_lookout_feeds(lookout));
	follower->reports = g_array_new(FALSE, TRUE, sizeof(TwFeedReport));
	g_array_set_clear_func(follower->reports, (GDestroyNotify)tw_feed_report_clear);
	follower->fed_traces = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	take_stock(follower, traceset);

	traceset->follower = follower;
	traceset->horizon = TW_TIME_MIN;
	traceset->cursors = g_new0(TwCursorRoll, 1);
	g_mutex_init(&traceset->cursors->lock);
	traceset->cursors->members = g_hash_table_new(NULL, NULL);
}

void tw_follow_end(TwTraceset *traceset)
{
	TwFollower *follower = g_steal_pointer(&traceset->follower);
	if (!follower)
		return;
	g_hash_table_unref(traceset->cursors->members);
	g_mutex_clear(&traceset->cursors->lock);
	g_clear_pointer(&traceset->cursors, g_free);
	for (size_t i = 0; i < follower->tail_count; i++)
		g_free(follower->tails[i].label);
	g_free(follower->tails);
	g_free(follower->is_promised);
	g_hash_table_unref(follower->fed_traces);
	g_array_unref(follower->reports);
	g_free(follower->laggard);
	g_free(follower->trouble);
	tw_lineage_release(follower->lineage);
	tw_lookout_free(follower->lookout);
	g_free(follower);
}

const TwLookout *tw_follower_lookout(const TwFollower *follower)
{
	return follower->lookout;
}

bool tw_traceset_is_live(const TwTraceset *traceset)
{
	return traceset->horizon != TW_TIME_MAX;
}

TwTime tw_traceset_horizon(const TwTraceset *traceset)
{
	return traceset->horizon;
}

void tw_traceset_stop(TwTraceset *traceset)
{
	if (!tw_traceset_is_live(traceset))
		return;
	traceset->follower->lineage->is_stopped = true;
	const GPtrArray *feeds = tw_lookout_feeds(traceset->follower->lookout);
	for (guint i = 0; i < feeds->len; i++) {
		TwFeed *feed = g_ptr_array_index(feeds, i);
		feed->ops->stop(feed);
	}
}

bool tw_traceset_is_caught_up(const TwTraceset *traceset)
{
	if (!tw_traceset_is_live(traceset))
		return true;
	const GArray *reports = traceset->follower->reports;
	for (guint i = 0; i < reports->len; i++) {
		const TwFeedReport *report = &g_array_index(reports, TwFeedReport, i);
		if (!report->is_caught_up && !report->has_ended)
			return false;
	}
	return !traceset->follower->is_outgrown;
}

bool tw_traceset_has_backlog(const TwTraceset *traceset)
{
	return traceset->follower && traceset->follower->has_backlog;
}

bool tw_traceset_has_filled_in(const TwTraceset *traceset)
{
	return traceset->follower && traceset->follower->has_filled_in;
}

const char *tw_traceset_laggard(const TwTraceset *traceset)
{
	return traceset->follower ? traceset->follower->laggard : NULL;
}

const char *tw_traceset_trouble(const TwTraceset *traceset)
{
	return traceset->follower ? traceset->follower->trouble : NULL;
}

char *tw_traceset_take_message(TwTraceset *traceset)
{
	return traceset->follower ? g_queue_pop_head(&traceset->follower->lineage->messages) : NULL;
}
