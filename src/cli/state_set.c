/* tracewalk state set and state unset: the user's own states. */
#include "base/text.h"
#include "cli/subcommand.h"
#include "state/value_text.h"

static struct {
	char *key;
	char *value;
	char *type;
	char *trace;
	char *from;
	char *until;
} flags;

static bool find_trace(const Invocation *invocation, const TwTrace **trace, GError **error)
{
	if (!flags.trace)
		return true;
	g_autoptr(GPtrArray) traces = tw_traceset_find_traces(invocation->traceset, flags.trace, error);
	if (!traces)
		return tw_blame_usage(error);
	*trace = traces->pdata[0];
	return traces->len == 1 || fail_usage(error, "--trace %s picks %u traces, such as %s; name one",
	                                      flags.trace, traces->len, tw_trace_name(*trace));
}

static bool assign(Invocation *invocation, TwValue value, GError **error)
{
	TwAssignment assignment = { .key = flags.key, .interval = { value, TW_TIME_MIN, TW_TIME_MAX } };
	invocation->changes_files = true;
	return invocation_open(invocation, error) && find_trace(invocation, &assignment.trace, error) &&
	       invocation_time(invocation, "--from", flags.from, &assignment.interval.begin, error) &&
	       invocation_time(invocation, "--until", flags.until, &assignment.interval.end, error) &&
	       tw_workspace_set_state(invocation->workspace, &assignment, error);
}

static bool run_set(Invocation *invocation, GError **error)
{
	if (!flags.key || !flags.value)
		return fail_usage(error,
		                  "state set needs --key and --value, such as --key test/phase --value warm-up");
	g_autoptr(GString) bytes = g_string_new(NULL);
	TwValue value;
	return tw_value_parse_as(flags.value, flags.type, bytes, &value, error) &&
	       assign(invocation, value, error);
}

static bool run_unset(Invocation *invocation, GError **error)
{
	if (!flags.key)
		return fail_usage(error, "state unset needs --key, such as --key test/phase");
	return assign(invocation, (TwValue){ .kind = TW_VALUE_NONE }, error);
}

#define KEY_OPTION TEXT_OPTION("key", &flags.key, "The key, such as test/phase", "KEY")
#define TRACE_OPTION TEXT_OPTION("trace", &flags.trace, "The key is this trace's, not the traceset's", "NAME")
#define FROM_OPTION TEXT_OPTION("from", &flags.from, "From this time, not from always", "TIME")
#define UNTIL_OPTION TEXT_OPTION("until", &flags.until, "Up to, but not at, this time", "TIME")

static const GOptionEntry set_options[] = {
	KEY_OPTION,
	TEXT_OPTION("value", &flags.value, "Its value: a number if it reads as one", "VALUE"),
	TEXT_OPTION("type", &flags.type, "signed, unsigned, float, string, blob or bool", "TYPE"),
	TRACE_OPTION,
	FROM_OPTION,
	UNTIL_OPTION,
	G_OPTION_ENTRY_NULL,
};

static const GOptionEntry unset_options[] = {
	KEY_OPTION, TRACE_OPTION, FROM_OPTION, UNTIL_OPTION, G_OPTION_ENTRY_NULL,
};

const Subcommand state_set_subcommand = {
	.name = "state set",
	.required = "--key KEY --value VALUE",
	.summary = "Set a state of your own, and keep it with the traces",
	.shared_options = OPTIONS_OFFSET | OPTIONS_ZONE,
	.own_options = set_options,
	.run = run_set,
};

const Subcommand state_unset_subcommand = {
	.name = "state unset",
	.required = "--key KEY",
	.summary = "Take back a state that you set",
	.shared_options = OPTIONS_OFFSET | OPTIONS_ZONE,
	.own_options = unset_options,
	.run = run_unset,
};
