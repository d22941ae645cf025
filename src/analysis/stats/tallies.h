/* The rows of statistics, found by their key or their thread, within a bound on memory. */
#pragma once

#include "tracewalk/stats.h"

typedef struct {
	TwStatsRow row;
	TwTime named_at; /* By thread: the time of the switch that gave the name. */
} TwTally;

typedef struct {
	GHashTable *by_key; /* A set of TwTally. */
	GPtrArray *tallies;
	GStringChunk *bytes;
	size_t key_bytes;
} TwTallies;

TwTallies *tw_tallies_new(TwStatsGrouping grouping);
void tw_tallies_free(TwTallies *tallies);

/* These two add a row if it is new. NULL if there is no room for it. */
TwTally *tw_tallies_of_key(TwTallies *tallies, const TwValue *key);
TwTally *tw_tallies_of_thread(TwTallies *tallies, const char *host, int64_t tid);
/* NULL if it has no row. */
TwTally *tw_tallies_find_thread(const TwTallies *tallies, const char *host, int64_t tid);

/* Equal keys may differ in form, as 0 and -0 do, or in their labels. A row has that of its earliest event. */
void tw_tally_spell_as(TwTally *tally, const TwValue *key, const TwFieldType *type);
/* Adds the events of `other`, which has no times or names yet. False if there was no room for them all. */
bool tw_tallies_add_counts(TwTallies *tallies, const TwTallies *other);

/* An empty name changes nothing. */
void tw_tallies_name_thread(TwTallies *tallies, TwTally *tally, TwBytes name);
void tw_tallies_sort(TwTallies *tallies);
