/* tracewalk slowest: the longest spans of a kind, or a summary of each kind. */
#include <inttypes.h>

#include "base/text.h"
#include "base/value.h"
#include "cli/subcommand.h"
#include "tracewalk/error.h"
#include "tracewalk/spans.h"

enum {
	ROWS_OF_TEXT = 20, /* Without --limit. */
	HISTOGRAM_CELLS = 16,
};

static struct {
	char *spans;
	char *from;
	char *to;
	char *key;
} flags;

static const TwColumn span_columns[] = {
	{ "name", "Name", TW_COLUMN_PLAIN },
	{ "id", "Id", TW_COLUMN_PLAIN },
	{ "tid", "TID", TW_COLUMN_PLAIN },
	{ "comm", "Thread", TW_COLUMN_PLAIN },
	{ "begin_ns", "Begin", TW_COLUMN_TIME },
	{ "duration_ns", "Duration", TW_COLUMN_DURATION },
	{ "on_cpu_ns", "On CPU", TW_COLUMN_DURATION },
	{ "waiting_ns", "Waiting", TW_COLUMN_DURATION },
	{ "across_loss", NULL, TW_COLUMN_PLAIN },
	{ "cpu", NULL, TW_COLUMN_PLAIN },
	{ "host", NULL, TW_COLUMN_PLAIN },
	{ NULL, "", TW_COLUMN_PLAIN },
};

static const TwColumn summary_columns[] = {
	{ "name", "Kind", TW_COLUMN_PLAIN },
	{ "count", "Count", TW_COLUMN_COUNT },
	{ "total_ns", "Total", TW_COLUMN_DURATION },
	{ "min_ns", "Min", TW_COLUMN_DURATION },
	{ "median_ns", "Median", TW_COLUMN_DURATION },
	{ "p99_ns", "p99", TW_COLUMN_DURATION },
	{ "max_ns", "Max", TW_COLUMN_DURATION },
	{ NULL, "Min to max", TW_COLUMN_PLAIN },
	{ NULL, "", TW_COLUMN_PLAIN },
	{ "approximate", NULL, TW_COLUMN_PLAIN },
	{ "across_loss", NULL, TW_COLUMN_COUNT },
	{ "unmatched_begins", NULL, TW_COLUMN_COUNT },
	{ "unmatched_ends", NULL, TW_COLUMN_COUNT },
	{ "description", NULL, TW_COLUMN_PLAIN },
	{ "histogram", NULL, TW_COLUMN_JSON },
};

static bool is_text(const Invocation *invocation)
{
	return invocation->options.format == TW_TABLE_TEXT;
}

/* From the first bucket in use to the last. Heights go by the logarithm, so that a lone outlier shows. */
static char *draw_histogram(const uint64_t *buckets)
{
	static const char *const plain[] = { " ", ".", ":", "-", "=", "+", "*", "%", "#" };
	const bool has_blocks = tw_locale_charset() == TW_CHARSET_UTF8;
	size_t first = 0;
	size_t end = TW_SPAN_BUCKETS;
	while (end > 0 && buckets[end - 1] == 0)
		end--;
	while (first < end && buckets[first] == 0)
		first++;
	const size_t count = MIN(end - first, HISTOGRAM_CELLS);
	uint64_t cells[HISTOGRAM_CELLS] = { 0 };
	uint64_t most = 0;
	for (size_t i = first; i < end; i++) {
		uint64_t *cell = &cells[(i - first) * count / (end - first)];
		*cell += buckets[i];
		most = MAX(most, *cell);
	}
	GString *text = g_string_new(NULL);
	for (size_t i = 0; i < count; i++) {
		const guint height =
			cells[i] ? 1 + 7 * (g_bit_storage(cells[i]) - 1) / MAX(g_bit_storage(most) - 1, 1) : 0;
		g_string_append(text, has_blocks && height > 0 ? tw_block_of_height((int)height) : plain[height]);
	}
	return g_string_free(text, FALSE);
}

static char *histogram_as_json(const uint64_t *buckets)
{
	GString *json = g_string_new("[");
	for (unsigned i = 0; i < TW_SPAN_BUCKETS; i++)
		if (buckets[i] > 0)
			g_string_append_printf(json, "%s{\"below_ns\": %" PRIu64 ", \"count\": %" PRIu64 "}",
			                       json->len > 1 ? ", " : "", UINT64_C(1) << i, buckets[i]);
	return g_string_free(g_string_append_c(json, ']'), FALSE);
}

