/* tracewalk print: the events, in time order. */
#include "cli/follow.h"
#include "cli/opening.h"
#include "cli/walk.h"

static struct {
	gboolean reverse;
	gboolean clock_cycles;
	gboolean no_delta;
} flags;

static TwEventWriter *writer_new(const Invocation *invocation)
{
	const Options *options = &invocation->options;
	if (options->is_silent)
		return NULL;
	if (options->format == TW_TABLE_JSON)
		return tw_json_writer_new(invocation->output);
	if (options->format == TW_TABLE_CSV)
		return tw_csv_writer_new(invocation->output);
	const TwTextStyle style = { .times = options->times,
		                        .in_cycles = flags.clock_cycles,
		                        .with_delta = !flags.no_delta };
	return tw_text_writer_new(invocation->output, style);
}

static bool run(Invocation *invocation, GError **error)
{
	const Options *options = &invocation->options;
	if (options->follow && flags.reverse)
		return fail_usage(error, "--reverse starts at the end, which --follow has yet to see; leave one out");
	invocation->streams_events = options->follow || (opening_has_relays(options) && !flags.reverse);
	if (invocation->streams_events && options->sync)
		return fail_usage(error,
		                  "--sync needs whole traces, so it cannot be used while following; use --offset");
	if (!invocation_open_filtered(invocation, error))
		return false;
	g_autoptr(TwEventWriter) writer = writer_new(invocation);
	if (tw_traceset_is_live(invocation->traceset))
		return follow_events(invocation, writer, error);
	walk_events(invocation, flags.reverse ? WALK_BACKWARDS : WALK_FORWARDS, invocation->options.limit,
	            writer);
	return true;
}

static const GOptionEntry own_options[] = {
	FLAG_OPTION("reverse", &flags.reverse, "Go from the last event to the first"),
	FLAG_OPTION("no-delta", &flags.no_delta, "Leave out the time since the previous event"),
	FLAG_OPTION("clock-cycles", &flags.clock_cycles, "Show times as the clock's raw values"),
	G_OPTION_ENTRY_NULL,
};

const Subcommand print_subcommand = {
	.name = "print",
	.summary = "Print the events in time order",
	.shared_options =
		OPTIONS_EVENT_FORMAT | OPTIONS_RANGE | OPTIONS_FILTER | OPTIONS_LIMIT | OPTIONS_CLOCK | OPTIONS_LIVE,
	.own_options = own_options,
	.run = run,
};
