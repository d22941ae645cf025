/* The rows of the stats view: counting them, and what each shows. */
#include "views/tables/stats.h"

#include <inttypes.h>

#include "base/text.h"

enum {
	STATS_KEY,
	STATS_TID,
	STATS_HOST,
	STATS_CPU_TIME,
	STATS_EVENTS,
	STATS_SHARE,
	STATS_FIRST,
	STATS_LAST,
	STATS_BAR,
};

enum {
	LONGEST_KEY = 400
};

TwRange stats_wanted_range(const Browser *browser)
{
	TwRange range;
	return browser_selection(browser, &range) ? range : (TwRange){ TW_TIME_MIN, TW_TIME_MAX };
}

bool stats_are_by_thread(const Stats *stats)
{
	return tw_stats_grouping(stats->shown.counts) == TW_STATS_BY_THREAD;
}

static int64_t amount_of(const Stats *stats, const TwStatsRow *row)
{
	return stats->is_by_cpu_time ? row->cpu_time : (int64_t)row->events;
}

static Entry key_entry(const Stats *stats, size_t index)
{
	static const Role roles[] = { [TW_STATS_BY_NAME] = ROLE_EVENT_NAME,
		                          [TW_STATS_BY_THREAD] = ROLE_STRING,
		                          [TW_STATS_BY_CPU] = ROLE_NUMBER,
		                          [TW_STATS_BY_FIELD] = ROLE_TEXT };
	const bool is_known = tw_stats_row(stats->shown.counts, index)->key.kind != TW_VALUE_NONE;
	return entry_text(is_known ? roles[tw_stats_grouping(stats->shown.counts)] : ROLE_FAINT,
	                  stats->keys->pdata[index]);
}

static Entry entry(const Table *table, size_t index, int column)
{
	const Stats *stats = (const Stats *)table;
	const TwStatsRow *row = tw_stats_row(stats->shown.counts, index);
	const bool is_thread = stats_are_by_thread(stats) && row->tid != TW_NO_ID;
	const bool has_times = row->events > 0 && browser_has_clock(table->base.browser);
	const bool has_share = !stats->is_by_cpu_time || row->tid > 0;
	const Entry blank = { 0 };
	switch (column) {
	case STATS_KEY:
		return key_entry(stats, index);
	case STATS_TID:
		return is_thread ? entry_number(ENTRY_NUMBER, ROLE_FAINT, row->tid) : blank;
	case STATS_HOST:
		return browser_has_several_hosts(table->base.browser) ? entry_text(ROLE_LABEL, row->host) : blank;
	case STATS_CPU_TIME:
		return stats->is_by_cpu_time && has_share ? entry_number(ENTRY_DURATION, ROLE_NUMBER, row->cpu_time)
		                                          : blank;
	case STATS_EVENTS:
		return entry_number(ENTRY_COUNT, ROLE_NUMBER, (int64_t)row->events);
	case STATS_SHARE:
		return has_share ? entry_share(ENTRY_PERCENT, ROLE_TEXT, amount_of(stats, row), stats->total) : blank;
	case STATS_FIRST:
		return has_times ? entry_number(ENTRY_TIME, ROLE_TIME, row->first.time) : blank;
	case STATS_LAST:
		return has_times ? entry_number(ENTRY_TIME, ROLE_TIME, row->last.time) : blank;
	default:
		return entry_share(ENTRY_BAR, stats->is_by_cpu_time ? ROLE_USER : ROLE_DENSITY, amount_of(stats, row),
		                   stats->most);
	}
}

static void add_scope(const Stats *stats, Phrase *phrase)
{
	const TwDuration length = tw_time_between(stats->shown.range.begin, stats->shown.range.end);
	TwTime since = 0;
	if (stats->shown.range.begin == TW_TIME_MIN) {
		phrase_add(phrase, ROLE_TEXT,
		           browser_kept_since(stats->table.base.browser, &since) ? " in what is kept"
		                                                                 : " in the whole traceset");
	} else {
		phrase_add(phrase, ROLE_TEXT, " in the selected ");
		phrase_add(phrase, ROLE_STRONG,
		           tw_format_duration(length, browser_charset(stats->table.base.browser)).text);
	}
	if (*stats->shown.filter) {
		phrase_add(phrase, ROLE_TEXT, ", where ");
		phrase_add(phrase, ROLE_LABEL, stats->shown.filter);
	}
	if (stats->shown.hides_types)
		phrase_add(phrase, ROLE_TEXT, ", without the hidden types");
}