static void add_summary(const Invocation *invocation, TwTable *table, const TwSpanKind *kind)
{
	const TwSpanSummary *summary = tw_span_kind_summary(kind);
	const bool has_spans = summary->count > 0;
	const bool is_marked = summary->is_approximate && is_text(invocation);
	g_autofree char *median =
		g_strconcat("~", tw_format_duration(summary->median, tw_locale_charset()).text, NULL);
	g_autofree char *p99 = g_strconcat("~", tw_format_duration(summary->p99, tw_locale_charset()).text, NULL);
	g_autofree char *drawing = draw_histogram(summary->histogram);
	g_autofree char *histogram = histogram_as_json(summary->histogram);
	g_autofree char *note =
		g_strdup_printf("%s across lost events", tw_format_count(summary->across_loss).text);
	const TwValue row[] = {
		tw_value_string(tw_span_kind_name(kind)),
		tw_value_unsigned(summary->count),
		tw_value_signed(summary->total),
		tw_cell_number(summary->minimum, has_spans),
		is_marked ? tw_value_string(median) : tw_cell_number(summary->median, has_spans),
		is_marked ? tw_value_string(p99) : tw_cell_number(summary->p99, has_spans),
		tw_cell_number(summary->maximum, has_spans),
		tw_value_string(drawing),
		tw_value_string(summary->across_loss > 0 ? note : ""),
		tw_cell_flag(summary->is_approximate),
		tw_value_unsigned(summary->across_loss),
		tw_value_unsigned(summary->unmatched_begins),
		tw_value_unsigned(summary->unmatched_ends),
		tw_value_string(tw_span_kind_description(kind)),
		tw_value_string(histogram),
	};
	tw_table_add(table, row);
}

static void write_summaries(const Invocation *invocation, const TwSpans *spans, size_t count)
{
	bool is_approximate = false;
	TwTable *table = invocation_table(invocation, TW_COLUMNS(summary_columns));
	for (size_t i = 0; i < count; i++) {
		add_summary(invocation, table, tw_spans_kind(spans, i));
		is_approximate |= tw_span_kind_summary(tw_spans_kind(spans, i))->is_approximate;
	}
	tw_table_finish(table);
	if (is_approximate && is_text(invocation))
		tw_output_string(invocation->output, "~ is within 1%.\n");
}

static void add_span(TwTable *table, const TwSpan *span)
{
	const TwValue row[] = {
		tw_value_string(span->name),
		tw_cell_text(span->id),
		tw_cell_number(span->tid, span->tid != TW_NO_ID),
		tw_cell_text(span->comm),
		tw_cell_time(span->begin),
		tw_value_signed(span->duration),
		tw_cell_number(span->on_cpu, span->has_on_cpu),
		tw_cell_number(span->duration - span->on_cpu, span->has_on_cpu),
		tw_cell_flag(span->across_loss),
		tw_cell_number(span->cpu, span->has_cpu),
		tw_cell_text(span->host),
		tw_value_string(span->across_loss ? "across lost events" : ""),
	};
	tw_table_add(table, row);
}

static void write_spans(const Invocation *invocation, const TwSpans *spans)
{
	const TwSpanKind *kind = tw_spans_kind(spans, 0);
	const size_t count = tw_span_kind_span_count(kind);
	if (is_text(invocation)) {
		write_summaries(invocation, spans, 1);
		tw_output_string(invocation->output, count > 0 ? "\n" : "");
	}
	TwTable *table = invocation_table(invocation, TW_COLUMNS(span_columns));
	for (size_t i = 0; i < count && !invocation->output->failure; i++)
		add_span(table, tw_span_kind_span(kind, i));
	tw_table_finish(table);

	const uint64_t hidden = tw_span_kind_summary(kind)->count - count;
	if (hidden == 0 || invocation->options.limit != NO_LIMIT)
		return;
	g_autofree char *rest =
		g_strdup_printf("%s more not shown; --limit N lists N", tw_format_count(hidden).text);
	if (is_text(invocation)) {
		tw_output_string(invocation->output, rest);
		tw_output_string(invocation->output, ".\n");
	} else {
		report_say(invocation->report, "warning: %s", rest);
	}
}

