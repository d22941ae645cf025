/* tracewalk info: what the traces are, without reading them through. */
#include "base/value.h"
#include "cli/subcommand.h"
#include "export/escape.h"
#include "export/json.h"
#include "workspace/alignment_text.h"

/* What a format had to assume is in the environment, under names that begin so. */
#define ASSUMED "assumed_"

static const TwColumn traceset_columns[] = {
	{ "begin_ns", "Begin", TW_COLUMN_TIME },           { "end_ns", "End", TW_COLUMN_TIME },
	{ NULL, "Duration", TW_COLUMN_DURATION },          { NULL, "Traces", TW_COLUMN_COUNT },
	{ "event_types", "Event types", TW_COLUMN_COUNT }, { "traces", NULL, TW_COLUMN_JSON },
};

static const TwColumn trace_columns[] = {
	{ "name", "Trace", TW_COLUMN_PLAIN },
	{ "path", "Path", TW_COLUMN_PLAIN },
	{ "format", "Format", TW_COLUMN_PLAIN },
	{ "host", "Host", TW_COLUMN_PLAIN },
	{ "streams", "Streams", TW_COLUMN_COUNT },
	{ "size_bytes", "Size", TW_COLUMN_SIZE },
	{ "begin_ns", "Begin", TW_COLUMN_TIME },
	{ "end_ns", "End", TW_COLUMN_TIME },
	{ "offset_ns", "Offset", TW_COLUMN_DURATION },
	{ "uncertainty_ns", "Uncertainty", TW_COLUMN_DURATION },
	{ "drift_ppm", NULL, TW_COLUMN_PLAIN },
	{ "pivot_ns", NULL, TW_COLUMN_TIME },
	{ NULL, "Drift", TW_COLUMN_PLAIN },
	{ "aligned_by", NULL, TW_COLUMN_PLAIN },
	{ "alignment", "Alignment", TW_COLUMN_PLAIN },
	{ "assumed", "Assumed", TW_COLUMN_PLAIN },
	{ "env", NULL, TW_COLUMN_JSON },
};

typedef struct {
	TwValue cells[G_N_ELEMENTS(trace_columns)];
	/* What the cells borrow. */
	char *drift;
	char *assumed;
	char *env;
} TraceRow;

static void clear_row(TraceRow *row)
{
	g_free(row->drift);
	g_free(row->assumed);
	g_free(row->env);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TraceRow, clear_row)

static const TwRange unknown_range = { TW_TIME_MIN, TW_TIME_MAX };

/* The sort times of a trace with no clock count bytes, and are no times to show. */
static TwRange trace_range(const TwTraceset *traceset, const TwTrace *trace)
{
	TwRange range;
	return tw_trace_has_clock(trace) && tw_traceset_trace_range(traceset, trace, &range) ? range
	                                                                                     : unknown_range;
}

static TwRange traceset_range(const TwTraceset *traceset)
{
	TwRange all = { TW_TIME_MAX, TW_TIME_MIN };
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		const TwRange range = trace_range(traceset, tw_traceset_trace(traceset, i));
		if (range.begin != TW_TIME_MIN)
			all = (TwRange){ MIN(all.begin, range.begin), MAX(all.end, range.end) };
	}
	return all.begin <= all.end ? all : unknown_range;
}

static char *env_as_json(const TwTrace *trace, TwAudience audience)
{
	g_autoptr(TwOutput) json = tw_output_new_in_memory(audience);
	tw_output_char(json, '{');
	for (size_t i = 0; i < tw_trace_env_count(trace); i++) {
		const char *name = tw_trace_env_name(trace, i);
		tw_output_string(json, i > 0 ? ", " : "");
		tw_json_key(json, name);
		tw_json_value(json, tw_trace_env(trace, name));
	}
	tw_output_char(json, '}');
	return tw_output_take(json);
}

/* "year: 2026; time zone: UTC", or "". */
static char *list_assumptions(const TwTrace *trace)
{
	g_autoptr(TwOutput) text = tw_output_new_in_memory(TW_AUDIENCE_PROGRAM);
	const char *separator = "";
	for (size_t i = 0; i < tw_trace_env_count(trace); i++) {
		const char *name = tw_trace_env_name(trace, i);
		if (!g_str_has_prefix(name, ASSUMED))
			continue;
		const TwValue *value = tw_trace_env(trace, name);
		g_autofree char *subject = g_strdelimit(g_strdup(name + strlen(ASSUMED)), "_", ' ');
		tw_output_string(text, separator);
		tw_output_string(text, subject);
		tw_output_string(text, ": ");
		if (value->kind == TW_VALUE_STRING)
			tw_output_string(text, value->bytes.data);
		else
			tw_json_value(text, value);
		separator = "; ";
	}
	return tw_output_take(text);
}

/* NULL if there is none. */
static char *describe_drift(TwAlignment alignment, TwTimeFormatter times)
{
	if (alignment.drift == 0)
		return NULL;
	g_autofree char *ppm = tw_drift_spell(alignment.drift);
	const TwTime pivot = tw_alignment_apply(alignment, alignment.pivot);
	return g_strdup_printf("%s ppm, with that offset at %s", ppm,
	                       tw_format_time(pivot, times.style, times.zone).text);
}

