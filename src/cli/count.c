/* tracewalk count: the number of events. */
#include "analysis/query/matches.h"
#include "base/value.h"
#include "cli/walk.h"
#include "export/number.h"

static const TwColumn columns[] = {
	{ "events", NULL, TW_COLUMN_COUNT },
	{ "lost_events", NULL, TW_COLUMN_COUNT },
	{ "lost_packets", NULL, TW_COLUMN_COUNT },
};

static uint64_t count_events(Invocation *invocation)
{
	const Options *options = &invocation->options;
	if (options->limit != NO_LIMIT)
		return walk_events(invocation, WALK_FORWARDS, options->limit, NULL);
	if (!options->filter && !options->begin && !options->end)
		return invocation_totals(invocation).events;
	g_autoptr(TwMatches) matches = tw_matches_new_totals_only(invocation->query, invocation->range);
	invocation_run_job(invocation, tw_matches_job(matches), "Counting events");
	report_totals(invocation->report, tw_matches_totals(matches));
	return tw_matches_totals(matches).events;
}

static bool run(Invocation *invocation, GError **error)
{
	if (!invocation_open_filtered(invocation, error))
		return false;
	const Options *options = &invocation->options;
	const uint64_t events = count_events(invocation);
	if (options->format == TW_TABLE_TEXT) {
		tw_output_unsigned(invocation->output, events);
		tw_output_char(invocation->output, '\n');
		return true;
	}
	const TwTotals losses = report_losses(invocation->report);
	g_autoptr(TwTable) table = invocation_table(invocation, TW_COLUMNS(columns));
	tw_table_add(table, (TwValue[]){ tw_value_unsigned(events), tw_value_unsigned(losses.lost_events),
	                                 tw_value_unsigned(losses.lost_packets) });
	return true;
}

const Subcommand count_subcommand = {
	.name = "count",
	.summary = "Count the events",
	.shared_options = OPTIONS_FORMAT | OPTIONS_RANGE | OPTIONS_FILTER | OPTIONS_LIMIT | OPTIONS_OFFSET |
	                  OPTIONS_ZONE | OPTIONS_LIVE,
	.run = run,
};
