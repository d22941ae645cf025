#include "analysis/stats/cpu_time.h"

#include <string.h>

#include "analysis/query/switches.h"
#include "traceset/lane.h"
#include "traceset/stretch.h"

enum {
	LONGEST_NAME = 64
};

/* Who is on a CPU. */
typedef struct {
	int64_t tid;
	TwTime since;
	const TwTrace *trace;    /* That of the switch. */
	char name[LONGEST_NAME]; /* For a thread that gets its row only when the stint ends. */
	size_t name_length;
} Tenure;

static const Tenure vacancy = { .tid = TW_NO_ID, .since = TW_TIME_MIN };

struct TwCpuTimer {
	TwSwitches *switches;
	TwRange range;
	TwTallies *tallies;
	bool adds_rows;
	bool met_switches;
	bool *is_queued; /* By stream. */
	guint next_stream;
	uint64_t finished_bytes;
	uint64_t total_bytes;

	/* The CPU in hand. */
	const char *host;
	GArray *queue; /* Of TwSwitchStream: those that are left. */
	Tenure tenure;
	GHashTable *tenures; /* In its place, by CPU, if the stream mixes them. */

	/* The stream in hand; none if the lane has no stream. */
	TwLane lane;
	bool is_rewinding; /* To the last switch before the range. */
	bool is_fresh;     /* The tenure is from an earlier stream. */
};

TwCpuTimer *tw_cpu_timer_new(const TwTraceset *traceset, TwRange range, TwTallies *tallies, bool adds_rows)
{
	TwCpuTimer *timer = g_new(TwCpuTimer, 1);
	*timer = (TwCpuTimer){
		.switches = tw_switches_new(traceset),
		.range = range,
		.tallies = tallies,
		.adds_rows = adds_rows,
		.is_queued = g_new0(bool, traceset->streams->len),
		.queue = g_array_new(FALSE, FALSE, sizeof(TwSwitchStream)),
		.tenures = g_hash_table_new_full(NULL, NULL, NULL, g_free),
	};
	for (guint i = 0; i < traceset->streams->len; i++)
		timer->total_bytes += tw_traceset_stream(traceset, i)->size;
	return timer;
}

void tw_cpu_timer_free(TwCpuTimer *timer)
{
	if (!timer)
		return;
	tw_lane_clear(&timer->lane);
	g_array_unref(timer->queue);
	g_hash_table_unref(timer->tenures);
	g_free(timer->is_queued);
	tw_switches_free(timer->switches);
	g_free(timer);
}

static void charge(TwCpuTimer *timer, const Tenure *tenure, TwTime until)
{
	const TwTime from = MAX(tenure->since, timer->range.begin);
	until = MIN(until, timer->range.end);
	if (tenure->tid <= 0 || until <= from)
		return;
	TwTally *tally = timer->adds_rows ? tw_tallies_of_thread(timer->tallies, timer->host, tenure->tid)
	                                  : tw_tallies_find_thread(timer->tallies, timer->host, tenure->tid);
	if (tally)
		tally->row.cpu_time = tw_time_add(tally->row.cpu_time, tw_time_between(from, until));
}

static void take_name(TwCpuTimer *timer, int64_t tid, TwBytes name, TwTime time)
{
	TwTally *tally = tid == TW_NO_ID ? NULL : tw_tallies_find_thread(timer->tallies, timer->host, tid);
	if (!tally)
		return;
	/* A name from after the range is only better than none. */
	if (time > timer->range.end)
		time = TW_TIME_MIN;
	if (time < tally->named_at)
		return;
	tally->named_at = time;
	tw_tallies_name_thread(timer->tallies, tally, name);
}

/* With no switch to end it, a stint is known up to `limit`, but not beyond its recording. */
static void break_off(TwCpuTimer *timer, Tenure *tenure, TwTime limit)
{
	TwRange recording;
	if (tenure->tid > 0 && tw_traceset_trace_range(timer->switches->traceset, tenure->trace, &recording))
		charge(timer, tenure, MIN(limit, recording.end));
	take_name(timer, tenure->tid, (TwBytes){ tenure->name, tenure->name_length }, tenure->since);
	tenure->tid = TW_NO_ID;
}

static void break_all_off(TwCpuTimer *timer, TwTime limit)
{
	g_autoptr(GList) tenures = g_hash_table_get_values(timer->tenures);
	for (const GList *link = tenures; link; link = link->next)
		break_off(timer, link->data, limit);
	break_off(timer, &timer->tenure, limit);
}

static void take_switch(TwCpuTimer *timer, Tenure *tenure, const TwEvent *event, TwTime time)
{
	const TwSwitchFields *fields = timer->switches->fields[event->record->type->index];
	const int64_t out = tw_read_id(fields->out.tid, event);
	if (!timer->is_fresh || out == tenure->tid)
		charge(timer, tenure, time);
	else
		break_off(timer, tenure, time);
	timer->is_fresh = false;
	timer->met_switches = true;
	tenure->tid = tw_read_id(fields->in.tid, event);
	tenure->since = time;
	tenure->trace = tw_event_trace(event);
	take_name(timer, out, tw_read_name(fields->out.comm, event), time);
	const TwBytes name = tw_read_name(fields->in.comm, event);
	tenure->name_length = MIN(name.length, sizeof tenure->name);
	memcpy(tenure->name, name.data, tenure->name_length);
	take_name(timer, tenure->tid, name, time);
}

