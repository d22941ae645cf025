/* The steps that subcommands share. */
#include <stdlib.h>

#include "analysis/query/keys.h"
#include "base/time_parse.h"
#include "cli/foresight.h"
#include "cli/live.h"
#include "cli/opening.h"
#include "cli/pace.h"
#include "cli/signals.h"

bool invocation_time(Invocation *invocation, const char *flag, const char *text, TwTime *time, GError **error)
{
	if (text && tw_time_needs_range(text) && !tw_traceset_is_live(invocation->traceset))
		invocation_find_end(invocation);
	if (!text || tw_workspace_parse_time(invocation->workspace, text, NULL, time, error))
		return true;
	g_prefix_error(error, "%s: ", flag);
	return false;
}

/* So that `--begin @stall --end @stall` is all of that bookmark. */
static void extend_to_bookmarks_end(Invocation *invocation)
{
	const char *text = invocation->options.end;
	const TwBookmark *bookmark =
		text && text[0] == '@'
			? tw_bookmarks_find(tw_workspace_bookmarks(invocation->workspace), text + 1, NULL)
			: NULL;
	if (bookmark)
		invocation->range.end = tw_bookmark_range(bookmark).end;
}

bool invocation_check_order(const Invocation *invocation, TwRange range, GError **error)
{
	const TwZone zone = invocation->options.times.zone;
	return !tw_range_is_empty(range) ||
	       fail_usage(error, "--begin (%s) is after --end (%s); give the earlier time to --begin",
	                  tw_format_time(range.begin, TW_TIME_DATE, zone).text,
	                  tw_format_time(range.end, TW_TIME_DATE, zone).text);
}

static bool read_range(Invocation *invocation, GError **error)
{
	const Options *options = &invocation->options;
	TwRange *range = &invocation->range;
	*range = (TwRange){ TW_TIME_MIN, TW_TIME_MAX };
	/* Where `print` stands in for the browser, it starts where the browser would have. */
	if (!invocation_time(invocation, "--goto", options->go_to, &range->begin, error) ||
	    !invocation_time(invocation, "--begin", options->begin, &range->begin, error) ||
	    !invocation_time(invocation, "--end", options->end, &range->end, error))
		return false;
	extend_to_bookmarks_end(invocation);
	return invocation_check_order(invocation, *range, error);
}

bool invocation_open_quietly(Invocation *invocation, GError **error)
{
	const bool is_live = invocation->options.follow || opening_has_relays(&invocation->options);
	if (is_live && !foresee_mistakes(invocation, error))
		return false;
	live_choose_defaults(invocation);
	invocation->workspace = opening_workspace(&invocation->options, invocation->report, error);
	if (!invocation->workspace)
		return false;
	invocation->traceset = tw_workspace_traceset(invocation->workspace);
	if (!live_begin(invocation, error) || !invocation_sync(invocation, error))
		return false;
	invocation_report_doubts(invocation);
	return read_range(invocation, error);
}

bool invocation_open(Invocation *invocation, GError **error)
{
	if (!invocation_open_quietly(invocation, error))
		return false;
	for (size_t i = 0; i < tw_traceset_notice_count(invocation->traceset); i++)
		report_notice(invocation->report, tw_traceset_notice(invocation->traceset, i));
	return true;
}

bool invocation_fail_at(Invocation *invocation, const char *flag, const char *text, TwTextPart fault,
                        GError **error)
{
	g_prefix_error(error, "%s: ", flag);
	invocation->fault_pointer = tw_expression_point_at(text, fault);
	return false;
}

bool invocation_check_filter(Invocation *invocation, const char *flag, const char *text, GError **error)
{
	if (!text)
		return true;
	TwTextPart fault = { 0 };
	g_autoptr(TwQuery) query = tw_workspace_query(invocation->workspace, text, NULL, &fault, error);
	if (!query)
		return invocation_fail_at(invocation, flag, text, fault, error);
	g_autofree char *warning = tw_query_warning(query);
	if (warning)
		report_say(invocation->report, "warning: %s: %s", flag, warning);
	return true;
}

bool invocation_check_filters(Invocation *invocation, GError **error)
{
	for (GStrv filter = invocation->options.filters; filter && *filter; filter++)
		if (!invocation_check_filter(invocation, "--filter", *filter, error))
			return false;
	return true;
}