static void add_missing(Phrase *heading, Role role, const char *what, uint64_t count)
{
	g_autofree char *text = g_strdup_printf("; %s: %s", what, tw_format_count(count).text);
	if (count > 0)
		phrase_add(heading, role, text);
}

static void write_heading(const Table *table, Phrase *heading)
{
	const Stats *stats = (const Stats *)table;
	const uint64_t events = tw_stats_events(stats->shown.counts);
	phrase_add(heading, ROLE_STRONG, tw_format_count(events).text);
	phrase_add(heading, ROLE_TEXT, events == 1 ? " event" : " events");
	add_scope(stats, heading);
	add_missing(heading, ROLE_WARNING, "in rows too many to list",
	            tw_stats_unlisted_events(stats->shown.counts));
	add_missing(heading, ROLE_LOSS, "lost events", tw_stats_lost_events(stats->shown.counts));
	add_missing(heading, ROLE_LOSS, "lost packets", tw_stats_lost_packets(stats->shown.counts));
	add_missing(heading, ROLE_DAMAGE, "damaged places", tw_stats_damaged_places(stats->shown.counts));
	if (stats_are_by_thread(stats) && !stats->is_by_cpu_time)
		phrase_add(heading, ROLE_FAINT, "; CPU time needs the kernel's sched_switch");
}

static const Sheet any_sheet = {
	.columns = {
		[STATS_KEY] = { "", COLUMN_NAME, .least = 32 },
		[STATS_TID] = { "tid", COLUMN_ID, .drop_rank = 1 },
		[STATS_HOST] = { "host", COLUMN_NAME, .drop_rank = 1, .least = 10 },
		[STATS_CPU_TIME] = { "CPU-time", COLUMN_AMOUNT, .drop_rank = 0 },
		[STATS_EVENTS] = { "events", COLUMN_AMOUNT, .drop_rank = 0 },
		[STATS_SHARE] = { "share", COLUMN_AMOUNT, .drop_rank = 2 },
		[STATS_FIRST] = { "first", COLUMN_TEXT, .drop_rank = 4, .is_extra = true },
		[STATS_LAST] = { "last", COLUMN_TEXT, .drop_rank = 5, .is_extra = true },
		[STATS_BAR] = { "", COLUMN_CHART, .drop_rank = 3, .least = 24, .most = 160 },
	},
	.entry = entry,
	.write_heading = write_heading,
};

static char *spell_key(const Stats *stats, const TwStatsRow *row)
{
	const TwStatsGrouping grouping = tw_stats_grouping(stats->shown.counts);
	if (grouping == TW_STATS_BY_THREAD && row->tid == 0)
		return g_strdup("(idle)");
	if (row->key.kind == TW_VALUE_NONE)
		return g_strdup("(unknown)");
	g_autoptr(Phrase) key = phrase_new();
	if (grouping == TW_STATS_BY_FIELD || row->key.kind != TW_VALUE_STRING)
		phrase_add_reading(key, &(TwReading){ .value = row->key, .type = row->key_type }, LONGEST_KEY);
	else
		tw_text_append_safe(key->text, row->key.bytes.data, row->key.bytes.length);
	return g_strdup(key->text->str);
}

static void explain_emptiness(Stats *stats)
{
	g_autoptr(Phrase) text = phrase_new();
	phrase_add(text, ROLE_TEXT, "There are no events");
	if (tw_stats_events(stats->shown.counts) > 0) {
		phrase_add(text, ROLE_TEXT, " with ");
		phrase_add(text, ROLE_TEXT, stats->by);
	}
	add_scope(stats, text);
	table_explain(&stats->table, g_strdup(text->text->str));
}