static Tenure *tenure_at(TwCpuTimer *timer, const TwEvent *event)
{
	if (!event->chunk->cpus)
		return &timer->tenure;
	const uint32_t cpu = tw_event_cpu_number(event);
	if (!g_hash_table_contains(timer->tenures, GUINT_TO_POINTER(cpu)))
		g_hash_table_insert(timer->tenures, GUINT_TO_POINTER(cpu), g_memdup2(&vacancy, sizeof vacancy));
	return g_hash_table_lookup(timer->tenures, GUINT_TO_POINTER(cpu));
}

/* False once the range is behind. */
static bool read_chunk(TwCpuTimer *timer)
{
	TwChunk *chunk = timer->lane.chunk;
	const TwClockMap *clock = tw_traceset_clock(timer->switches->traceset, chunk->stream->trace);
	for (uint32_t i = timer->lane.index; i < chunk->count; i++) {
		const TwEvent event = { chunk, &chunk->records[i], clock };
		if (!tw_switches_end_stint(timer->switches, &event))
			continue;
		const TwTime time = tw_event_sort_time(&event);
		Tenure *tenure = tenure_at(timer, &event);
		/* Another channel or session has told of this time already. */
		if (time < tenure->since)
			continue;
		if (event.record->type)
			take_switch(timer, tenure, &event, time);
		else
			break_all_off(timer, time);
		if (time > timer->range.end && !chunk->cpus)
			return false;
	}
	return true;
}

static void rewind_a_chunk(TwCpuTimer *timer)
{
	TwLane *lane = &timer->lane;
	/* Where CPUs are mixed, the last switch of each may be anywhere. */
	if (lane->chunk && lane->chunk->cpus)
		tw_lane_seek(lane, TW_TIME_MIN);
	do {
		tw_lane_step(lane, TW_BACKWARD);
		timer->is_rewinding =
			lane->chunk &&
			!tw_switches_end_stint(timer->switches, &(TwEvent){ lane->chunk, tw_lane_record(lane), NULL });
	} while (timer->is_rewinding && lane->index > 0);
	if (!lane->chunk)
		tw_lane_cross(lane, TW_FORWARD);
}

static void begin_stream(TwCpuTimer *timer)
{
	TwStream *stream = g_array_index(timer->queue, TwSwitchStream, 0).stream;
	g_array_remove_index(timer->queue, 0);
	timer->lane = tw_lane_outside(stream, TW_BACKWARD);
	const TwClockMap *clock = tw_traceset_clock(timer->switches->traceset, stream->trace);
	tw_lane_seek(&timer->lane, tw_clock_to_own(clock, timer->range.begin));
	timer->is_rewinding = true;
	timer->is_fresh = true;
}

static void consider_stream(TwCpuTimer *timer, TwStream *stream)
{
	if (timer->is_queued[stream->index])
		return;
	if (!tw_switches_are_in(timer->switches, stream)) {
		timer->finished_bytes += stream->size;
		return;
	}
	timer->host = timer->switches->hosts[stream->trace->index];
	timer->tenure = vacancy;
	g_hash_table_remove_all(timer->tenures);
	g_array_unref(timer->queue);
	timer->queue = tw_switches_streams(timer->switches, timer->host, stream->cpu);
	for (guint i = 0; i < timer->queue->len; i++)
		timer->is_queued[g_array_index(timer->queue, TwSwitchStream, i).stream->index] = true;
}

static void read_on(TwCpuTimer *timer)
{
	if (timer->lane.chunk && read_chunk(timer)) {
		tw_lane_cross(&timer->lane, TW_FORWARD);
		return;
	}
	timer->finished_bytes += timer->lane.stream->size;
	tw_lane_clear(&timer->lane);
	timer->lane.stream = NULL;
	if (timer->queue->len == 0)
		break_all_off(timer, TW_TIME_MAX);
}

bool tw_cpu_timer_advance(TwCpuTimer *timer)
{
	const TwTraceset *traceset = timer->switches->traceset;
	if (timer->is_rewinding)
		rewind_a_chunk(timer);
	else if (timer->lane.stream)
		read_on(timer);
	else if (timer->queue->len > 0)
		begin_stream(timer);
	else if (timer->next_stream < traceset->streams->len)
		consider_stream(timer, tw_traceset_stream(traceset, timer->next_stream++));
	else
		return false;
	return true;
}

double tw_cpu_timer_progress(const TwCpuTimer *timer)
{
	const TwChunk *chunk = timer->lane.chunk;
	const uint64_t read = chunk ? MIN(tw_bytes_between(0, chunk->base), chunk->stream->size) : 0;
	return (double)(timer->finished_bytes + read) / ((double)timer->total_bytes + 1);
}

bool tw_cpu_timer_met_switches(const TwCpuTimer *timer)
{
	return timer->met_switches;
}
