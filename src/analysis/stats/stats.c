/* The job that counts events into rows, then times and names the threads. */
#include "analysis/query/pass.h"
#include "analysis/query/switches.h"
#include "analysis/stats/cpu_time.h"
#include "base/job.h"
#include "provider/linux/linux.h"

struct TwStats {
	TwQuery *query;
	TwRange range;
	TwStatsGrouping grouping;
	TwValueReader *field;
	const TwStates *name_source; /* Only where no switch names the threads. */

	TwTallies *tallies;
	TwTotals totals;
	uint64_t unlisted_events;
	bool has_cpu_time;
};

typedef enum {
	PHASE_START,
	PHASE_COUNT,
	PHASE_TIME,
	PHASE_NAME,
} Phase;

typedef struct {
	TwJob job;
	TwStats *stats;
	Phase phase;
	TwPass *pass;
	TwOwners *owners;
	TwCpuTimer *timer;
	TwTally **by_type; /* Shortcuts to rows. */
	TwTally *latest;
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
	*stats = (TwStats){
		.query = tw_query_ref(query),
		.range = range,
		.grouping = grouping,
		.tallies = tw_tallies_new(grouping),
	};
	if (grouping == TW_STATS_BY_THREAD && only_states_name_threads(&query->setting))
		stats->name_source = query->setting.states;
	if (grouping == TW_STATS_BY_FIELD) {
		stats->field = tw_value_reader_new(&query->setting, by, TW_OWNERS_EXACT, NULL, error);
		if (!stats->field)
			return NULL;
	}
	return g_steal_pointer(&stats);
}

void tw_stats_free(TwStats *stats)
{
	if (!stats)
		return;
	tw_tallies_free(stats->tallies);
	tw_value_reader_free(stats->field);
	tw_query_unref(stats->query);
	g_free(stats);
}

static void count_in(TwStats *stats, TwTally *tally, const TwEvent *event)
{
	if (!tally) {
		stats->unlisted_events++;
		return;
	}
	TwStatsRow *row = &tally->row;
	const TwPlace place = tw_event_place(event);
	/* Streams come in the order that breaks ties, so the time alone decides. */
	if (row->events == 0 || place.time < row->first.time)
		row->first = place;
	if (row->events == 0 || place.time >= row->last.time)
		row->last = place;
	row->events++;
}

static void count_by_name(Counting *counting, const TwEvent *event)
{
	TwTally **tally = &counting->by_type[event->record->type->index];
	if (G_UNLIKELY(!*tally)) {
		const TwValue name = tw_value_string(event->record->type->name);
		*tally = tw_tallies_of_key(counting->stats->tallies, &name);
	}
	count_in(counting->stats, *tally, event);
}

static void count_by_thread(Counting *counting, const TwEvent *event)
{
	const TwOwner owner = tw_owners_find_tid(counting->owners, event);
	if (!counting->latest || counting->latest->row.tid != owner.tid ||
	    counting->latest->row.host != owner.host)
		counting->latest = tw_tallies_of_thread(counting->stats->tallies, owner.host, owner.tid);
	count_in(counting->stats, counting->latest, event);
}

static void count_by_value(Counting *counting, const TwEvent *event, const TwValue *key)
{
	if (!counting->latest || !tw_value_equal(&counting->latest->row.key, key))
		counting->latest = tw_tallies_of_key(counting->stats->tallies, key);
	count_in(counting->stats, counting->latest, event);
}

static void count_by_cpu(Counting *counting, const TwEvent *event)
{
	const uint32_t cpu = tw_event_cpu_number(event);
	const TwValue key = cpu == TW_NO_CPU ? (TwValue){ .kind = TW_VALUE_NONE } : tw_value_unsigned(cpu);
	count_by_value(counting, event, &key);
}

static void count_by_field(Counting *counting, const TwEvent *event)
{
	const TwReading reading = tw_value_reader_read(counting->stats->field, event);
	if (reading.value.kind == TW_VALUE_NONE)
		return;
	count_by_value(counting, event, &reading.value);
	if (counting->latest && counting->latest->row.events == 1)
		counting->latest->row.key_type = reading.type;
}

static bool count_a_chunk(Counting *counting)
{
	static void (*const counters[])(Counting * counting, const TwEvent *event) = {
		[TW_STATS_BY_NAME] = count_by_name,
		[TW_STATS_BY_THREAD] = count_by_thread,
		[TW_STATS_BY_CPU] = count_by_cpu,
		[TW_STATS_BY_FIELD] = count_by_field,
	};
	const bool has_more = tw_pass_advance(counting->pass);
	const GArray *matches = counting->pass->matches;
	for (guint i = 0; i < matches->len; i++)
		counters[counting->stats->grouping](counting, &g_array_index(matches, TwEvent, i));
	counting->stats->totals = counting->pass->totals;
	return has_more;
}