static void clear_tally(Tally *tally)
{
	g_clear_pointer(&tally->counts, tw_stats_free);
	g_clear_pointer(&tally->narrowing, g_free);
	g_clear_pointer(&tally->filter, g_free);
}

static void drop(Table *table)
{
	clear_tally(&((Stats *)table)->shown);
	g_clear_pointer(&((Stats *)table)->keys, g_ptr_array_unref);
}

static void abandon(Table *table)
{
	clear_tally(&((Stats *)table)->next);
}

static void finish(Table *table)
{
	Stats *stats = (Stats *)table;
	drop(table);
	stats->shown = stats->next;
	stats->next = (Tally){ 0 };
	const size_t count = tw_stats_row_count(stats->shown.counts);
	stats->is_by_cpu_time = stats_are_by_thread(stats) && tw_stats_has_cpu_time(stats->shown.counts);
	stats->keys = g_ptr_array_new_with_free_func(g_free);
	stats->total = stats->is_by_cpu_time ? 0 : (int64_t)tw_stats_unlisted_events(stats->shown.counts);
	stats->most = 0;
	for (size_t i = 0; i < count; i++) {
		const TwStatsRow *row = tw_stats_row(stats->shown.counts, i);
		g_ptr_array_add(stats->keys, spell_key(stats, row));
		stats->total += amount_of(stats, row);
		stats->most = MAX(stats->most, amount_of(stats, row));
	}
	stats->sheet = any_sheet;
	stats->sheet.columns[STATS_KEY].title = stats->by;
	stats->sheet.sorted_by = stats->is_by_cpu_time ? STATS_CPU_TIME : STATS_EVENTS;
	table_show(table, &stats->sheet, count);
	if (count == 0)
		explain_emptiness(stats);
}

TwStats *stats_new_counts(Browser *browser, const char *by, GError **error)
{
	g_autoptr(TwQuery) query = browser_narrowing_query(browser);
	return tw_stats_new(query, by, stats_wanted_range(browser), error);
}

static bool needs_states(const Table *table)
{
	g_autoptr(TwStats) trial = stats_new_counts(table->base.browser, ((const Stats *)table)->by, NULL);
	return trial && tw_stats_needs_states(trial);
}

static TwJob *begin(Table *table, GError **error)
{
	Stats *stats = (Stats *)table;
	Browser *browser = table->base.browser;
	stats->next = (Tally){
		.narrowing = g_strdup(browser_narrowing(browser)),
		.filter = g_strdup(browser_filter_text(browser)),
		.range = stats_wanted_range(browser),
		.hides_types = browser_hidden_type_count(browser) > 0,
		.counts = stats_new_counts(browser, stats->by, error),
	};
	return stats->next.counts ? tw_stats_job(stats->next.counts) : NULL;
}

static char *identify(const Table *table, size_t index)
{
	const Stats *stats = (const Stats *)table;
	const TwStatsRow *row = tw_stats_row(stats->shown.counts, index);
	if (stats_are_by_thread(stats))
		return g_strdup_printf("%" PRId64 " %s", row->tid, row->host ? row->host : "");
	return g_strdup(stats->keys->pdata[index]);
}

static bool open_row(Table *table, size_t index, G_GNUC_UNUSED GError **error)
{
	const Stats *stats = (Stats *)table;
	Browser *browser = table->base.browser;
	const TwStatsRow *row = tw_stats_row(stats->shown.counts, index);
	if (row->events > 0) {
		browser_remember_place(browser);
		table_go_to(table, row->first);
		browser_toggle(browser, &table->base);
	}
	if (stats_are_by_thread(stats) && row->tid > 0)
		browser_reveal_thread(browser, row->host, row->tid);
	return true;
}

const TableType stats_type = {
	.activity = "Counting events",
	.purpose = "counts the events.",
	.needs_states = needs_states,
	.begin = begin,
	.finish = finish,
	.drop = drop,
	.open = open_row,
	.abandon = abandon,
	.identify = identify,
};
