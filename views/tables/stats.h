/* What the stats view shares with its rows. */
#pragma once

#include "tracewalk/stats.h"
#include "views/tables/table.h"

/* Counts, and what they are of. */
typedef struct {
	char *narrowing;
	char *filter;
	TwRange range;
	bool hides_types;
	TwStats *counts;
} Tally;

typedef struct {
	Table table;
	char *by;
	Tally shown;
	Tally next; /* While its job runs. */
	Sheet sheet;
	GPtrArray *keys; /* Each row's, as text. */
	bool is_by_cpu_time;
	int64_t total; /* Of CPU time if the rows are by that, else of events. */
	int64_t most;
} Stats;

extern const TableType stats_type;

/* The selection, or else all time. */
TwRange stats_wanted_range(const Browser *browser);
/* Of what the browser shows now. Their job has yet to run. */
TwStats *stats_new_counts(Browser *browser, const char *by, GError **error);
/* Of the rows on show. */
bool stats_are_by_thread(const Stats *stats);
