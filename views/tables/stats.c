/* The stats view: events by name, thread, CPU or field, in the selected range or the whole traceset. */
#include "views/tables/stats.h"

#include <string.h>

#include "views/tables/tables.h"

static const char *const groupings[] = { "name", "thread", "cpu", NULL };

static View *create(G_GNUC_UNUSED Browser *browser)
{
	Stats *stats = (Stats *)table_new(sizeof(Stats), &stats_type);
	stats->by = g_strdup(groupings[0]);
	return &stats->table.base;
}

static void destroy(View *view)
{
	g_free(((Stats *)view)->by);
	table_free(view);
}

static bool is_current(const Stats *stats)
{
	Browser *browser = stats->table.base.browser;
	const TwRange range = stats_wanted_range(browser);
	return stats->table.status == TABLE_READY &&
	       strcmp(stats->shown.narrowing, browser_narrowing(browser)) == 0 &&
	       tw_range_equal(range, stats->shown.range);
}

static void describe(View *view, GString *title, GString *aside)
{
	Stats *stats = (Stats *)view;
	g_string_append_printf(title, " by %s", stats->by);
	if (stats->table.status == TABLE_READY && !is_current(stats)) {
		g_string_append(title, " (out of date)");
		table_append_key(&stats->table, aside, "stats", "counts again");
	} else {
		table_describe(view, title, aside);
	}
}

/* Rows that are out of date keep the filter and the range that they were counted with. */
static void equivalent(View *view, Equivalent *line)
{
	const Stats *stats = (Stats *)view;
	const bool has_counted = stats->table.status == TABLE_READY;
	const char *narrowing = has_counted ? stats->shown.narrowing : browser_narrowing(view->browser);
	const TwRange range = has_counted ? stats->shown.range : stats_wanted_range(view->browser);
	line->subcommand = "stats";
	g_strv_builder_add_many(line->flags, "--by", stats->by, NULL);
	equivalent_add_filter(line, narrowing);
	if (range.begin != TW_TIME_MIN)
		equivalent_add_range(line, range);
}

static bool offer_thread(View *view, ThreadOffer *thread)
{
	const Stats *stats = (Stats *)view;
	size_t index = 0;
	if (!table_current(&stats->table, &index) || !stats_are_by_thread(stats))
		return false;
	const TwStatsRow *row = tw_stats_row(stats->shown.counts, index);
	*thread = (ThreadOffer){ row->tid, row->host };
	return row->tid != TW_NO_ID;
}

static bool count_by(Stats *stats, const char *by, GError **error)
{
	g_autoptr(TwStats) trial = stats_new_counts(stats->table.base.browser, by, error);
	if (!trial)
		return false;
	char *copy = g_strdup(by);
	g_free(stats->by);
	stats->by = copy;
	table_start(&stats->table);
	return true;
}

static bool run_stats(const Call *call, GError **error)
{
	Stats *stats = (Stats *)call->view;
	if (*call->argument || (!call->view->work && !is_current(stats)))
		return count_by(stats, *call->argument ? call->argument : stats->by, error);
	browser_toggle(call->browser, call->view);
	return true;
}

static bool run_stats_by(const Call *call, GError **error)
{
	Stats *stats = (Stats *)call->view;
	const char *next = groupings[0];
	for (size_t i = 0; groupings[i + 1]; i++) {
		if (strcmp(groupings[i], stats->by) == 0)
			next = groupings[i + 1];
	}
	return count_by(stats, next, error);
}

static void complete_grouping(const Call *call, GPtrArray *candidates)
{
	const TwTraceset *traceset = browser_traceset(call->browser);
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
	for (const char *const *grouping = groupings; *grouping; grouping++) {
		g_hash_table_add(seen, (gpointer)*grouping);
		g_ptr_array_add(candidates, g_strdup(*grouping));
	}
	for (size_t i = 0; i < tw_traceset_event_type_count(traceset); i++) {
		const TwFieldType *payload =
			tw_event_type_scope(tw_traceset_event_type(traceset, i), TW_SCOPE_PAYLOAD);
		for (size_t field = 0; payload && field < tw_field_type_child_count(payload); field++) {
			const char *name = tw_field_type_name(tw_field_type_child(payload, field));
			if (g_hash_table_add(seen, (gpointer)name))
				g_ptr_array_add(candidates, g_strdup(name));
		}
	}
}

static const Command commands[] = {
	{ "stats", "[name|thread|cpu|FIELD]", "Count the events, or those selected", run_stats,
	  complete_grouping },
	{ "stats-by", NULL, "Count by the next of name, thread and CPU", run_stats_by, NULL },
	{ "sort", "[COLUMN]", "Sort a table by its next column", table_run_sort, table_complete_sort },
	{ "reverse-sort", NULL, "Turn a table's order round", table_run_reverse_sort, NULL },
	{ 0 },
};

const ViewType stats_view = {
	.name = "stats",
	.title = "Statistics",
	.slot = SLOT_LIST,
	.least_width = TABLE_WIDTH,
	.needs_whole_trace = true,
	.commands = commands,
	.hints = "open=jump,stats-by=group by,sort=sort,reverse-sort=reverse,maximise=maximise",
	.create = create,
	.free = destroy,
	.update = table_update,
	.describe = describe,
	.equivalent = equivalent,
	.offer_thread = offer_thread,
	.move = table_move,
	.open = table_open,
	.renew = table_renew,
	TABLE_OPERATIONS,
};
