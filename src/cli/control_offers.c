/* tracewalk control: tracepoints and probes, which are what the tracer offers. */
#include <json.h>

#include "base/value.h"
#include "cli/control.h"

static const TwColumn tracepoint_columns[] = {
	{ "name", "Tracepoint", TW_COLUMN_PLAIN },     { "kind", "Kind", TW_COLUMN_PLAIN },
	{ "enabled", "On", TW_COLUMN_PLAIN },          { "loglevel", "Level", TW_COLUMN_PLAIN },
	{ "processes", "Processes", TW_COLUMN_COUNT }, { "fields", NULL, TW_COLUMN_JSON },
	{ NULL, "Fields", TW_COLUMN_PLAIN },
};

static const TwColumn probe_columns[] = { { "name", "Probe", TW_COLUMN_PLAIN },
	                                      { "summary", "Records", TW_COLUMN_PLAIN } };

static void add_tracepoint(TwTable *table, const TwTracepoint *tracepoint, bool has_session)
{
	json_object *fields = json_object_new_array();
	g_autoptr(GString) names = g_string_new(NULL);
	const char *name = NULL;
	for (size_t i = 0; (name = tw_tracepoint_field_name(tracepoint, i)); i++) {
		json_object *field = json_object_new_object();
		json_object_object_add(field, "name", json_object_new_string(name));
		json_object_object_add(field, "type",
		                       json_object_new_string(tw_tracepoint_field_type(tracepoint, i)));
		json_object_array_add(fields, field);
		g_string_append_printf(names, "%s%s", i ? ", " : "", name);
	}
	const TwValue none = { 0 };
	const TwValue row[] = {
		tw_value_string(tw_tracepoint_name(tracepoint)),
		tw_value_string(tw_tracepoint_kind_name(tw_tracepoint_kind(tracepoint))),
		has_session ? tw_cell_flag(tw_tracepoint_is_enabled(tracepoint)) : none,
		tw_cell_text(tw_tracepoint_level(tracepoint)),
		control_flags.kernel ? none : tw_value_unsigned(tw_tracepoint_process_count(tracepoint)),
		tw_value_string(json_object_to_json_string_ext(fields, JSON_C_TO_STRING_PLAIN)),
		tw_cell_text(names->str),
	};
	tw_table_add(table, row);
	json_object_put(fields);
}

static bool run_tracepoints(Invocation *invocation, GError **error)
{
	const char *session = control_session(invocation);
	g_autoptr(TwTracer) tracer = control_open(invocation, &control_tracepoints_subcommand, 0, 1, error);
	g_autoptr(TwTracingList) list =
		tracer ? tw_tracer_list_tracepoints(tracer, control_domain(), session, error) : NULL;
	if (!list)
		return false;
	if (tw_tracing_list_count(list) == 0 && !control_flags.kernel &&
	    invocation->options.format == TW_TABLE_TEXT)
		report_say(invocation->report,
		           "no running program has tracepoints; start one that is linked with LTTng-UST");
	g_autoptr(TwTable) table = invocation_table(invocation, TW_COLUMNS(tracepoint_columns));
	for (size_t i = 0; i < tw_tracing_list_count(list); i++)
		add_tracepoint(table, tw_tracing_list_tracepoint(list, i), session != NULL);
	return true;
}

static bool run_probes(Invocation *invocation, GError **error)
{
	g_autoptr(TwTracer) tracer = tw_tracer_open(NULL, error);
	g_autoptr(TwTracingList) list = tracer ? tw_tracer_list_probes(tracer, control_domain(), error) : NULL;
	if (!list)
		return false;
	g_autoptr(TwTable) table = invocation_table(invocation, TW_COLUMNS(probe_columns));
	for (size_t i = 0; i < tw_tracing_list_count(list); i++) {
		const TwProbe *probe = tw_tracing_list_probe(list, i);
		const TwValue row[] = { tw_value_string(tw_probe_name(probe)),
			                    tw_value_string(tw_probe_summary(probe)) };
		tw_table_add(table, row);
	}
	return true;
}

static const GOptionEntry domain_options[] = { KERNEL_OPTION, G_OPTION_ENTRY_NULL };

const Subcommand control_tracepoints_subcommand = {
	.name = "control tracepoints",
	.operands = "[SESSION]",
	.summary = "List tracepoints, and which are on in a session",
	.manual = CONTROL_MANUAL,
	.shared_options = OPTIONS_FORMAT | OPTIONS_NO_TRACE,
	.own_options = domain_options,
	.run = run_tracepoints,
};

const Subcommand control_probes_subcommand = {
	.name = "control probes",
	.summary = "List what can be attached to every event",
	.manual = CONTROL_MANUAL,
	.shared_options = OPTIONS_FORMAT | OPTIONS_NO_TRACE,
	.own_options = domain_options,
	.run = run_probes,
};
