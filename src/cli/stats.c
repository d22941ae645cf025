/* tracewalk stats: how many events there are of each name, thread, CPU or value. */
#include "tracewalk/stats.h"

#include "base/value.h"
#include "cli/subcommand.h"
#include "export/field_json.h"
#include "export/field_text.h"
#include "trace/fields.h"

static struct {
	char *by;
} flags;

/* The last three are only for threads. */
enum {
	KEY,
	EVENTS,
	SHARE,
	TID,
	CPU_TIME,
	HOST,
	COLUMN_COUNT
};

/* A value with labels or a base, as `print` would give it; NULL if it can stand as it is. */
static char *spell_key(const Invocation *invocation, const TwStatsRow *row)
{
	const TwFieldType *type = row->key_type;
	const TwTableFormat format = invocation->options.format;
	if (!type || !tw_value_is_integer(&row->key) || (type->label_count == 0 && format != TW_TABLE_TEXT))
		return NULL;
	const TwField field = { .type = type, .value = row->key, .span = 1 };
	g_autoptr(TwOutput) text = tw_output_new_in_memory(invocation->output->audience);
	size_t state = 0;
	const char *label = tw_field_next_label(&field, &state);
	if (format == TW_TABLE_JSON)
		tw_json_field(text, NULL, &field);
	else if (label)
		tw_output_string(text, label);
	else if (type->label_count == 0)
		tw_text_field(text, NULL, &field);
	else
		return NULL;
	return tw_output_take(text);
}

/* A share is of what the rows are sorted by. */
static double weight_of(const TwStats *stats, const TwStatsRow *row)
{
	return tw_stats_has_cpu_time(stats) ? (double)row->cpu_time : (double)row->events;
}

static double weight_of_all(const TwStats *stats)
{
	double whole = tw_stats_has_cpu_time(stats) ? 0 : (double)tw_stats_unlisted_events(stats);
	for (size_t i = 0; i < tw_stats_row_count(stats); i++)
		whole += weight_of(stats, tw_stats_row(stats, i));
	return whole;
}

static void add_row(const Invocation *invocation, TwTable *table, const TwStats *stats, const TwStatsRow *row,
                    double whole, TwColumn *key_column)
{
	g_autofree char *key = spell_key(invocation, row);
	key_column->kind = key ? TW_COLUMN_JSON : TW_COLUMN_PLAIN;
	g_autofree char *share = g_strdup_printf("%5.1f%%", 100 * weight_of(stats, row) / MAX(whole, 1));
	const TwValue cells[COLUMN_COUNT] = {
		[KEY] = key ? tw_value_string(key) : row->key,
		[EVENTS] = tw_value_unsigned(row->events),
		[SHARE] = tw_value_string(share),
		[TID] = tw_cell_number(row->tid, row->tid != TW_NO_ID),
		[CPU_TIME] = tw_cell_number(row->cpu_time, tw_stats_has_cpu_time(stats)),
		[HOST] = tw_cell_text(row->host),
	};
	tw_table_add(table, cells);
}

static void write_table(const Invocation *invocation, const TwStats *stats)
{
	static const char *const titles[] = {
		[TW_STATS_BY_NAME] = "Name",
		[TW_STATS_BY_THREAD] = "Thread",
		[TW_STATS_BY_CPU] = "CPU",
		[TW_STATS_BY_FIELD] = "Value",
	};
	const TwStatsGrouping grouping = tw_stats_grouping(stats);
	TwColumn columns[COLUMN_COUNT] = {
		[KEY] = { "key", titles[grouping], TW_COLUMN_PLAIN },
		[EVENTS] = { "events", "Events", TW_COLUMN_COUNT },
		[SHARE] = { NULL, tw_stats_has_cpu_time(stats) ? "CPU share" : "Share", TW_COLUMN_COUNT },
		[TID] = { "tid", "TID", TW_COLUMN_PLAIN },
		[CPU_TIME] = { "cpu_ns", "CPU time", TW_COLUMN_DURATION },
		[HOST] = { "host", "Host", TW_COLUMN_PLAIN },
	};
	g_autoptr(TwTable) table = invocation_table(
		invocation, (TwColumns){ columns, grouping == TW_STATS_BY_THREAD ? COLUMN_COUNT : TID });
	const double whole = weight_of_all(stats);
	for (size_t i = 0; i < MIN(tw_stats_row_count(stats), invocation->options.limit); i++)
		add_row(invocation, table, stats, tw_stats_row(stats, i), whole, &columns[KEY]);
}

static bool run(Invocation *invocation, GError **error)
{
	const char *by = flags.by ? flags.by : "name";
	invocation->own_arguments = (const Argument[]){ { "--by", by, ARGUMENT_VALUE }, { 0 } };
	if (!invocation_open_query(invocation, error) ||
	    (!g_str_equal(by, "thread") && !invocation_check_value(invocation, "--by", by, error)))
		return false;
	g_autoptr(TwStats) stats = tw_stats_new(invocation->query, by, invocation->range, error);
	if (!stats)
		return false;
	if (tw_stats_needs_states(stats))
		invocation_build_states(invocation);
	invocation_run_job(invocation, tw_stats_job(stats), "Counting events");
	report_totals(invocation->report, (TwTotals){ .lost_events = tw_stats_lost_events(stats),
	                                              .lost_packets = tw_stats_lost_packets(stats),
	                                              .damaged_places = tw_stats_damaged_places(stats) });
	if (tw_stats_unlisted_events(stats) > 0)
		report_say(invocation->report,
		           "warning: there are too many values, so %s events have no row; narrow them with --filter "
		           "or a range",
		           tw_format_count(tw_stats_unlisted_events(stats)).text);
	write_table(invocation, stats);
	return true;
}

static const GOptionEntry own_options[] = {
	TEXT_OPTION("by", &flags.by, "name (default), thread, cpu, or a field", "KEY"),
	G_OPTION_ENTRY_NULL,
};

const Subcommand stats_subcommand = {
	.name = "stats",
	.summary = "Count events by name, thread, CPU or field",
	.shared_options = OPTIONS_FORMAT | OPTIONS_RANGE | OPTIONS_FILTER | OPTIONS_LIMIT | OPTIONS_OFFSET |
	                  OPTIONS_ZONE | OPTIONS_LIVE,
	.own_options = own_options,
	.run = run,
};
