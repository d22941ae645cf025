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
} Hand;

struct Crew {
	TwJob job;
	TwCrewTask *task;
	GArray *stretches;
	uint64_t total_bytes;
	Hand *hands; /* NULL until the first step. */
	guint hand_count;
	guint gathered;

	atomic_uint next_stretch;
	_Atomic uint64_t finished_bytes;
	GMutex lock;
	GCond thread_ended;
	guint running_threads; /* Under the lock. */
};

static void report_bytes(Hand *hand, uint64_t bytes)
{
	bytes = CLAMP(bytes, hand->reported_bytes, hand->stretch->bytes);
	hand->crew->finished_bytes += bytes - hand->reported_bytes;
	hand->reported_bytes = bytes;
}

static void seek_start(Hand *hand)
{
	TwLane *lane = &hand->lane;
	*lane = tw_lane_outside(hand->stretch->stream, TW_BACKWARD);
	if (hand->stretch->begin > 0) {
		tw_lane_seek_position(lane, hand->stretch->begin);
	} else if (hand->keys.begin == TW_TIME_MIN) {
		tw_sieve_cross(hand->reader->sieve, lane, TW_FORWARD);
	} else {
		/* Seeking beyond what is prepared would read all that lies between, in one step. */
		TwTime reached = 0;
		const bool is_prepared = tw_stream_prepare(lane->stream, false, &reached) >= 1;
		tw_lane_seek(lane, is_prepared ? hand->keys.begin : MIN(hand->keys.begin, reached));
	}
	hand->origin = lane->chunk ? tw_chunk_position(lane->chunk, lane->index) : 0;
}

/* False if none is left. */
static bool enter_next_stretch(Hand *hand)
{
	Crew *crew = hand->crew;
	TwCrewTask *task = crew->task;
	if (crew->next_stretch >= crew->stretches->len)
		return false;
	const guint rank = crew->next_stretch++;
	if (rank >= crew->stretches->len)
		return false;
	hand->stretch = &g_array_index(crew->stretches, TwStretch, rank);
	hand->keys = tw_stream_keys_in(task->traceset, hand->stretch->stream, task->range);
	hand->reported_bytes = 0;
	if (!hand->reader)
		hand->reader = task->ops->new_reader(task);
	if (task->ops->enter)
		task->ops->enter(hand->reader, hand->stretch);
	seek_start(hand);
	return true;
}

static void leave_stretch(Hand *hand)
{
	const TwCrewOps *ops = hand->crew->task->ops;
	tw_lane_clear(&hand->lane);
	if (ops->leave)
		ops->leave(hand->reader, hand->stretch);
	report_bytes(hand, hand->stretch->bytes);
	hand->stretch = NULL;
}

/* Hands over what is wanted of the lane's chunk. False if the stretch ends in it. */
static bool take_chunk(Hand *hand)
{
	const TwCrewTask *task = hand->crew->task;
	TwChunk *chunk = hand->lane.chunk;
	TwChunkSlice slice = { chunk, hand->lane.index, chunk->count,
		                   tw_traceset_clock(task->traceset, chunk->stream->trace) };
	while (slice.end > slice.first && (chunk->records[slice.end - 1].key > hand->keys.end ||
	                                   tw_chunk_position(chunk, slice.end - 1) >= hand->stretch->end))
		slice.end--;
	while (slice.first < slice.end && chunk->records[slice.first].key < hand->keys.begin)
		slice.first++;
	if (slice.first < slice.end)
		task->ops->take(hand->reader, &slice);
	report_bytes(hand, tw_bytes_between(hand->origin, chunk->base));
	const TwStreamPosition reached = tw_chunk_position(chunk, chunk->count - 1);
	return slice.end == chunk->count || reached < MIN(hand->stretch->horizon, hand->stretch->end);
}

/* False when there is nothing left for this hand. */
static bool read_a_chunk(Hand *hand)
{
	if (hand->stretch)
		tw_sieve_cross(hand->reader->sieve, &hand->lane, TW_FORWARD);
	else if (!enter_next_stretch(hand))
		return false;
	if (!hand->lane.chunk || !take_chunk(hand))
		leave_stretch(hand);
	return true;
}

static bool is_cancelled(const Crew *crew)
{
	return crew->job.cancelled || (crew->task->outer && crew->task->outer->cancelled);
}

static gpointer help(gpointer data)
{
	Hand *hand = data;
	Crew *crew = hand->crew;
	tw_give_way_until(&crew->job.cancelled);
	while (!is_cancelled(crew) && read_a_chunk(hand))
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
	for (guint i = 0; i < crew->stretches->len; i++) {
		TwStretch *stretch = &g_array_index(crew->stretches, TwStretch, i);
		stretch->rank = i;
		crew->total_bytes += stretch->bytes;
	}
	crew->hand_count = MAX(MIN(task->jobs, crew->stretches->len), 1);
	crew->hands = g_new0(Hand, crew->hand_count);

	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&crew->lock);
	for (guint i = 0; i < crew->hand_count; i++) {
		Hand *hand = &crew->hands[i];
		hand->crew = crew;
		/* If the system has no more threads to give, the others do this one's share. */
		hand->thread = i > 0 ? tw_thread_try_start("reader", help, hand) : NULL;
		crew->running_threads += hand->thread != NULL;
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

static void dismiss(Hand *hand, bool keeps_work)
{
	const TwCrewOps *ops = hand->crew->task->ops;
	if (hand->thread)
		g_thread_join(g_steal_pointer(&hand->thread));
	tw_lane_clear(&hand->lane);
	if (hand->reader && keeps_work && ops->gather)
		ops->gather(hand->reader);
	g_clear_pointer(&hand->reader, ops->free_reader);
}

static bool advance(TwJob *job)
{
	Crew *crew = (Crew *)job;
	if (!crew->hands)
		start(crew);
	const bool is_reading = read_a_chunk(&crew->hands[0]) || !await_threads(crew);
	job->progress = (double)crew->finished_bytes / ((double)crew->total_bytes + 1);
	/* Threads that were stopped have left their stretches half read. */
	if (is_cancelled(crew))
		tw_job_cancel(job);
	else if (!is_reading)
		dismiss(&crew->hands[crew->gathered++], true);
	return crew->gathered < crew->hand_count;
}

static void free_crew(TwJob *job)
{
	Crew *crew = (Crew *)job;
	tw_job_cancel(job);
	for (guint i = 0; i < crew->hand_count; i++)
		dismiss(&crew->hands[i], false);
	g_clear_pointer(&crew->stretches, g_array_unref);
	g_cond_clear(&crew->thread_ended);
	g_mutex_clear(&crew->lock);
	g_free(crew->hands);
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