/* NULL if the trace is as it was recorded. A subcommand's alignments all come from its options. */
static const char *describe_alignment(const Invocation *invocation, const TwTrace *trace,
                                      TwAlignment alignment)
{
	if (invocation->sync)
		return tw_sync_account(invocation->sync, trace);
	return alignment.by == TW_ALIGNED_NOT ? NULL : "by hand";
}

static TraceRow trace_row(const Invocation *invocation, size_t index)
{
	const TwTrace *trace = tw_traceset_trace(invocation->traceset, index);
	const TwRange range = trace_range(invocation->traceset, trace);
	const TwAlignment alignment = tw_traceset_alignment(invocation->traceset, trace);
	char *drift = describe_drift(alignment, invocation->options.times);
	char *assumed = list_assumptions(trace);
	char *env = env_as_json(trace, invocation->output->audience);
	return (TraceRow){
		.cells = {
			tw_value_string(tw_trace_name(trace)),
			tw_value_string(tw_trace_path(trace)),
			tw_value_string(tw_trace_format(trace)),
			tw_cell_text(tw_trace_host(trace)),
			tw_value_unsigned(tw_trace_stream_count(trace)),
			tw_value_unsigned(tw_trace_size(trace)),
			tw_cell_time(range.begin),
			tw_cell_time(range.end),
			tw_value_signed(alignment.offset),
			tw_value_signed(tw_traceset_uncertainty(invocation->traceset, trace)),
			{ .kind = TW_VALUE_FLOAT, .real = (double)alignment.drift / 1e6 },
			tw_cell_number(alignment.pivot, alignment.drift != 0),
			tw_cell_text(drift),
			tw_value_string(tw_aligned_by_name(alignment.by)),
			tw_cell_text(describe_alignment(invocation, trace, alignment)),
			tw_cell_text(assumed),
			tw_value_string(env),
		},
		.drift = drift,
		.assumed = assumed,
		.env = env,
	};
}

static void write_env_as_text(TwOutput *output, const TwTrace *trace)
{
	if (tw_trace_env_count(trace) > 0)
		tw_output_string(output, "Environment\n");
	for (size_t i = 0; i < tw_trace_env_count(trace); i++) {
		const char *name = tw_trace_env_name(trace, i);
		tw_output_string(output, "  ");
		tw_output_bare(output, tw_bytes_of(name));
		tw_output_string(output, " = ");
		tw_json_value(output, tw_trace_env(trace, name));
		tw_output_char(output, '\n');
	}
}

static void write_traces_as_text(const Invocation *invocation)
{
	for (size_t i = 0; i < tw_traceset_trace_count(invocation->traceset); i++) {
		g_auto(TraceRow) row = trace_row(invocation, i);
		tw_output_char(invocation->output, '\n');
		tw_text_record(invocation->output, TW_COLUMNS(trace_columns), row.cells, invocation->options.times);
		write_env_as_text(invocation->output, tw_traceset_trace(invocation->traceset, i));
	}
}

static void write_traces_as_csv(const Invocation *invocation)
{
	g_autoptr(TwTable) table = invocation_table(invocation, TW_COLUMNS(trace_columns));
	for (size_t i = 0; i < tw_traceset_trace_count(invocation->traceset); i++) {
		g_auto(TraceRow) row = trace_row(invocation, i);
		tw_table_add(table, row.cells);
	}
}

static char *traces_as_json(const Invocation *invocation)
{
	g_autoptr(TwOutput) json = tw_output_new_in_memory(invocation->output->audience);
	tw_output_char(json, '[');
	for (size_t i = 0; i < tw_traceset_trace_count(invocation->traceset); i++) {
		g_auto(TraceRow) row = trace_row(invocation, i);
		tw_output_string(json, i > 0 ? ", " : "");
		tw_json_record(json, TW_COLUMNS(trace_columns), row.cells);
	}
	tw_output_char(json, ']');
	return tw_output_take(json);
}

static void write_traceset(const Invocation *invocation)
{
	const bool as_json = invocation->options.format == TW_TABLE_JSON;
	const TwRange range = traceset_range(invocation->traceset);
	g_autofree char *traces = as_json ? traces_as_json(invocation) : NULL;
	const TwValue row[] = {
		tw_cell_time(range.begin),
		tw_cell_time(range.end),
		tw_cell_duration(range),
		tw_value_unsigned(tw_traceset_trace_count(invocation->traceset)),
		tw_value_unsigned(tw_traceset_event_type_count(invocation->traceset)),
		traces ? tw_value_string(traces) : (TwValue){ 0 },
	};
	if (as_json) {
		tw_json_record(invocation->output, TW_COLUMNS(traceset_columns), row);
		tw_output_char(invocation->output, '\n');
	} else {
		tw_text_record(invocation->output, TW_COLUMNS(traceset_columns), row, invocation->options.times);
		write_traces_as_text(invocation);
	}
}

static bool run(Invocation *invocation, GError **error)
{
	if (!invocation_open(invocation, error))
		return false;
	invocation_find_end(invocation);
	if (!invocation->options.clock_seconds)
		invocation->options.times.style = TW_TIME_DATE;
	if (invocation->options.format == TW_TABLE_CSV)
		write_traces_as_csv(invocation);
	else
		write_traceset(invocation);
	return true;
}

const Subcommand info_subcommand = {
	.name = "info",
	.summary = "Describe the traces, without reading them through",
	.shared_options = OPTIONS_FORMAT | OPTIONS_CLOCK | OPTIONS_LIVE,
	.run = run,
};
