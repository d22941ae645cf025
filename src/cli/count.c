/* tracewalk count: the number of events. */
#include "base/value.h"
#include "cli/walk.h"
#include "export/number.h"

static const TwColumn columns[] = {
	{ "events", NULL, TW_COLUMN_COUNT },
	{ "lost_events", NULL, TW_COLUMN_COUNT },
	{ "lost_packets", NULL, TW_COLUMN_COUNT },
};

static bool run(Invocation *invocation, GError **error)
{
	if (!invocation_open(invocation, error))
		return false;
	const Options *options = &invocation->options;
	const bool is_whole = !options->begin && !options->end && options->limit == NO_LIMIT;
	const uint64_t events =
		is_whole ? invocation_totals(invocation).events : walk_events(invocation, WALK_FORWARDS, NULL);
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
	.shared_options = OPTIONS_FORMAT | OPTIONS_RANGE | OPTIONS_LIMIT | OPTIONS_OFFSET | OPTIONS_ZONE,
	.run = run,
};
