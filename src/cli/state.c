/* tracewalk state: the values of state keys at a time, or over a range. */
#include "base/text.h"
#include "base/value.h"
#include "cli/pace.h"
#include "state/query.h"
#include "state/value_text.h"

static struct {
	char *key;
	char *at;
	char *value;
	char *type;
	gboolean own;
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
	if (flags.type && !flags.value)
		return fail_usage(error, "--type says how to read --value, so it needs that");
	if (flags.at && has_range)
		return fail_usage(error, "--at cannot go with --begin or --end; give a time or a range");
	if (!flags.at && !has_range)
		return fail_usage(error, "state needs --at TIME, or a range such as --begin start --end end");
	return true;
}

enum {
	MOST_READINGS = 4
};

/* What --value may mean. Values are printed without their types, so without --type it is any that reads. */
typedef struct {
	TwValue values[MOST_READINGS];
	GString *storage[MOST_READINGS];
	size_t count; /* 0 for any value. */
} Wanted;

static void wanted_clear(Wanted *wanted)
{
	for (size_t i = 0; i < G_N_ELEMENTS(wanted->storage) && wanted->storage[i]; i++)
		g_string_free(wanted->storage[i], true);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wanted, wanted_clear)

static bool add_reading(Wanted *wanted, const char *type, GError **error)
{
	GString **storage = &wanted->storage[wanted->count];
	if (!*storage)
		*storage = g_string_new(NULL);
	const bool is_read =
		tw_value_parse_as(flags.value, type, *storage, &wanted->values[wanted->count], error);
	wanted->count += is_read;
	return is_read;
}

static bool read_wanted(Wanted *wanted, GError **error)
{
	if (!flags.value)
		return true;
	if (!add_reading(wanted, flags.type, error))
		return false;
	if (!flags.type) {
		add_reading(wanted, wanted->values[0].kind == TW_VALUE_STRING ? "float" : "string", NULL);
		add_reading(wanted, "bool", NULL);
		add_reading(wanted, "blob", NULL);
	}
	return true;
}

static bool is_wanted(const Wanted *wanted, const TwValue *value)
{
	for (size_t i = 0; i < wanted->count; i++) {
		if (tw_value_matches(value, &wanted->values[i]))
			return true;
	}
	return wanted->count == 0;
}

typedef struct {
	const Invocation *invocation;
	TwTable *table;
	const Wanted *wanted;
	uint64_t room;
	Pace pace;
	double progress;
} Listing;

/* The intervals in which the key has a value. */
static void write_intervals(Listing *listing, const TwStates *states, const TwKey *key, const char *name)
{
	TwRange rest = listing->invocation->range;
	TwInterval batch[64];
	/* Given one value, the store skips the stretches that lack it. */
	const TwValue *only = listing->wanted->count == 1 ? listing->wanted->values : NULL;
	while (listing->room > 0 && !listing->invocation->output->failure) {
		const size_t count = tw_states_read_value(states, key, rest, only, batch, G_N_ELEMENTS(batch));
		for (size_t i = 0; listing->room > 0 && i < count; i++) {
			if (batch[i].value.kind == TW_VALUE_NONE || !is_wanted(listing->wanted, &batch[i].value))
				continue;
			const TwRange span = { batch[i].begin, batch[i].end };
			tw_table_add(listing->table,
			             (TwValue[]){ tw_value_string(name), batch[i].value, tw_cell_time(span.begin),
			                          tw_cell_time(span.end), tw_cell_duration(span) });
			listing->room--;
		}
		if (pace_is_due(&listing->pace, count + 1))
			pace_report(&listing->pace, listing->progress);
		if (count < G_N_ELEMENTS(batch))
			return;
		rest.begin = batch[count - 1].end;
		if (rest.begin == TW_TIME_MAX || rest.begin > rest.end)
			return;
	}
}

static void write_keys(Listing *listing, const TwStates *states, const GPtrArray *keys, const TwStates *user)
{
	for (guint i = 0; i < keys->len && listing->room > 0; i++) {
		listing->progress = (double)i / keys->len;
		g_autofree char *name = tw_states_key_name(states, keys->pdata[i]);
		/* The short name is the user's if they have set it too. */
		const TwKey *rival = tw_states_descendant(user, NULL, name);
		g_autofree char *path =
			rival && tw_states_change_count(user, rival) > 0 ? tw_key_path(keys->pdata[i]) : NULL;
		write_intervals(listing, states, keys->pdata[i], path ? path : name);
	}
}

