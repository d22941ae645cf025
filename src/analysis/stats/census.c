/*
 * Each thread counts into rows of its own, and now and then adds them to the result. If there are too many
 * keys, the first in stream order must get the rows, so one thread starts again and counts straight into it.
 */
#include "analysis/stats/census.h"

#include "analysis/query/pass.h"
#include "base/job.h"
#include "base/value.h"

enum {
	/* The threads' own rows together take about one such part of what the result may. */
	OWN_ROWS_DIVISOR = 4
};

typedef struct {
	TwCrewTask task;
	TwCensus *census;
	GMutex lock; /* Guards the result. */
	atomic_bool has_overflowed;
} Task;

typedef struct {
	TwPass pass;
	Task *task;
	TwOwners *owners;
	TwValueReader *field;
	TwTallies *tallies;
	uint64_t unlisted_events;
	TwTally **by_type; /* Shortcuts to rows. */
	TwTally *latest;
} Counter;

/* True if the event is the row's earliest so far. */
static inline bool count_in(Counter *counter, TwTally *tally, const TwEvent *event)
{
	if (!tally) {
		counter->unlisted_events++;
		return false;
	}
	TwStatsRow *row = &tally->row;
	const TwPlace place = {
		.time = tw_clock_from_own(event->clock, event->record->key),
		.stream = event->chunk->stream->index,
		.position = event->chunk->base + (TwStreamPosition)event->record->start * TW_POSITIONS_PER_BIT,
	};
	/* A thread's stretches come in the order that breaks ties, so the time alone decides. */
	const bool is_first = row->events == 0 || place.time < row->first.time;
	if (is_first)
		row->first = place;
	if (row->events == 0 || place.time >= row->last.time)
		row->last = place;
	row->events++;
	return is_first;
}

static void count_by_name(Counter *counter, const TwEvent *event)
{
	TwTally **tally = &counter->by_type[event->record->type->index];
	if (G_UNLIKELY(!*tally)) {
		const TwValue name = tw_value_string(event->record->type->name);
		*tally = tw_tallies_of_key(counter->tallies, &name);
	}
	count_in(counter, *tally, event);
}

static void count_by_thread(Counter *counter, const TwEvent *event)
{
	const TwOwner owner = *tw_owners_find_tid(counter->owners, event);
	if (!counter->latest || counter->latest->row.tid != owner.tid || counter->latest->row.host != owner.host)
		counter->latest = tw_tallies_of_thread(counter->tallies, owner.host, owner.tid);
	count_in(counter, counter->latest, event);
}

static void count_by_value(Counter *counter, const TwEvent *event, const TwValue *key,
                           const TwFieldType *type)
{
	if (!counter->latest || !tw_value_equal(&counter->latest->row.key, key))
		counter->latest = tw_tallies_of_key(counter->tallies, key);
	if (count_in(counter, counter->latest, event))
		tw_tally_spell_as(counter->latest, key, type);
}

static void count_by_cpu(Counter *counter, const TwEvent *event)
{
	const uint32_t cpu = tw_event_cpu_number(event);
	const TwValue key = cpu == TW_NO_CPU ? (TwValue){ .kind = TW_VALUE_NONE } : tw_value_unsigned(cpu);
	count_by_value(counter, event, &key, NULL);
}

static void count_by_field(Counter *counter, const TwEvent *event)
{
	const TwReading reading = tw_value_reader_read(counter->field, event);
	if (reading.value.kind != TW_VALUE_NONE)
		count_by_value(counter, event, &reading.value, reading.type);
}

static bool has_own_rows(const Counter *counter)
{
	return counter->task->task.jobs > 1;
}

static void start_rows(Counter *counter)
{
	const TwCensus *census = counter->task->census;
	counter->tallies = has_own_rows(counter) ? tw_tallies_new(census->grouping) : census->tallies;
	counter->by_type = g_new0(TwTally *, counter->task->task.traceset->event_types->len);
	counter->latest = NULL;
}

static void drop_rows(Counter *counter)
{
	if (has_own_rows(counter))
		tw_tallies_free(counter->tallies);
	g_free((gpointer)counter->by_type);
}

