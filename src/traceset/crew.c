#include "traceset/crew.h"

#include "base/job.h"
#include "base/right_of_way.h"
#include "base/thread.h"
#include "traceset/lane.h"
#include "tracewalk/live.h"

enum {
	LONGEST_WAIT_US = 1000
};

typedef struct Crew Crew;

/* One thread's place in the work. */
typedef struct {
	Crew *crew;
	GThread *thread; /* NULL for the one that steps. */
	TwReader *reader;
	const TwStretch *stretch; /* NULL between two. */
	TwRange keys;
	TwLane lane;
	TwStreamPosition origin; /* Where reading the stretch began. */
	uint64_t reported_bytes; /* Of the stretch. */
} Member;

struct Crew {
	TwJob job;
	TwCrewTask *task;
	GArray *stretches;
	uint64_t total_bytes;
	Member *members; /* NULL until the first step. */
	guint member_count;
	guint gathered;

	atomic_uint next_stretch;
	_Atomic uint64_t finished_bytes;
	GMutex lock;
	GCond thread_ended;
	guint running_threads; /* Under the lock. */
};

static void report_bytes(Member *member, uint64_t bytes)
{
	bytes = CLAMP(bytes, member->reported_bytes, member->stretch->bytes);
	member->crew->finished_bytes += bytes - member->reported_bytes;
	member->reported_bytes = bytes;
}

static void seek_start(Member *member)
{
	TwLane *lane = &member->lane;
	*lane = tw_lane_outside(member->stretch->stream, TW_BACKWARD);
	if (member->stretch->begin > 0) {
		tw_lane_seek_position(lane, member->stretch->begin);
	} else if (member->keys.begin == TW_TIME_MIN) {
		tw_sieve_cross(member->reader->sieve, lane, TW_FORWARD);
	} else {
		/* Seeking beyond what is prepared would read all that lies between, in one step. */
		TwTime reached = 0;
		const bool is_prepared = tw_stream_prepare(lane->stream, false, &reached) >= 1;
		tw_lane_seek(lane, is_prepared ? member->keys.begin : MIN(member->keys.begin, reached));
	}
	member->origin = lane->chunk ? tw_chunk_position(lane->chunk, lane->index) : 0;
}

/* False if none is left. */
static bool enter_next_stretch(Member *member)
{
	Crew *crew = member->crew;
	TwCrewTask *task = crew->task;
	if (crew->next_stretch >= crew->stretches->len)
		return false;
	const guint rank = crew->next_stretch++;
	if (rank >= crew->stretches->len)
		return false;
	member->stretch = &g_array_index(crew->stretches, TwStretch, rank);
	member->keys = tw_stream_keys_in(task->traceset, member->stretch->stream, task->range);
	member->reported_bytes = 0;
	if (!member->reader)
		member->reader = task->ops->new_reader(task);
	if (task->ops->enter)
		task->ops->enter(member->reader, member->stretch);
	seek_start(member);
	return true;
}

static void leave_stretch(Member *member)
{
	const TwCrewOps *ops = member->crew->task->ops;
	tw_lane_clear(&member->lane);
	if (ops->leave)
		ops->leave(member->reader, member->stretch);
	report_bytes(member, member->stretch->bytes);
	member->stretch = NULL;
}

/* Hands over what is wanted of the lane's chunk. False if the stretch ends in it. */
static bool take_chunk(Member *member)
{
	const TwCrewTask *task = member->crew->task;
	TwChunk *chunk = member->lane.chunk;
	TwSlice slice = { chunk, member->lane.index, chunk->count,
		              tw_traceset_clock(task->traceset, chunk->stream->trace) };
	while (slice.end > slice.first && (chunk->records[slice.end - 1].key > member->keys.end ||
	                                   tw_chunk_position(chunk, slice.end - 1) >= member->stretch->end))
		slice.end--;
	while (slice.first < slice.end && chunk->records[slice.first].key < member->keys.begin)
		slice.first++;
	if (slice.first < slice.end)
		task->ops->take(member->reader, &slice);
	report_bytes(member, tw_bytes_between(member->origin, chunk->base));
	const TwStreamPosition reached = tw_chunk_position(chunk, chunk->count - 1);
	return slice.end == chunk->count || reached < MIN(member->stretch->horizon, member->stretch->end);
}