static bool check_flags(GError **error)
{
	if (!flags.from != !flags.to || (flags.key && !flags.from))
		return fail_usage(error, "a pair needs both --from and --to, as in --from 'name == \"open\"' --to "
		                         "'name == \"close\"' --key fd");
	return true;
}

static bool fail_without_spans(const TwTraceset *traceset, GError **error)
{
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++)
		if (tw_trace_has_clock(tw_traceset_trace(traceset, i)))
			return tw_fail(error, TW_ERROR_NOT_FOUND,
			               "no spans were found; pair events with --from and --to, or %s", tw_spans_advice());
	return tw_fail(error, TW_ERROR_NOT_FOUND,
	               "no spans were found: the trace has no clock, so nothing in it has a duration");
}

static bool add_pair(Invocation *invocation, TwSpans *spans, const char *kind, GError **error)
{
	g_autoptr(TwQuery) from = tw_workspace_query(invocation->workspace, flags.from, NULL, NULL, error);
	g_autoptr(TwQuery) to =
		from ? tw_workspace_query(invocation->workspace, flags.to, NULL, NULL, error) : NULL;
	if (!to || !tw_spans_add_query_pair(spans, kind, from, to, flags.key, error))
		return false;
	if (!tw_query_is_ready(from) || !tw_query_is_ready(to))
		invocation_build_states(invocation);
	return true;
}

/* `kind` is NULL for a summary of each. */
static bool configure(Invocation *invocation, TwSpans *spans, const char *kind, GError **error)
{
	const Options *options = &invocation->options;
	if (!invocation_check_filter(invocation, "--from", flags.from, error) ||
	    !invocation_check_filter(invocation, "--to", flags.to, error) ||
	    !invocation_check_value(invocation, "--key", flags.key, error) ||
	    (flags.from && !add_pair(invocation, spans, kind, error)) ||
	    (kind && !tw_spans_select(spans, kind, error)))
		return false;
	if (options->filter)
		tw_spans_set_query(spans, invocation->query);
	tw_spans_set_range(spans, invocation->range);
	if (!kind)
		tw_spans_set_limit(spans, 1);
	else if (options->limit != NO_LIMIT)
		tw_spans_set_limit(spans, options->limit);
	else if (is_text(invocation))
		tw_spans_set_limit(spans, ROWS_OF_TEXT);
	return tw_spans_kind_count(spans) > 0 || fail_without_spans(invocation->traceset, error);
}

static bool run(Invocation *invocation, GError **error)
{
	invocation->own_arguments = (const Argument[]){ { "--from", flags.from, ARGUMENT_FILTER },
		                                            { "--to", flags.to, ARGUMENT_FILTER },
		                                            { "--key", flags.key, ARGUMENT_VALUE },
		                                            { 0 } };
	if (!check_flags(error) || !invocation_open_filtered(invocation, error))
		return false;
	const char *kind = flags.from && !flags.spans ? "pair" : flags.spans;
	g_autoptr(TwSpans) spans = tw_spans_new(invocation->traceset);
	if (!configure(invocation, spans, kind, error))
		return false;
	invocation_run_job(invocation, tw_spans_job(spans), "Finding spans");
	invocation_totals(invocation);
	if (kind)
		write_spans(invocation, spans);
	else
		write_summaries(invocation, spans, MIN(tw_spans_kind_count(spans), invocation->options.limit));
	if (tw_spans_kind_count(spans) == 0)
		report_say(invocation->report, "warning: no span begins and ends among the events selected");
	return true;
}

static const GOptionEntry own_options[] = {
	TEXT_OPTION("spans", &flags.spans, "List this kind, such as syscall; else sum up each", "NAME"),
	TEXT_OPTION("from", &flags.from, "List your own spans, which begin at such an event", "EXPR"),
	TEXT_OPTION("to", &flags.to, "and end at such an event", "EXPR"),
	TEXT_OPTION("key", &flags.key, "Pair those by this field, not by thread", "FIELD"),
	G_OPTION_ENTRY_NULL,
};

const Subcommand slowest_subcommand = {
	.name = "slowest",
	.summary = "Find the longest calls, requests and waits",
	.shared_options =
		OPTIONS_FORMAT | OPTIONS_RANGE | OPTIONS_FILTER | OPTIONS_LIMIT | OPTIONS_CLOCK | OPTIONS_LIVE,
	.own_options = own_options,
	.run = run,
};