bool invocation_check_value(Invocation *invocation, const char *flag, const char *text, GError **error)
{
	if (!text)
		return true;
	TwTextPart fault = { 0 };
	g_autoptr(TwValueReader) reader =
		tw_workspace_reader(invocation->workspace, text, TW_OWNERS_EXACT, &fault, error);
	return reader || invocation_fail_at(invocation, flag, text, fault, error);
}

static void warn_of_unknown_key(const Invocation *invocation)
{
	g_autofree char *warning = tw_query_key_warning(invocation->query);
	if (warning)
		report_say(invocation->report, "warning: --filter: %s", warning);
}

bool invocation_open_query(Invocation *invocation, GError **error)
{
	if (!invocation_open(invocation, error) || !invocation_check_filters(invocation, error))
		return false;
	invocation->query =
		tw_workspace_query(invocation->workspace, invocation->options.filter, NULL, NULL, error);
	if (invocation->query && !tw_query_needs_states(invocation->query) &&
	    !tw_traceset_is_live(invocation->traceset))
		warn_of_unknown_key(invocation);
	return invocation->query != NULL;
}

bool invocation_open_filtered(Invocation *invocation, GError **error)
{
	if (!invocation_open_query(invocation, error))
		return false;
	if (tw_query_needs_states(invocation->query) && !tw_traceset_is_live(invocation->traceset))
		invocation_build_states(invocation);
	return true;
}

void invocation_clear(Invocation *invocation)
{
	g_clear_pointer(&invocation->query, tw_query_unref);
	tw_sync_free(invocation->sync);
	tw_workspace_free(invocation->workspace);
	options_clear(&invocation->options);
	g_free(invocation->fault_pointer);
	g_clear_error(&invocation->shortfall);
}

/* Only for work that is done for the sake of its output. */
static bool is_pointless(const Invocation *invocation)
{
	return !invocation->changes_files && output_is_abandoned(invocation->output);
}

void invocation_run_job(Invocation *invocation, TwJob *job, const char *activity)
{
	const int64_t start = g_get_monotonic_time();
	bool is_dropped = false;
	while (!is_dropped && !signals_interrupt_work() &&
	       tw_job_step(job, g_get_monotonic_time() + PROGRESS_EVERY) == TW_JOB_RUNNING) {
		if (g_get_monotonic_time() - start >= PROGRESS_AFTER)
			report_progress(invocation->report, activity, tw_job_progress(job));
		is_dropped = is_pointless(invocation);
	}
	report_end_progress(invocation->report);
	tw_job_free(job);
	if (!is_dropped)
		return;
	/* Callers rely on a finished job. Closing the workspace removes what was half written to the cache. */
	invocation_clear(invocation);
	_Exit(invocation->gives_verdict ? EXIT_FAILURE : EXIT_SUCCESS);
}

static void run_task(Invocation *invocation, TwTask task, const char *activity)
{
	invocation_run_job(invocation, tw_workspace_job(invocation->workspace, task), activity);
}

void invocation_find_end(Invocation *invocation)
{
	run_task(invocation, TW_TASK_PREPARE, "Finding the last event");
}

char *invocation_describe_outside(Invocation *invocation, TwRange range)
{
	invocation_find_end(invocation);
	TwRange events;
	if (!tw_traceset_range(invocation->traceset, &events) || tw_range_overlaps(range, events))
		return NULL;
	const TwZone zone = invocation->options.times.zone;
	return g_strdup_printf("outside the events, which run from %s to %s",
	                       tw_format_time(events.begin, TW_TIME_DATE, zone).text,
	                       tw_format_time(events.end, TW_TIME_DATE, zone).text);
}

void invocation_build_states(Invocation *invocation)
{
	run_task(invocation, TW_TASK_STATES, "Building states");
	if (invocation->query && tw_query_needs_states(invocation->query))
		warn_of_unknown_key(invocation);
}

TwTotals invocation_totals(Invocation *invocation)
{
	run_task(invocation, TW_TASK_INDEX, "Counting events");
	const TwTotals totals = tw_index_totals(tw_workspace_index(invocation->workspace));
	report_totals(invocation->report, totals);
	return totals;
}

TwTable *invocation_table(const Invocation *invocation, TwColumns columns)
{
	const Options *options = &invocation->options;
	return tw_table_new(invocation->output, options->format, columns, options->times);
}
