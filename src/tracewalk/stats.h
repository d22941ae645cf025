/* Counting events by name, thread, CPU or the value of a field. */
#pragma once

#include "tracewalk/owner.h"
#include "tracewalk/query.h"

G_BEGIN_DECLS

typedef struct TwStats TwStats;

/* Keys beyond so many, or beyond so many bytes of them, get no row. */
#define TW_STATS_MOST_ROWS 200000
#define TW_STATS_MOST_KEY_BYTES ((size_t)32 * 1024 * 1024)

typedef enum {
	TW_STATS_BY_NAME,
	TW_STATS_BY_THREAD,
	TW_STATS_BY_CPU,
	TW_STATS_BY_FIELD,
} TwStatsGrouping;

/* It may gain members. */
typedef struct {
	/*
	 * The event's name, the thread's last name, the CPU's number or the field's value. TW_VALUE_NONE for the
	 * events whose thread or CPU is unknown, and for a thread with no name. Those that lack the field have no
	 * row.
	 */
	TwValue key;
	const TwFieldType *key_type; /* By field: for its labels and base. Else NULL. */
	uint64_t events;
	/* The first and last of them, unless there are none: a thread may have run without any. */
	TwPlace first;
	TwPlace last;

	/* By thread. The idle threads of a host share the row of tid 0. */
	const char *host;
	int64_t tid; /* Or TW_NO_ID. */
	/*
	 * From each sched_switch to the thread until the next on that CPU, within the range, whatever the query
	 * picks. Time across a loss, and that of tid 0, is not counted.
	 */
	TwDuration cpu_time;
} TwStatsRow;

/*
 * Of the events in `range` that `query` picks; one with no filter picks all. `by` is "name", "thread", "cpu",
 * or a field's path or another value as filters write it; if it is none of those, that is TW_ERROR_USAGE.
 * Empty until its job is done.
 */
TW_API TwStats *tw_stats_new(const TwQuery *query, const char *by, TwRange range, GError **error);
/* Free its job first. Its rows end with it. */
TW_API void tw_stats_free(TwStats *stats);
/* What `by` turned out to be. */
TW_API TwStatsGrouping tw_stats_grouping(const TwStats *stats);
/* True if the query's states must be built before the job runs. */
TW_API bool tw_stats_needs_states(const TwStats *stats);
/* There can be only one. Call nothing below until it is done. */
TW_API TwJob *tw_stats_job(TwStats *stats);

/* How many rows there are. */
TW_API size_t tw_stats_row_count(const TwStats *stats);
/* Busiest first: by CPU time, then by events, then in order of key. NULL beyond the last. */
TW_API const TwStatsRow *tw_stats_row(const TwStats *stats, size_t index);
/* All that were picked, with a row or not. */
TW_API uint64_t tw_stats_events(const TwStats *stats);
/* Those whose key got no row because there were too many. The rows that there are, are exact. */
TW_API uint64_t tw_stats_unlisted_events(const TwStats *stats);
/* False if there is no sched_switch to measure CPU time by. */
TW_API bool tw_stats_has_cpu_time(const TwStats *stats);
/* How many events of the range the tracer dropped. */
TW_API uint64_t tw_stats_lost_events(const TwStats *stats);
/* How many packets of the range were overwritten or deleted. */
TW_API uint64_t tw_stats_lost_packets(const TwStats *stats);
/* How many places in the range could not be read. */
TW_API uint64_t tw_stats_damaged_places(const TwStats *stats);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwStats, tw_stats_free)

G_END_DECLS
