#include "cli/live.h"

#include "base/quantity.h"
#include "base/text.h"
#include "cli/foresight.h"
#include "cli/opening.h"
#include "cli/pace.h"
#include "cli/signals.h"
#include "formats/pipe.h"
#include "traceset/follow.h"

#define LAGGARD_PATIENCE (2 * G_TIME_SPAN_SECOND)
/* Enough that dropping, which reopens the traces, is rare. */
#define STREAMING_KEPT_BYTES ((uint64_t)128 << 20)

Monitor monitor_begin(Invocation *invocation)
{
	return (Monitor){
		.invocation = invocation,
		.named_laggards = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
	};
}

void monitor_clear(Monitor *monitor)
{
	g_free(monitor->trouble);
	g_free(monitor->laggard);
	g_hash_table_unref(monitor->named_laggards);
}

static void stop(Monitor *monitor)
{
	if (!monitor->is_stopped)
		tw_workspace_stop(monitor->invocation->workspace);
	monitor->is_stopped = true;
}

static bool follows(const Invocation *invocation)
{
	return invocation->options.follow || invocation->streams_events;
}

/* A source's trouble mostly comes with a message that says the same. */
static void report_status(Monitor *monitor)
{
	Invocation *invocation = monitor->invocation;
	TwTraceset *traceset = tw_workspace_own_traceset(invocation->workspace);
	const char *trouble = tw_traceset_trouble(traceset);
	if (trouble && !follows(invocation) && !monitor->is_stopped) {
		tw_fail(&invocation->shortfall, TW_ERROR_IO, "the answer covers only what had come: %s", trouble);
		stop(monitor);
	}
	bool has_spoken = false;
	for (char *message; (message = tw_traceset_take_message(traceset)); g_free(message)) {
		if (!invocation->shortfall)
			report_say(invocation->report, "%s", message);
		has_spoken = true;
	}
	if (trouble && !monitor->trouble && !has_spoken && !invocation->shortfall)
		report_say(invocation->report, "warning: %s", trouble);
	g_free(monitor->trouble);
	monitor->trouble = g_strdup(trouble);
}

static void report_laggard(Monitor *monitor)
{
	const char *laggard = monitor->trouble ? NULL : tw_traceset_laggard(monitor->invocation->traceset);
	if (g_strcmp0(laggard, monitor->laggard) != 0) {
		g_free(monitor->laggard);
		monitor->laggard = g_strdup(laggard);
		monitor->laggard_due = g_get_monotonic_time() + LAGGARD_PATIENCE;
	}
	if (laggard && g_get_monotonic_time() >= monitor->laggard_due &&
	    g_hash_table_add(monitor->named_laggards, g_strdup(laggard)))
		report_say(monitor->invocation->report, "warning: waiting for %s, which holds the other streams back",
		           laggard);
}

TwNews monitor_poll(Monitor *monitor)
{
	if (signals_noted())
		stop(monitor);
	const TwNews news = tw_workspace_poll(monitor->invocation->workspace);
	report_status(monitor);
	if (monitor->invocation->streams_events)
		report_laggard(monitor);
	return news;
}

static GHashTable *describe_notices(const TwTraceset *traceset)
{
	GHashTable *descriptions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	for (size_t i = 0; i < tw_traceset_notice_count(traceset); i++)
		g_hash_table_add(descriptions, tw_notice_describe(tw_traceset_notice(traceset, i)));
	return descriptions;
}

bool monitor_renew(Monitor *monitor, GError **error)
{
	Invocation *invocation = monitor->invocation;
	const TwTraceset *traceset = invocation->traceset;
	g_autoptr(GHashTable) known = describe_notices(traceset);
	if (!tw_workspace_renew(invocation->workspace, error))
		return false;
	/* Until there is a query, opening has yet to report the notices, and will report those of then. */
	for (size_t i = 0; invocation->query && i < tw_traceset_notice_count(traceset); i++)
		if (g_hash_table_add(known, tw_notice_describe(tw_traceset_notice(traceset, i))))
			report_notice(invocation->report, tw_traceset_notice(traceset, i));
	return true;
}

