#include "analysis/query/matches.h"

#include "analysis/query/pass.h"
#include "base/job.h"
#include "traceset/ruler.h"
#include "traceset/sweep.h"

enum {
	BUCKETS = 65536,
	STATES_POLL_US = 2000,
};

/* The matches in one equal part of the time. */
typedef struct {
	TwRange times;
	uint64_t events;
} Bucket;

struct TwMatches {
	TwQuery *query;
	TwRange range;

	GMutex *lock;    /* Guards the rest. */
	Bucket *buckets; /* NULL if only the totals are wanted. */
	TwTotals totals;
};

/* Matches that follow one another in a stream, and fall in one bucket. */
typedef struct {
	size_t bucket;
	Bucket part;
} Run;

typedef struct {
	TwCrewTask task;
	TwMatches *matches;
	TwRuler ruler;
} Task;

typedef struct {
	TwPass pass;
	const Task *task;
	GArray *runs;
} Counter;

typedef struct {
	TwJob job;
	Task task;
	TwJob *preparing; /* The buckets cannot be laid out until the traceset's end is known. NULL once it is. */
	TwJob *crew;

	/* For a live traceset, in place of those. */
	TwSweep sweep;
	TwReader *follower;
	bool is_last_round;
} Counting;

TwMatches *tw_matches_new_totals_only(const TwQuery *query, TwRange range)
{
	TwMatches *matches = g_new(TwMatches, 1);
	*matches = (TwMatches){ .query = tw_query_ref(query), .range = range, .lock = g_new(GMutex, 1) };
	g_mutex_init(matches->lock);
	return matches;
}

TwMatches *tw_matches_new(const TwQuery *query, TwRange range)
{
	TwMatches *matches = tw_matches_new_totals_only(query, range);
	matches->buckets = g_new0(Bucket, BUCKETS);
	return matches;
}

void tw_matches_free(TwMatches *matches)
{
	if (!matches)
		return;
	tw_query_unref(matches->query);
	g_mutex_clear(matches->lock);
	g_free(matches->lock);
	g_free(matches->buckets);
	g_free(matches);
}

static TwReader *new_counter(TwCrewTask *task)
{
	Counter *counter = g_new(Counter, 1);
	counter->task = (const Task *)task;
	counter->runs = g_array_new(FALSE, FALSE, sizeof(Run));
	tw_pass_init(&counter->pass, counter->task->matches->query);
	return &counter->pass.reader;
}

static void free_counter(TwReader *reader)
{
	Counter *counter = (Counter *)reader;
	tw_pass_clear(&counter->pass);
	g_array_unref(counter->runs);
	g_free(counter);
}

static void find_runs(Counter *counter, const TwClockMap *clock)
{
	const TwRuler ruler = counter->task->ruler;
	g_array_set_size(counter->runs, 0);
	Run *run = NULL;
	for (uint32_t i = 0; i < counter->pass.match_count; i++) {
		const TwTime time = tw_clock_from_own(clock, counter->pass.matches[i]->key);
		const double place = (double)tw_time_between(ruler.begin, time) * ruler.per_nanosecond;
		const size_t bucket = (size_t)CLAMP(place, 0, BUCKETS - 1);
		if (!run || run->bucket != bucket) {
			const Run fresh = { .bucket = bucket, .part.times.begin = time };
			g_array_append_val(counter->runs, fresh);
			run = &g_array_index(counter->runs, Run, counter->runs->len - 1);
		}
		run->part.times.end = time;
		run->part.events++;
	}
}

static void add_to_bucket(Bucket *bucket, const Bucket *part)
{
	if (bucket->events == 0)
		bucket->times = part->times;
	bucket->times.begin = MIN(bucket->times.begin, part->times.begin);
	bucket->times.end = MAX(bucket->times.end, part->times.end);
	bucket->events += part->events;
}

static void count_slice(TwReader *reader, const TwChunkSlice *slice)
{
	Counter *counter = (Counter *)reader;
	TwMatches *matches = counter->task->matches;
	tw_pass_pick(&counter->pass, slice);
	if (matches->buckets)
		find_runs(counter, slice->clock);
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(matches->lock);
	for (guint i = 0; matches->buckets && i < counter->runs->len; i++) {
		const Run *run = &g_array_index(counter->runs, Run, i);
		add_to_bucket(&matches->buckets[run->bucket], &run->part);
	}
	tw_pass_hand_over(&counter->pass, &matches->totals);
}

static bool advance(TwJob *job)
{
	Counting *counting = (Counting *)job;
	if (!counting->preparing) {
		TwRange *range = &counting->task.task.range;
		if (!counting->crew) {
			range->end = MIN(range->end, tw_query_horizon(counting->task.matches->query));
			counting->crew = tw_crew_job(&counting->task.task, NULL);
		}
		const TwJobStatus status = tw_job_step(counting->crew, 0);
		job->progress = tw_job_progress(counting->crew);
		return status != TW_JOB_DONE;
	}
	if (tw_job_step(counting->preparing, 0) == TW_JOB_DONE) {
		g_clear_pointer(&counting->preparing, tw_job_free);
		TwRange whole = { 0, 0 };
		tw_traceset_range(counting->task.task.traceset, &whole);
		counting->task.ruler = tw_ruler(whole, BUCKETS);
	}
	return true;
}

