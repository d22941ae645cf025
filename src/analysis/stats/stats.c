/* The job that counts events into rows, then times and names the threads. */
#include "analysis/query/matcher.h"
#include "analysis/query/switches.h"
#include "analysis/stats/census.h"
#include "analysis/stats/cpu_time.h"
#include "base/job.h"
#include "provider/linux/linux.h"
#include "state/query.h"
#include "traceset/lane.h"

struct TwStats {
	TwCensus census;
	bool has_cpu_time;
};

typedef enum {
	PHASE_COUNT,
	PHASE_TIME,
	PHASE_NAME,
} Phase;

typedef struct {
	TwJob job;
	TwStats *stats;
	Phase phase;
	TwJob *census;
	TwOwners *owners;
	TwCpuTimer *timer;
	guint named;
} Counting;

static TwStatsGrouping grouping_named(const char *by)
{
	static const char *const names[] = {
		[TW_STATS_BY_NAME] = "name", [TW_STATS_BY_THREAD] = "thread", [TW_STATS_BY_CPU] = "cpu"
	};
	TwStatsGrouping grouping = TW_STATS_BY_NAME;
	while (grouping < TW_STATS_BY_FIELD && strcmp(by, names[grouping]) != 0)
		grouping++;
	return grouping;
}

static bool only_states_name_threads(const TwQuerySetting *setting)
{
	g_autoptr(TwSwitches) switches = tw_switches_new(setting->traceset);
	return switches->types->len == 0 && tw_linux_states_available(setting->traceset);
}

TwStats *tw_stats_new(const TwQuery *query, const char *by, TwRange range, GError **error)
{
	g_autoptr(TwStats) stats = g_new(TwStats, 1);
	const TwStatsGrouping grouping = grouping_named(by);
	stats->has_cpu_time = false;
	stats->census = (TwCensus){
		.query = tw_query_ref(query),
		.range = range,
		.grouping = grouping,
		.tallies = tw_tallies_new(grouping),
	};
	if (grouping == TW_STATS_BY_THREAD && only_states_name_threads(&query->setting))
		stats->census.name_source = query->setting.states;
	if (grouping == TW_STATS_BY_FIELD) {
		stats->census.field = tw_value_reader_new(&query->setting, by, TW_OWNERS_EXACT, NULL, error);
		if (!stats->census.field)
			return NULL;
	}
	return g_steal_pointer(&stats);
}

void tw_stats_free(TwStats *stats)
{
	if (!stats)
		return;
	tw_tallies_free(stats->census.tallies);
	tw_value_reader_free(stats->census.field);
	tw_query_unref(stats->census.query);
	g_free(stats);
}

/* Gives a thread that no switch has named the name that it had at its last event. */
static void name_from_last_event(const Counting *counting, TwTally *tally)
{
	if (tally->row.key.kind != TW_VALUE_NONE || tally->row.events == 0 || tally->row.tid == TW_NO_ID)
		return;
	const TwTraceset *traceset = counting->stats->census.query->setting.traceset;
	g_auto(TwLane) lane = tw_lane_outside(tw_traceset_stream(traceset, tally->row.last.stream), TW_BACKWARD);
	tw_lane_seek_position(&lane, tally->row.last.position);
	if (!lane.chunk)
		return;
	const TwEvent event = { lane.chunk, tw_lane_record(&lane),
		                    tw_traceset_clock(traceset, lane.stream->trace) };
	tw_tallies_name_thread(counting->stats->census.tallies, tally,
	                       tw_owners_find(counting->owners, &event)->comm);
}

static void start_timing(Counting *counting)
{
	const TwCensus *census = &counting->stats->census;
	const TwTraceset *traceset = census->query->setting.traceset;
	counting->owners = tw_owners_new(traceset, census->name_source, TW_OWNERS_EXACT);
	counting->timer =
		tw_cpu_timer_new(traceset, census->range, census->tallies, tw_query_picks_all(census->query));
}

/* False when the phase is over. */
static bool work_on_phase(Counting *counting)
{
	if (counting->phase == PHASE_COUNT)
		return tw_job_step(counting->census, 0) != TW_JOB_DONE;
	if (counting->stats->census.grouping != TW_STATS_BY_THREAD)
		return false;
	if (!counting->timer)
		start_timing(counting);
	if (counting->phase == PHASE_TIME)
		return tw_cpu_timer_advance(counting->timer);
	const GPtrArray *tallies = counting->stats->census.tallies->tallies;
	if (counting->named == tallies->len)
		return false;
	name_from_last_event(counting, tallies->pdata[counting->named++]);
	return true;
}

static bool advance(TwJob *job)
{
	Counting *counting = (Counting *)job;
	if (!counting->census) {
		/* So that all phases cover the same events of a live traceset. */
		TwCensus *census = &counting->stats->census;
		census->range.end = MIN(census->range.end, tw_query_horizon(census->query));
		if (tw_stats_needs_states(counting->stats))
			tw_states_expect_built(census->query->setting.states, census->range.end);
		counting->census = tw_census_job(census, job);
	}
	const bool is_phase_over = !work_on_phase(counting);
	const double counted = tw_job_progress(counting->census);
	const double timed = counting->timer ? tw_cpu_timer_progress(counting->timer) : 0;
	job->progress = counting->stats->census.grouping == TW_STATS_BY_THREAD ? (counted + timed) / 2 : counted;
	if (!is_phase_over)
		return true;
	if (counting->phase != PHASE_NAME) {
		counting->phase++;
		return true;
	}
	counting->stats->has_cpu_time = counting->timer && tw_cpu_timer_met_switches(counting->timer);
	tw_tallies_sort(counting->stats->census.tallies);
	return false;
}

static void free_counting(TwJob *job)
{
	Counting *counting = (Counting *)job;
	tw_job_free(counting->census);
	tw_owners_free(counting->owners);
	tw_cpu_timer_free(counting->timer);
	g_free(counting);
}

TwJob *tw_stats_job(TwStats *stats)
{
	static const TwJobOps ops = { advance, free_counting };
	Counting *counting = g_new0(Counting, 1);
	counting->job.ops = &ops;
	counting->stats = stats;
	return &counting->job;
}

TwStatsGrouping tw_stats_grouping(const TwStats *stats)
{
	return stats->census.grouping;
}

bool tw_stats_needs_states(const TwStats *stats)
{
	return stats->census.query->needs_states || stats->census.name_source ||
	       (stats->census.field && tw_value_reader_needs_states(stats->census.field));
}

size_t tw_stats_row_count(const TwStats *stats)
{
	return stats->census.tallies->tallies->len;
}

const TwStatsRow *tw_stats_row(const TwStats *stats, size_t index)
{
	if (index >= tw_stats_row_count(stats))
		return NULL;
	const TwTally *tally = stats->census.tallies->tallies->pdata[index];
	return &tally->row;
}

uint64_t tw_stats_events(const TwStats *stats)
{
	return stats->census.totals.events;
}

uint64_t tw_stats_unlisted_events(const TwStats *stats)
{
	return stats->census.unlisted_events;
}

bool tw_stats_has_cpu_time(const TwStats *stats)
{
	return stats->has_cpu_time;
}

uint64_t tw_stats_lost_events(const TwStats *stats)
{
	return stats->census.totals.lost_events;
}

uint64_t tw_stats_lost_packets(const TwStats *stats)
{
	return stats->census.totals.lost_packets;
}

uint64_t tw_stats_damaged_places(const TwStats *stats)
{
	return stats->census.totals.damaged_places;
}