bool monitor_rest(const Monitor *monitor)
{
	const Invocation *invocation = monitor->invocation;
	if (!invocation->changes_files && output_is_abandoned(invocation->output))
		return false;
	if (tw_traceset_is_live(invocation->traceset) && !tw_traceset_has_backlog(invocation->traceset))
		g_usleep(TW_POLL_INTERVAL_MS * G_TIME_SPAN_MILLISECOND);
	return true;
}

void live_choose_defaults(Invocation *invocation)
{
	Options *options = &invocation->options;
	/* A pipe's spool cannot be trimmed. */
	for (GStrv path = options->paths; options->follow && *path; path++)
		if (tw_is_pipe(*path))
			return;
	if (invocation->streams_events && !options->keeps && !options->save && opening_has_relays(options))
		options->kept.bytes = STREAMING_KEPT_BYTES;
}

static bool has_present_events(const TwTraceset *traceset)
{
	TwRange range;
	return tw_traceset_is_caught_up(traceset) && tw_traceset_range(traceset, &range);
}

static void report_coverage(const Invocation *invocation, bool was_cut_off)
{
	if (was_cut_off && !invocation->shortfall)
		report_say(invocation->report, "the session goes on, so this covers only what the relay has now; "
		                               "--follow waits for its end");
	const TwTime since = tw_traceset_kept_since(invocation->traceset);
	if (since != TW_TIME_MIN)
		report_say(invocation->report, "warning: --keep dropped older events, so this covers those since %s",
		           tw_format_time(since, TW_TIME_DATE, invocation->options.times.zone).text);
}

static bool take_in(Invocation *invocation, GError **error)
{
	const TwTraceset *traceset = invocation->traceset;
	g_auto(Monitor) monitor = monitor_begin(invocation);
	const int64_t start = g_get_monotonic_time();
	bool was_cut_off = false;
	while (tw_traceset_is_live(traceset)) {
		if (monitor_poll(&monitor) & TW_NEWS_OUTGROWN) {
			if (!monitor_renew(&monitor, error))
				return false;
			continue;
		}
		if (invocation->streams_events && has_present_events(traceset))
			break;
		if (!follows(invocation) && !monitor.is_stopped && tw_traceset_is_live(traceset) &&
		    tw_traceset_is_caught_up(traceset)) {
			was_cut_off = true;
			stop(&monitor);
		}
		if (!invocation->streams_events && g_get_monotonic_time() - start >= PROGRESS_AFTER)
			report_progress(invocation->report,
			                follows(invocation) ? "Following; Ctrl-C stops and answers" : "Receiving", -1);
		if (!monitor_rest(&monitor))
			stop(&monitor);
	}
	report_end_progress(invocation->report);
	if (!invocation->streams_events)
		report_coverage(invocation, was_cut_off);
	return true;
}

bool live_begin(Invocation *invocation, GError **error)
{
	if (!tw_traceset_is_live(invocation->traceset))
		return true;
	if (follows(invocation))
		signals_set_policy(SIGNALS_DEFER_FIRST);
	if (invocation->streams_events && !foresee_relative_times(&invocation->options))
		return true;
	/* What comes meanwhile has yet to be written. */
	const TwRange all = { TW_TIME_MIN, TW_TIME_MAX };
	TwTraceset *traceset = tw_workspace_own_traceset(invocation->workspace);
	TwHold *hold = invocation->streams_events ? tw_traceset_hold_remains(traceset, all) : NULL;
	const bool is_taken = take_in(invocation, error);
	tw_hold_free(hold);
	if (!tw_traceset_is_live(traceset))
		signals_set_policy(SIGNALS_END_AT_ONCE);
	return is_taken;
}