/* Gives a thread that no switch has named the name that it had at its last event. */
static void name_from_last_event(const Counting *counting, TwTally *tally)
{
	if (tally->row.key.kind != TW_VALUE_NONE || tally->row.events == 0 || tally->row.tid == TW_NO_ID)
		return;
	const TwTraceset *traceset = counting->stats->query->setting.traceset;
	g_auto(TwLane) lane = tw_lane_outside(tw_traceset_stream(traceset, tally->row.last.stream), TW_BACKWARD);
	tw_lane_seek_position(&lane, tally->row.last.position);
	if (!lane.chunk)
		return;
	const TwEvent event = { lane.chunk, tw_lane_record(&lane),
		                    tw_traceset_total_offset(traceset, lane.stream->trace) };
	tw_tallies_name_thread(counting->stats->tallies, tally, tw_owners_find(counting->owners, &event).comm);
}

static void start(Counting *counting)
{
	const TwStats *stats = counting->stats;
	const TwTraceset *traceset = stats->query->setting.traceset;
	counting->pass = tw_pass_new(stats->query, stats->range);
	counting->by_type = g_new0(TwTally *, traceset->event_types->len);
	if (stats->grouping != TW_STATS_BY_THREAD)
		return;
	counting->owners = tw_owners_new(traceset, stats->name_source, TW_OWNERS_EXACT);
	counting->timer =
		tw_cpu_timer_new(traceset, stats->range, stats->tallies, tw_query_picks_all(stats->query));
}

/* False when the phase is over. */
static bool work_on_phase(Counting *counting)
{
	const GPtrArray *tallies = counting->stats->tallies->tallies;
	if (counting->phase == PHASE_START) {
		start(counting);
		return false;
	}
	if (counting->phase == PHASE_COUNT)
		return count_a_chunk(counting);
	if (!counting->timer)
		return false;
	if (counting->phase == PHASE_TIME)
		return tw_cpu_timer_advance(counting->timer);
	if (counting->named == tallies->len)
		return false;
	name_from_last_event(counting, tallies->pdata[counting->named++]);
	return true;
}

static bool advance(TwJob *job)
{
	Counting *counting = (Counting *)job;
	const bool is_phase_over = !work_on_phase(counting);
	const double counted = tw_pass_progress(counting->pass);
	job->progress = counting->timer ? 0.7 * counted + 0.3 * tw_cpu_timer_progress(counting->timer) : counted;
	if (!is_phase_over)
		return true;
	if (counting->phase != PHASE_NAME) {
		counting->phase++;
		return true;
	}
	counting->stats->has_cpu_time = counting->timer && tw_cpu_timer_met_switches(counting->timer);
	tw_tallies_sort(counting->stats->tallies);
	return false;
}

static void free_counting(TwJob *job)
{
	Counting *counting = (Counting *)job;
	tw_pass_free(counting->pass);
	tw_owners_free(counting->owners);
	tw_cpu_timer_free(counting->timer);
	g_free(counting->by_type);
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
	return stats->grouping;
}

bool tw_stats_needs_states(const TwStats *stats)
{
	return stats->query->needs_states || stats->name_source ||
	       (stats->field && tw_value_reader_needs_states(stats->field));
}

size_t tw_stats_row_count(const TwStats *stats)
{
	return stats->tallies->tallies->len;
}

const TwStatsRow *tw_stats_row(const TwStats *stats, size_t index)
{
	const TwTally *tally = stats->tallies->tallies->pdata[index];
	return &tally->row;
}

uint64_t tw_stats_events(const TwStats *stats)
{
	return stats->totals.events;
}

uint64_t tw_stats_unlisted_events(const TwStats *stats)
{
	return stats->unlisted_events;
}

bool tw_stats_has_cpu_time(const TwStats *stats)
{
	return stats->has_cpu_time;
}

uint64_t tw_stats_lost_events(const TwStats *stats)
{
	return stats->totals.lost_events;
}

uint64_t tw_stats_lost_packets(const TwStats *stats)
{
	return stats->totals.lost_packets;
}

uint64_t tw_stats_damaged_places(const TwStats *stats)
{
	return stats->totals.damaged_places;
}