/* False when there is nothing left for this member. */
static bool read_a_chunk(Member *member)
{
	if (member->stretch)
		tw_sieve_cross(member->reader->sieve, &member->lane, TW_FORWARD);
	else if (!enter_next_stretch(member))
		return false;
	if (!member->lane.chunk || !take_chunk(member))
		leave_stretch(member);
	return true;
}

static bool is_cancelled(const Crew *crew)
{
	return crew->job.cancelled || (crew->task->outer && crew->task->outer->cancelled);
}

static gpointer help(gpointer data)
{
	Member *member = data;
	Crew *crew = member->crew;
	tw_give_way_until(&crew->job.cancelled);
	while (!is_cancelled(crew) && read_a_chunk(member))
		tw_give_way();
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&crew->lock);
	crew->running_threads--;
	g_cond_signal(&crew->thread_ended);
	return NULL;
}

static void start(Crew *crew)
{
	TwCrewTask *task = crew->task;
	task->range.end = MIN(task->range.end, tw_traceset_horizon(task->traceset));
	if (!crew->stretches)
		crew->stretches = tw_stretches_new(task->traceset, task->range, task->jobs);
	for (guint i = 0; i < crew->stretches->len; i++)
		crew->total_bytes += g_array_index(crew->stretches, TwStretch, i).bytes;
	crew->member_count = MAX(MIN(task->jobs, crew->stretches->len), 1);
	crew->members = g_new0(Member, crew->member_count);

	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&crew->lock);
	for (guint i = 0; i < crew->member_count; i++) {
		Member *member = &crew->members[i];
		member->crew = crew;
		/* If the system has no more threads to give, the others do this one's share. */
		member->thread = i > 0 ? tw_thread_try_start("reader", help, member) : NULL;
		crew->running_threads += member->thread != NULL;
	}
}

/* Waits a little. True if they have all ended. */
static bool await_threads(Crew *crew)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&crew->lock);
	if (crew->running_threads > 0)
		g_cond_wait_until(&crew->thread_ended, &crew->lock, g_get_monotonic_time() + LONGEST_WAIT_US);
	return crew->running_threads == 0;
}

static void dismiss(Member *member, bool keeps_work)
{
	const TwCrewOps *ops = member->crew->task->ops;
	if (member->thread)
		g_thread_join(g_steal_pointer(&member->thread));
	tw_lane_clear(&member->lane);
	if (member->reader && keeps_work && ops->gather)
		ops->gather(member->reader);
	g_clear_pointer(&member->reader, ops->free_reader);
}

static bool advance(TwJob *job)
{
	Crew *crew = (Crew *)job;
	if (!crew->members)
		start(crew);
	const bool is_reading = read_a_chunk(&crew->members[0]) || !await_threads(crew);
	job->progress = (double)crew->finished_bytes / ((double)crew->total_bytes + 1);
	/* Threads that were stopped have left their stretches half read. */
	if (is_cancelled(crew))
		tw_job_cancel(job);
	else if (!is_reading)
		dismiss(&crew->members[crew->gathered++], true);
	return crew->gathered < crew->member_count;
}

static void free_crew(TwJob *job)
{
	Crew *crew = (Crew *)job;
	tw_job_cancel(job);
	for (guint i = 0; i < crew->member_count; i++)
		dismiss(&crew->members[i], false);
	g_clear_pointer(&crew->stretches, g_array_unref);
	g_cond_clear(&crew->thread_ended);
	g_mutex_clear(&crew->lock);
	g_free(crew->members);
	g_free(crew);
}

TwJob *tw_crew_job(TwCrewTask *task, GArray *stretches)
{
	static const TwJobOps ops = { advance, free_crew };
	Crew *crew = g_new0(Crew, 1);
	crew->job.ops = &ops;
	crew->task = task;
	crew->stretches = stretches;
	g_mutex_init(&crew->lock);
	g_cond_init(&crew->thread_ended);
	return &crew->job;
}