static bool finds_any(const TwStates *states, const char *glob)
{
	g_autoptr(GPtrArray) keys = tw_states_find_keys(states, glob);
	return keys->len > 0;
}

static bool fail_without_keys(const Invocation *invocation, const TwStates *user, GError **error)
{
	g_autofree char *within = g_build_path("/", flags.key, "*", NULL);
	if (*flags.key &&
	    (finds_any(user, within) || finds_any(tw_workspace_states(invocation->workspace), within)))
		return tw_fail(error, TW_ERROR_NOT_FOUND, "'%s' is a folder of keys; --key '%s' shows them",
		               flags.key, within);
	if (tw_traceset_has_states(invocation->traceset) || tw_states_key_count(user) > 0)
		return tw_fail(
			error, TW_ERROR_NOT_FOUND,
			"no state key matches '%s'; keys look like threads/TID/status, and --key '*' lists them",
			flags.key);
	g_autofree char *needs = tw_states_describe_needs();
	return tw_fail(error, TW_ERROR_NOT_FOUND, "these traces have no states. %s", needs);
}

static bool run(Invocation *invocation, GError **error)
{
	g_auto(Wanted) wanted = { 0 };
	invocation->own_arguments = (const Argument[]){ { "--at", flags.at, ARGUMENT_TIME }, { 0 } };
	if (!check_flags(&invocation->options, error) || !read_wanted(&wanted, error) ||
	    !invocation_open(invocation, error) ||
	    !invocation_time(invocation, "--at", flags.at, &invocation->range.begin, error))
		return false;
	if (flags.at)
		invocation->range.end = invocation->range.begin;
	/* To the end: an interval that holds the time asked for may end much later. */
	const bool needs_building = !flags.own && tw_traceset_has_states(invocation->traceset);
	if (needs_building)
		invocation_build_states(invocation);
	const TwStates *user = tw_workspace_user_states(invocation->workspace);
	const TwStates *built = tw_workspace_states(invocation->workspace);
	g_autoptr(GPtrArray) user_keys = tw_states_find_keys(user, flags.key);
	g_autoptr(GPtrArray) built_keys =
		needs_building ? tw_states_find_keys(built, flags.key) : g_ptr_array_new();
	if (user_keys->len + built_keys->len == 0)
		return flags.own
		           ? tw_fail(error, TW_ERROR_NOT_FOUND, "you have set no state that matches '%s'", flags.key)
		           : fail_without_keys(invocation, user, error);
	/* States are only as good as the events, so losses and damage must be told. */
	if (built_keys->len > 0)
		invocation_totals(invocation);

	g_autoptr(TwTable) table = invocation_table(invocation, TW_COLUMNS(columns));
	Listing listing = {
		invocation, table, &wanted, invocation->options.limit, pace_begin(invocation, "Listing states"), 0
	};
	write_keys(&listing, user, user_keys, user);
	write_keys(&listing, built, built_keys, user);
	pace_end(&listing.pace);
	return true;
}

static const GOptionEntry own_options[] = {
	TEXT_OPTION("key", &flags.key, "The keys to show, such as 'threads/*/status'", "GLOB"),
	TEXT_OPTION("at", &flags.at, "Show the values that hold at this time", "TIME"),
	TEXT_OPTION("value", &flags.value, "Show only the intervals with this value", "VALUE"),
	TEXT_OPTION("type", &flags.type, "Read the value as a string, a blob in hex, and so on", "TYPE"),
	FLAG_OPTION("own", &flags.own, "Show only the states that you have set"),
	G_OPTION_ENTRY_NULL,
};

const Subcommand state_subcommand = {
	.name = "state",
	.required = "--key GLOB (--at TIME | --begin TIME --end TIME)",
	.summary = "Show what threads and CPUs were doing",
	.shared_options =
		OPTIONS_STATES | OPTIONS_FORMAT | OPTIONS_RANGE | OPTIONS_LIMIT | OPTIONS_CLOCK | OPTIONS_LIVE,
	.own_options = own_options,
	.run = run,
};
