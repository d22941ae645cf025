#include "cli/follow.h"

#include "base/quantity.h"
#include "cli/live.h"
#include "cli/pace.h"
#include "trace/stream.h"
#include "traceset/follow.h"
#include "tracewalk/request.h"

/* Between polls, while there is more to write. */
#define SLICE (50 * G_TIME_SPAN_MILLISECOND)

enum {
	MOST_LATE_STREAMS_NAMED = 10
};

typedef struct {
	Invocation *invocation;
	TwEventWriter *writer;
	TwRequest *request;
	uint64_t count;
	TwTime latest; /* Of the events that have been written. */

	uint64_t late_count;
	GHashTable *late_streams;         /* The names of those that have been warned of. */
	const TwStream *last_late_stream; /* Spares naming it for each event. */

	bool needs_states;
	bool has_warned_of_states;
	TwHold *states_hold; /* They are built again from the start at each renewal. */
} Follow;

static void note_late_event(Follow *follow, const TwEvent *event, TwTime time)
{
	const TwStream *stream = event->chunk->stream;
	follow->late_count++;
	if (stream == follow->last_late_stream ||
	    g_hash_table_size(follow->late_streams) >= MOST_LATE_STREAMS_NAMED)
		return;
	follow->last_late_stream = stream;
	g_autofree char *label = tw_stream_label(stream);
	if (g_hash_table_add(follow->late_streams, g_strdup(label)))
		report_say(follow->invocation->report,
		           "warning: events of %s came %s late, and are written out of order", label,
		           tw_format_duration(tw_time_between(time, follow->latest), tw_locale_charset()).text);
}

static void write_entry(TwRequest *request, const TwEvent *entry, void *data)
{
	Follow *follow = data;
	Invocation *invocation = follow->invocation;
	if (G_UNLIKELY(!entry->record->type)) {
		report_entry(invocation->report, entry);
		return;
	}
	const TwTime time = tw_clock_from_own(entry->clock, entry->record->key);
	if (G_LIKELY(time >= follow->latest))
		follow->latest = time;
	else if (entry->chunk->stream->has_clock)
		note_late_event(follow, entry, time);
	if (follow->writer)
		follow->writer->write(follow->writer, entry);
	if (++follow->count == invocation->options.limit || invocation->output->failure)
		tw_request_cancel(request);
}

/* The filter is not read again, because times in it may count from a start that has been dropped. */
static void take_up_states(Follow *follow)
{
	Invocation *invocation = follow->invocation;
	TwWorkspace *workspace = invocation->workspace;
	if (!invocation->options.filter)
		return;
	const TwExpression *expression = tw_query_expression(invocation->query);
	const bool names_states = tw_expression_uses(expression, TW_BUILTIN_STATE);
	g_autoptr(TwQuery) query =
		tw_query_with_states(invocation->query, tw_workspace_states(workspace),
	                         names_states ? tw_workspace_user_states(workspace) : NULL);
	tw_request_set_query(follow->request, query);
	follow->needs_states = tw_query_needs_states(query);
	if (follow->needs_states && !follow->states_hold && !invocation->options.keeps)
		follow->states_hold = tw_traceset_hold_remains(tw_workspace_own_traceset(workspace),
		                                               (TwRange){ TW_TIME_MIN, TW_TIME_MAX });
}

static void warn_of_dropped_states(Follow *follow)
{
	const Invocation *invocation = follow->invocation;
	if (!follow->needs_states || follow->has_warned_of_states || !invocation->options.keeps)
		return;
	follow->has_warned_of_states = true;
	report_say(invocation->report,
	           "warning: events came late; the filter misses any whose states --keep has dropped");
}

static bool take_news(Follow *follow, Monitor *monitor, TwNews news, GError **error)
{
	TwWorkspace *workspace = follow->invocation->workspace;
	if (news & TW_NEWS_LATE_EVENTS)
		warn_of_dropped_states(follow);
	/* A renewal drops old events, so the request first gets a turn to hold those that came late. */
	if (news & TW_NEWS_OUTGROWN && !(news & TW_NEWS_LATE_EVENTS)) {
		tw_request_set_query(follow->request, NULL);
		follow->last_late_stream = NULL;
		if (follow->writer)
			follow->writer->forget(follow->writer);
		if (!monitor_renew(monitor, error))
			return false;
		take_up_states(follow);
	} else if (follow->needs_states && tw_workspace_states_are_stale(workspace)) {
		tw_request_set_query(follow->request, NULL);
		tw_workspace_rebuild_states(workspace);
		take_up_states(follow);
	}
	return true;
}

/* True if there is more to do that needs nothing to arrive. */
static bool work(Follow *follow)
{
	TwWorkspace *workspace = follow->invocation->workspace;
	g_autoptr(TwJob) job = follow->needs_states ? tw_workspace_job(workspace, TW_TASK_STATES) : NULL;
	const bool is_building = job && tw_job_step(job, g_get_monotonic_time() + SLICE) == TW_JOB_RUNNING;
	/* Late events have proved the states wrong, so all events wait for new ones. */
	if (follow->needs_states && tw_states_are_misled(tw_workspace_states(workspace)))
		return is_building;
	TwTraceset *traceset = tw_workspace_own_traceset(workspace);
	return tw_traceset_process(traceset, g_get_monotonic_time() + SLICE) == TW_REQUESTS_BUSY || is_building;
}

static bool keep_writing(Follow *follow, GError **error)
{
	TwOutput *output = follow->invocation->output;
	g_auto(Monitor) monitor = monitor_begin(follow->invocation);
	for (bool has_more = false;;) {
		/* With states, all that has come is written first, or a stream that is always late would stop it. */
		const TwNews news = follow->needs_states && has_more ? TW_NEWS_NONE : monitor_poll(&monitor);
		if (!take_news(follow, &monitor, news, error))
			return false;
		has_more = work(follow);
		const bool may_rest = !has_more && !(news & TW_NEWS_OUTGROWN);
		if (!tw_output_flush(output) || tw_request_is_done(follow->request) ||
		    (may_rest ? !monitor_rest(&monitor) : output_is_abandoned(output)))
			return true;
	}
}

static void report_outcome(const Follow *follow)
{
	const Invocation *invocation = follow->invocation;
	if (follow->late_count > 0 && !invocation->output->failure)
		report_say(invocation->report, "warning: in all, %s event%s came late",
		           tw_format_count(follow->late_count).text, follow->late_count == 1 ? "" : "s");
}

bool follow_events(Invocation *invocation, TwEventWriter *writer, GError **error)
{
	if (invocation->options.limit == 0)
		return true;
	Follow follow = { .invocation = invocation, .writer = writer, .latest = TW_TIME_MIN };
	follow.request = tw_traceset_request(tw_workspace_own_traceset(invocation->workspace), invocation->range,
	                                     NULL, TW_REQUEST_WITH_NOTICES, write_entry, NULL, &follow, error);
	if (!follow.request)
		return false;
	follow.late_streams = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	take_up_states(&follow);
	const bool is_written = keep_writing(&follow, error);
	report_outcome(&follow);
	tw_request_free(follow.request);
	g_clear_pointer(&follow.states_hold, tw_hold_free);
	g_hash_table_unref(follow.late_streams);
	return is_written;
}