/* Has the buckets cover twice the time. */
static void fold_buckets(Task *task)
{
	Bucket *buckets = task->matches->buckets;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(task->matches->lock);
	for (size_t i = 1; i < BUCKETS; i++) {
		if (buckets[i].events > 0)
			add_to_bucket(&buckets[i / 2], &buckets[i]);
		buckets[i].events = 0;
	}
	task->ruler.per_nanosecond /= 2;
}

static void make_room_for(Task *task, TwTime time)
{
	if (task->ruler.count == 0) {
		TwRange whole = { time, time };
		tw_traceset_ready_range(task->task.traceset, &whole);
		task->ruler =
			tw_ruler((TwRange){ whole.begin, MAX(whole.end, tw_time_add(whole.begin, BUCKETS)) }, BUCKETS);
	}
	while ((double)tw_time_between(task->ruler.begin, time) * task->ruler.per_nanosecond >= BUCKETS)
		fold_buckets(task);
}

static void count_new_slice(Counting *counting, TwChunkSlice slice)
{
	const TwRecord *records = slice.chunk->records;
	const TwTime first_key = tw_clock_range_to_own(slice.clock, counting->task.task.range).begin;
	while (slice.first < slice.end && records[slice.first].key < first_key)
		slice.first++;
	if (slice.first == slice.end)
		return;
	make_room_for(&counting->task, tw_clock_from_own(slice.clock, records[slice.end - 1].key));
	count_slice(counting->follower, &slice);
}

static bool follow(TwJob *job)
{
	Counting *counting = (Counting *)job;
	const TwQuery *query = counting->task.matches->query;
	const TwTraceset *traceset = query->setting.traceset;
	TwSweep *sweep = &counting->sweep;
	if (!counting->follower) {
		counting->follower = new_counter(&counting->task.task);
		tw_sweep_init(sweep, traceset, traceset->streams);
	}
	if (!tw_sweep_is_in_round(sweep)) {
		counting->is_last_round = !tw_traceset_is_live(traceset);
		/* After the end, no poll will wake it when the states are complete. */
		if (!tw_query_is_ready(query)) {
			g_usleep(STATES_POLL_US);
			return true;
		}
		tw_sweep_begin_round(sweep, MIN(counting->task.task.range.end, tw_query_horizon(query)));
	}
	TwChunkSlice slice;
	if (!tw_sweep_read(sweep, counting->follower->sieve, &slice))
		return !counting->is_last_round && tw_job_rest(job);
	count_new_slice(counting, slice);
	job->progress = tw_sweep_progress(sweep);
	return true;
}

static void free_counting(TwJob *job)
{
	Counting *counting = (Counting *)job;
	g_clear_pointer(&counting->follower, free_counter);
	tw_sweep_clear(&counting->sweep);
	tw_job_free(counting->preparing);
	tw_job_free(counting->crew);
	g_free(counting);
}

TwJob *tw_matches_job(TwMatches *matches)
{
	static const TwJobOps job_ops = { advance, free_counting };
	static const TwJobOps live_ops = { follow, free_counting };
	static const TwCrewOps task_ops = { .new_reader = new_counter,
		                                .take = count_slice,
		                                .free_reader = free_counter };
	const TwTraceset *traceset = matches->query->setting.traceset;
	Counting *counting = g_new0(Counting, 1);
	const bool follows = matches->buckets && tw_traceset_is_live(traceset);
	counting->job.ops = follows ? &live_ops : &job_ops;
	counting->task.task = (TwCrewTask){ &task_ops, traceset, matches->range, traceset->jobs, &counting->job };
	counting->task.matches = matches;
	counting->preparing = matches->buckets && !follows ? tw_traceset_prepare(traceset) : NULL;
	return &counting->job;
}

TwTotals tw_matches_totals(const TwMatches *matches)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(matches->lock);
	return matches->totals;
}

void tw_matches_density(const TwMatches *matches, TwRange range, double *slices, size_t count)
{
	for (size_t i = 0; i < count; i++)
		slices[i] = 0;
	const TwRuler ruler = tw_ruler(range, count);
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(matches->lock);
	for (const Bucket *bucket = matches->buckets; bucket < matches->buckets + BUCKETS; bucket++) {
		const TwCover cover = bucket->events ? tw_ruler_measure(&ruler, bucket->times) : (TwCover){ 0 };
		for (size_t i = cover.first; i < cover.end; i++)
			slices[i] += tw_ruler_share(&ruler, &cover, i) * (double)bucket->events;
	}
}
