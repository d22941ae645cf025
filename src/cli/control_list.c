/* tracewalk control: list, channels and rules. */
#include "base/value.h"
#include "cli/control.h"

static const TwColumn session_columns[] = {
	{ "session", "Session", TW_COLUMN_PLAIN },
	{ "state", "State", TW_COLUMN_PLAIN },
	{ "kind", "Kind", TW_COLUMN_PLAIN },
	{ "lost_events", "Lost events", TW_COLUMN_COUNT },
	{ "live_period_ns", NULL, TW_COLUMN_DURATION },
	{ "destination", NULL, TW_COLUMN_PLAIN },
	{ "source", NULL, TW_COLUMN_PLAIN },
	{ NULL, "Trace", TW_COLUMN_PLAIN },
};

static const TwColumn channel_columns[] = {
	{ "session", "Session", TW_COLUMN_PLAIN },
	{ "domain", "Domain", TW_COLUMN_PLAIN },
	{ "channel", "Channel", TW_COLUMN_PLAIN },
	{ "enabled", "On", TW_COLUMN_PLAIN },
	{ "buffers", "Buffers", TW_COLUMN_COUNT },
	{ "buffer_bytes", "Size", TW_COLUMN_SIZE },
	{ "scope", "Scope", TW_COLUMN_PLAIN },
	{ "when_full", "When full", TW_COLUMN_PLAIN },
	{ "flush_period_ns", NULL, TW_COLUMN_DURATION },
	{ "lost_events", "Lost events", TW_COLUMN_COUNT },
	{ "lost_packets", "Lost packets", TW_COLUMN_COUNT },
};

static const TwColumn rule_columns[] = {
	{ "session", "Session", TW_COLUMN_PLAIN },   { "domain", "Domain", TW_COLUMN_PLAIN },
	{ "channel", "Channel", TW_COLUMN_PLAIN },   { "kind", "Kind", TW_COLUMN_PLAIN },
	{ "pattern", "Pattern", TW_COLUMN_PLAIN },   { "enabled", "On", TW_COLUMN_PLAIN },
	{ "except", "Except", TW_COLUMN_PLAIN },     { "filter", "Filter", TW_COLUMN_PLAIN },
	{ "location", "Location", TW_COLUMN_PLAIN },
};

static gboolean shows_all;

static void add_session(TwTable *table, const TwSession *session)
{
	uint64_t lost = 0;
	for (size_t i = 0; i < tw_session_channel_count(session); i++)
		lost += tw_channel_lost_events(tw_session_channel(session, i));
	g_autofree char *source = tw_session_source(session, 0);
	const TwValue row[] = {
		tw_value_string(tw_session_name(session)),
		tw_value_string(tw_session_is_recording(session) ? "recording" : "stopped"),
		tw_value_string(tw_session_kind_name(tw_session_kind(session))),
		tw_value_unsigned(lost),
		tw_cell_number(tw_session_live_period(session), tw_session_live_period(session) > 0),
		tw_cell_text(tw_session_destination(session)),
		tw_cell_text(source),
		tw_cell_text(source ? source : tw_session_destination(session)),
	};
	tw_table_add(table, row);
}

static void add_channels(TwTable *table, const TwSession *session)
{
	for (size_t i = 0; i < tw_session_channel_count(session); i++) {
		const TwChannel *channel = tw_session_channel(session, i);
		const TwValue row[] = {
			tw_value_string(tw_session_name(session)),
			tw_value_string(tw_domain_name(tw_channel_domain(channel))),
			tw_value_string(tw_channel_name(channel)),
			tw_cell_flag(tw_channel_is_enabled(channel)),
			tw_value_unsigned(tw_channel_buffer_count(channel)),
			tw_value_unsigned(tw_channel_buffer_size(channel)),
			tw_value_string(tw_buffer_scope_name(tw_channel_scope(channel))),
			tw_value_string(tw_when_full_name(tw_channel_when_full(channel))),
			tw_cell_number(tw_channel_flush_period(channel), tw_channel_flush_period(channel) > 0),
			tw_value_unsigned(tw_channel_lost_events(channel)),
			tw_value_unsigned(tw_channel_lost_packets(channel)),
		};
		tw_table_add(table, row);
	}
}