static TwReader *new_counter(TwCrewTask *task)
{
	Counter *counter = g_new0(Counter, 1);
	counter->task = (Task *)task;
	const TwCensus *census = counter->task->census;
	tw_pass_init(&counter->pass, census->query);
	if (census->grouping == TW_STATS_BY_THREAD)
		counter->owners = tw_owners_new(task->traceset, census->name_source, TW_OWNERS_EXACT);
	if (census->field)
		counter->field = tw_value_reader_fork(census->field);
	start_rows(counter);
	return &counter->pass.reader;
}

static void free_counter(TwReader *reader)
{
	Counter *counter = (Counter *)reader;
	drop_rows(counter);
	tw_value_reader_free(counter->field);
	tw_owners_free(counter->owners);
	tw_pass_clear(&counter->pass);
	g_free(counter);
}

static void hand_over(TwReader *reader)
{
	Counter *counter = (Counter *)reader;
	TwCensus *census = counter->task->census;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&counter->task->lock);
	tw_pass_hand_over(&counter->pass, &census->totals);
	if (!has_own_rows(counter))
		census->unlisted_events = counter->unlisted_events;
	else if (counter->unlisted_events > 0 || !tw_tallies_add_counts(census->tallies, counter->tallies))
		counter->task->has_overflowed = true;
}

static void count_slice(TwReader *reader, const TwChunkSlice *slice)
{
	static void (*const ways[])(Counter * counter, const TwEvent *event) = {
		[TW_STATS_BY_NAME] = count_by_name,
		[TW_STATS_BY_THREAD] = count_by_thread,
		[TW_STATS_BY_CPU] = count_by_cpu,
		[TW_STATS_BY_FIELD] = count_by_field,
	};
	Counter *counter = (Counter *)reader;
	const TwStatsGrouping grouping = counter->task->census->grouping;
	tw_pass_pick(&counter->pass, slice);
	for (uint32_t i = 0; i < counter->pass.match_count; i++)
		ways[grouping](counter, &(TwEvent){ slice->chunk, counter->pass.matches[i], slice->clock });

	const size_t parts = (size_t)counter->task->task.jobs * OWN_ROWS_DIVISOR;
	if (has_own_rows(counter) && (counter->tallies->tallies->len > TW_STATS_MOST_ROWS / parts ||
	                              counter->tallies->key_bytes > TW_STATS_MOST_KEY_BYTES / parts)) {
		hand_over(reader);
		drop_rows(counter);
		start_rows(counter);
	}
}

typedef struct {
	TwJob job;
	Task task;
	TwJob *crew;
} Counting;

static void start_again_alone(Counting *counting)
{
	TwCensus *census = counting->task.census;
	tw_job_free(counting->crew);
	tw_tallies_free(census->tallies);
	census->tallies = tw_tallies_new(census->grouping);
	census->totals = (TwTotals){ 0 };
	counting->task.has_overflowed = false;
	counting->task.task.jobs = 1;
	counting->crew = tw_crew_job(&counting->task.task, NULL);
}

static bool advance(TwJob *job)
{
	Counting *counting = (Counting *)job;
	const TwJobStatus status = tw_job_step(counting->crew, 0);
	job->progress = MAX(job->progress, tw_job_progress(counting->crew));
	if (!counting->task.has_overflowed)
		return status != TW_JOB_DONE;
	start_again_alone(counting);
	return true;
}

static void free_counting(TwJob *job)
{
	Counting *counting = (Counting *)job;
	tw_job_free(counting->crew);
	g_mutex_clear(&counting->task.lock);
	g_free(counting);
}

TwJob *tw_census_job(TwCensus *census, const TwJob *outer)
{
	static const TwJobOps job_ops = { advance, free_counting };
	static const TwCrewOps task_ops = {
		.new_reader = new_counter, .take = count_slice, .gather = hand_over, .free_reader = free_counter
	};
	const TwTraceset *traceset = census->query->setting.traceset;
	Counting *counting = g_new0(Counting, 1);
	counting->job.ops = &job_ops;
	counting->task.task = (TwCrewTask){ &task_ops, traceset, census->range, traceset->jobs, outer };
	counting->task.census = census;
	g_mutex_init(&counting->task.lock);
	counting->crew = tw_crew_job(&counting->task.task, NULL);
	return &counting->job;
}
