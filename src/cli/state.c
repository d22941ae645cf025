/* tracewalk state: the values of state keys at a time, or over a range. */
#include "base/value.h"
#include "cli/subcommand.h"
#include "tracewalk/error.h"

static struct {
	char *key;
	char *at;
} flags;

static const TwColumn columns[] = {
	{ "key", "Key", TW_COLUMN_PLAIN },        { "value", "Value", TW_COLUMN_PLAIN },
	{ "begin_ns", "Begin", TW_COLUMN_TIME },  { "end_ns", "End", TW_COLUMN_TIME },
	{ NULL, "Duration", TW_COLUMN_DURATION },
};

static bool check_flags(const Options *options, GError **error)
{
	const bool has_range = options->begin || options->end;
	if (!flags.key)
		return fail_usage(error, "state needs --key, such as --key 'threads/*/status', or --key '*' for all");
	if (flags.at && has_range)
		return fail_usage(error, "--at cannot go with --begin or --end; give a time or a range");
	if (!flags.at && !has_range)
		return fail_usage(error, "state needs --at TIME, or a range such as --begin start --end end");
	return true;
}

/* The intervals in which the key has a value. Each counts down `*room`. */
static void write_intervals(const Invocation *invocation, TwTable *table, const TwStates *states,
                            const TwKey *key, uint64_t *room)
{
	g_autofree char *name = tw_states_key_name(states, key);
	TwRange rest = invocation->range;
	TwInterval batch[64];
	while (!invocation->output->failure) {
		const size_t count = tw_states_read(states, key, rest, batch, G_N_ELEMENTS(batch));
		for (size_t i = 0; *room != 0 && i < count; i++) {
			if (batch[i].value.kind == TW_VALUE_NONE)
				continue;
			const TwRange span = { batch[i].begin, batch[i].end };
			tw_table_add(table, (TwValue[]){ tw_value_string(name), batch[i].value, tw_cell_time(span.begin),
			                                 tw_cell_time(span.end), tw_cell_duration(span) });
			--*room;
		}
		if (*room == 0 || count < G_N_ELEMENTS(batch))
			return;
		rest.begin = batch[count - 1].end;
		if (rest.begin == TW_TIME_MAX || rest.begin > rest.end)
			return;
	}
}

static const TwStates *build_states(Invocation *invocation, GError **error)
{
	if (!tw_states_available(invocation->traceset)) {
		g_autofree char *needs = tw_states_describe_needs();
		g_set_error(error, TW_ERROR, TW_ERROR_NOT_FOUND, "these traces have no states. %s", needs);
		return NULL;
	}
	/* To the end: an interval that holds the time asked for may end much later. */
	invocation_build_states(invocation);
	return tw_workspace_states(invocation->workspace);
}

static bool run(Invocation *invocation, GError **error)
{
	if (!check_flags(&invocation->options, error) || !invocation_open(invocation, error) ||
	    !invocation_time(invocation, "--at", flags.at, &invocation->range.begin, error))
		return false;
	if (flags.at)
		invocation->range.end = invocation->range.begin;
	const TwStates *states = build_states(invocation, error);
	if (!states)
		return false;
	g_autoptr(GPtrArray) keys = tw_states_find_keys(states, flags.key);
	if (keys->len == 0) {
		g_set_error(error, TW_ERROR, TW_ERROR_NOT_FOUND,
		            "no state key matches '%s'; keys look like threads/TID/status, and --key '*' lists them",
		            flags.key);
		return false;
	}
	/* States are only as good as the events, so losses and damage must be told. */
	invocation_totals(invocation);

	g_autoptr(TwTable) table = invocation_table(invocation, TW_COLUMNS(columns));
	uint64_t room = invocation->options.limit;
	for (size_t i = 0; i < keys->len && room > 0; i++)
		write_intervals(invocation, table, states, g_ptr_array_index(keys, i), &room);
	return true;
}

static const GOptionEntry own_options[] = {
	TEXT_OPTION("key", &flags.key, "The keys to show, such as 'threads/*/status'", "GLOB"),
	TEXT_OPTION("at", &flags.at, "Show the values that hold at this time", "TIME"),
	G_OPTION_ENTRY_NULL,
};

const Subcommand state_subcommand = {
	.name = "state",
	.required = "--key GLOB (--at TIME | --begin TIME --end TIME)",
	.summary = "Show what threads and CPUs were doing",
	.shared_options = OPTIONS_STATES | OPTIONS_FORMAT | OPTIONS_RANGE | OPTIONS_LIMIT | OPTIONS_CLOCK,
	.own_options = own_options,
	.run = run,
};