static void add_rules(TwTable *table, const TwSession *session)
{
	for (size_t i = 0; i < tw_session_rule_count(session); i++) {
		const TwTracingRule *rule = tw_session_rule(session, i);
		if (!shows_all && !tw_tracing_rule_is_enabled(rule))
			continue;
		g_autoptr(GString) except = g_string_new(NULL);
		for (size_t j = 0; tw_tracing_rule_exclusion(rule, j); j++)
			g_string_append_printf(except, "%s%s", j ? " " : "", tw_tracing_rule_exclusion(rule, j));
		const TwValue row[] = {
			tw_value_string(tw_session_name(session)),
			tw_value_string(tw_domain_name(tw_tracing_rule_domain(rule))),
			tw_cell_text(tw_tracing_rule_channel(rule)),
			tw_value_string(tw_tracepoint_kind_name(tw_tracing_rule_kind(rule))),
			tw_value_string(tw_tracing_rule_pattern(rule)),
			tw_cell_flag(tw_tracing_rule_is_enabled(rule)),
			tw_cell_text(except->str),
			tw_cell_text(tw_tracing_rule_filter(rule)),
			tw_cell_text(tw_tracing_rule_location(rule)),
		};
		tw_table_add(table, row);
	}
}

typedef void (*AddRows)(TwTable *table, const TwSession *session);

static bool show_one(Invocation *invocation, TwTracer *tracer, const char *name, TwColumns columns,
                     AddRows add, GError **error)
{
	g_autoptr(TwSession) session = tw_tracer_get_session(tracer, name, error);
	if (!session)
		return false;
	g_autoptr(TwTable) table = invocation_table(invocation, columns);
	add(table, session);
	return true;
}

static bool show(Invocation *invocation, const Subcommand *verb, TwColumns columns, AddRows add,
                 GError **error)
{
	g_autoptr(TwTracer) tracer = control_open(invocation, verb, 0, 1, error);
	if (!tracer)
		return false;
	if (control_session(invocation))
		return show_one(invocation, tracer, control_session(invocation), columns, add, error);
	g_autoptr(TwTracingList) sessions = tw_tracer_list_sessions(tracer, error);
	if (!sessions)
		return false;
	if (tw_tracing_list_count(sessions) == 0 && invocation->options.format == TW_TABLE_TEXT)
		report_say(invocation->report, "there are no tracing sessions; 'tracewalk control create' makes one");
	g_autoptr(TwTable) table = invocation_table(invocation, columns);
	for (size_t i = 0; i < tw_tracing_list_count(sessions); i++)
		add(table, tw_tracing_list_session(sessions, i));
	return true;
}

bool control_show_session(Invocation *invocation, TwTracer *tracer, const char *name, GError **error)
{
	return show_one(invocation, tracer, name, TW_COLUMNS(session_columns), add_session, error);
}

static bool run_list(Invocation *invocation, GError **error)
{
	return show(invocation, &control_list_subcommand, TW_COLUMNS(session_columns), add_session, error);
}

static bool run_channels(Invocation *invocation, GError **error)
{
	return show(invocation, &control_channels_subcommand, TW_COLUMNS(channel_columns), add_channels, error);
}

static bool run_rules(Invocation *invocation, GError **error)
{
	return show(invocation, &control_rules_subcommand, TW_COLUMNS(rule_columns), add_rules, error);
}

static const GOptionEntry rules_options[] = {
	FLAG_OPTION("all", &shows_all, "Also those that are off"),
	G_OPTION_ENTRY_NULL,
};

const Subcommand control_list_subcommand = {
	.name = "control list",
	.operands = "[SESSION]",
	.is_default = true,
	.summary = "List the tracing sessions, and where each trace is",
	.manual = CONTROL_MANUAL,
	.shared_options = OPTIONS_FORMAT | OPTIONS_NO_TRACE,
	.run = run_list,
};

const Subcommand control_channels_subcommand = {
	.name = "control channels",
	.operands = "[SESSION]",
	.summary = "List channels, with their buffers and losses",
	.manual = CONTROL_MANUAL,
	.shared_options = OPTIONS_FORMAT | OPTIONS_NO_TRACE,
	.run = run_channels,
};

const Subcommand control_rules_subcommand = {
	.name = "control rules",
	.operands = "[SESSION]",
	.summary = "List the rules that say what is recorded",
	.manual = CONTROL_MANUAL,
	.shared_options = OPTIONS_FORMAT | OPTIONS_NO_TRACE,
	.own_options = rules_options,
	.run = run_rules,
};
