/* Building the index. Each thread indexes a piece of its own, and pieces join their stream in order. */
#include "base/job.h"
#include "traceset/crew.h"
#include "traceset/index_private.h"
#include "traceset/sweep.h"
#include "tracewalk/live.h"

enum {
	/* A piece that can join its stream does so this often, so that the index grows steadily. */
	PIECE_CHUNKS = 32
};

typedef struct {
	TwJob job;
	TwCrewTask task;
	TwIndex *index;
	TwJob *crew;      /* NULL until the first step. */
	GPtrArray *early; /* Pieces that wait for those before them. Under the index's lock. */

	/* For a live traceset, in place of the crew. */
	TwSweep sweep;
	TwReader *follower;
} Indexing;

/* Of one event type in a piece. */
typedef struct {
	uint64_t events;
	uint32_t rank;
	uint32_t last_block; /* The last that has the type, counted from 1. */
} Tally;

typedef struct {
	TwReader base;
	Indexing *indexing;
	StreamIndex *piece;
	unsigned chunks; /* Since it was last tried to join the piece. */
	Tally *tallies;  /* By event type. */
} Indexer;

static void note_type(Indexer *indexer, uint32_t type)
{
	StreamIndex *piece = indexer->piece;
	Tally *tally = &indexer->tallies[type];
	if (tally->last_block == 0) {
		tally->rank = piece->met_types->len;
		g_array_append_vals(piece->met_types, &(MetType){ .type = type }, 1);
	}
	tally->last_block = piece->blocks->len;
	tw_stream_index_add_type(piece, tally->rank);
}

/* Adds events to the last block, up to `end` or a notice. Returns where it stopped. */
static const TwRecord *add_events(Indexer *indexer, const TwRecord *first, const TwRecord *end)
{
	Tally *const tallies = indexer->tallies;
	const uint32_t block_number = indexer->piece->blocks->len;
	const TwRecord *record = first;
	for (; record < end && record->type; record++) {
		Tally *tally = &tallies[record->type->index];
		tally->events++;
		if (G_UNLIKELY(tally->last_block != block_number))
			note_type(indexer, record->type->index);
	}
	tw_stream_index_add_events(indexer->piece, (TwRange){ first->key, record[-1].key },
	                           (uint64_t)(record - first));
	return record;
}

static void add_notice(StreamIndex *piece, const TwNotice *notice, TwTime key)
{
	if (!tw_totals_add_notice(&piece->totals, notice))
		return;
	const Trouble trouble = { { key, notice->has_range ? MAX(key, notice->range.end) : key },
		                      notice->kind == TW_NOTICE_DAMAGE };
	g_array_append_val(piece->troubles, trouble);
}

/* The first record after `first`, and up to `end`, whose position is at least `limit`. */
static uint32_t find_position(const TwChunk *chunk, uint32_t first, uint32_t end, TwStreamPosition limit)
{
	for (first++; first < end;) {
		const uint32_t middle = first + (end - first) / 2;
		if (tw_chunk_position(chunk, middle) < limit)
			first = middle + 1;
		else
			end = middle;
	}
	return end;
}

static void add_slice(Indexer *indexer, const TwChunkSlice *slice)
{
	StreamIndex *piece = indexer->piece;
	const TwChunk *chunk = slice->chunk;
	for (uint32_t first = slice->first; first < slice->end;) {
		const TwRecord *record = &chunk->records[first];
		const TwStreamPosition position = tw_chunk_position(chunk, first);
		Block *block = tw_stream_index_open_block(piece, position);
		if (record->type) {
			const TwStreamPosition limit = position - position % piece->cell + piece->cell;
			const TwRecord *end = chunk->records + find_position(chunk, first, slice->end, limit);
			first = (uint32_t)(add_events(indexer, record, end) - chunk->records);
		} else {
			block->has_notices = true;
			add_notice(piece, g_ptr_array_index(chunk->notices, record->start), record->key);
			first++;
		}
	}
	piece->end = tw_chunk_position(chunk, slice->end - 1) + 1;
}

/* The lock is held. */
static bool can_join(const TwIndex *index, const StreamIndex *piece)
{
	return index->streams[piece->stream->index]->end == piece->begin;
}

static void hand_over_piece(Indexer *indexer)
{
	StreamIndex *piece = g_steal_pointer(&indexer->piece);
	for (guint rank = 0; rank < piece->met_types->len; rank++) {
		MetType *met = &g_array_index(piece->met_types, MetType, rank);
		met->events = indexer->tallies[met->type].events;
		indexer->tallies[met->type] = (Tally){ 0 };
	}
	TwIndex *index = indexer->indexing->index;
	GPtrArray *early = indexer->indexing->early;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(index->lock);
	g_ptr_array_add(early, piece);
	for (guint i = 0; i < early->len;) {
		const StreamIndex *next = g_ptr_array_index(early, i++);
		if (!can_join(index, next))
			continue;
		tw_stream_index_append(index->streams[next->stream->index], next);
		tw_index_count_piece(index, next);
		g_ptr_array_remove_index_fast(early, i - 1);
		i = 0;
	}
}

static void begin_piece(Indexer *indexer, const TwStream *stream, TwStreamPosition begin)
{
	indexer->piece =
		tw_stream_index_new(stream, indexer->indexing->index->streams[stream->index]->cell, begin);
	indexer->chunks = 0;
}

static void enter(TwReader *reader, const TwStretch *stretch)
{
	begin_piece((Indexer *)reader, stretch->stream, stretch->begin);
}

static void take(TwReader *reader, const TwChunkSlice *slice)
{
	Indexer *indexer = (Indexer *)reader;
	/* Before the slice is added, so that a stretch's last piece is never empty. */
	if (++indexer->chunks % PIECE_CHUNKS == 0) {
		const TwIndex *index = indexer->indexing->index;
		const TwStreamPosition reached = indexer->piece->end;
		g_mutex_lock(index->lock);
		const bool is_next = can_join(index, indexer->piece);
		g_mutex_unlock(index->lock);
		if (is_next) {
			hand_over_piece(indexer);
			begin_piece(indexer, slice->chunk->stream, reached);
		}
	}
	add_slice(indexer, slice);
}

static void leave(TwReader *reader, const TwStretch *stretch)
{
	Indexer *indexer = (Indexer *)reader;
	indexer->piece->end = stretch->end;
	hand_over_piece(indexer);
}

static TwReader *new_indexer(TwCrewTask *task)
{
	Indexer *indexer = g_new0(Indexer, 1);
	indexer->indexing = (Indexing *)((char *)task - offsetof(Indexing, task));
	indexer->tallies = g_new0(Tally, task->traceset->event_types->len);
	return &indexer->base;
}

static void free_indexer(TwReader *reader)
{
	Indexer *indexer = (Indexer *)reader;
	tw_stream_index_free(indexer->piece);
	g_free(indexer->tallies);
	g_free(indexer);
}

/* Streams that are not prepared come first: reading them prepares them, and jumps wait for that. */
static GArray *stretches_left(const TwIndex *index, TwRange all_time)
{
	g_autoptr(GArray) all = tw_stretches_new(index->traceset, all_time, index->traceset->jobs);
	GArray *left = g_array_new(FALSE, FALSE, sizeof(TwStretch));
	guint unprepared = 0;
	for (guint i = 0; i < all->len; i++) {
		TwStretch stretch = g_array_index(all, TwStretch, i);
		stretch.begin = MAX(stretch.begin, index->streams[stretch.stream->index]->end);
		const bool is_prepared = tw_stream_is_prepared(stretch.stream);
		if (stretch.begin < stretch.end)
			g_array_insert_val(left, is_prepared ? left->len : unprepared++, stretch);
	}
	return left;
}

static bool advance(TwJob *job)
{
	Indexing *indexing = (Indexing *)job;
	if (!indexing->crew && tw_index_is_complete(indexing->index))
		return false;
	if (!indexing->crew)
		indexing->crew = tw_crew_job(&indexing->task, stretches_left(indexing->index, indexing->task.range));
	const TwJobStatus status = tw_job_step(indexing->crew, 0);
	job->progress = tw_job_progress(indexing->crew);
	return status != TW_JOB_DONE;
}

static void add_piece(Indexer *indexer, const TwStream *stream, const TwChunkSlice *slice)
{
	begin_piece(indexer, stream, indexer->indexing->index->streams[stream->index]->end);
	if (slice)
		add_slice(indexer, slice);
	else
		indexer->piece->end = TW_POSITION_END;
	hand_over_piece(indexer);
}

static void start_following(Indexing *indexing)
{
	const TwIndex *index = indexing->index;
	indexing->follower = new_indexer(&indexing->task);
	tw_sweep_init(&indexing->sweep, index->traceset, index->traceset->streams);
	for (guint i = 0; i < indexing->sweep.trails->len; i++)
		g_array_index(indexing->sweep.trails, TwTrail, i).next = index->streams[i]->end;
}

static bool follow(TwJob *job)
{
	Indexing *indexing = (Indexing *)job;
	TwIndex *index = indexing->index;
	TwSweep *sweep = &indexing->sweep;
	if (!indexing->follower)
		start_following(indexing);
	if (!tw_sweep_is_in_round(sweep))
		tw_sweep_begin_round(sweep, tw_traceset_horizon(index->traceset));
	TwChunkSlice slice;
	if (tw_sweep_read(sweep, NULL, &slice)) {
		add_piece((Indexer *)indexing->follower, slice.chunk->stream, &slice);
		tw_index_keep_small(index);
		job->progress = tw_sweep_progress(sweep);
		return true;
	}
	if (sweep->until != TW_TIME_MAX)
		return tw_job_rest(job);
	for (guint i = 0; i < sweep->trails->len; i++) {
		if (index->streams[i]->end != TW_POSITION_END)
			add_piece((Indexer *)indexing->follower, index->streams[i]->stream, NULL);
	}
	return false;
}

static void free_indexing(TwJob *job)
{
	Indexing *indexing = (Indexing *)job;
	g_clear_pointer(&indexing->follower, free_indexer);
	tw_sweep_clear(&indexing->sweep);
	tw_job_free(indexing->crew);
	g_ptr_array_unref(indexing->early);
	g_free(indexing);
}

TwJob *tw_index_build(TwIndex *index)
{
	static const TwJobOps ops = { advance, free_indexing };
	static const TwJobOps live_ops = { follow, free_indexing };
	static const TwCrewOps task_ops = {
		.new_reader = new_indexer, .enter = enter, .take = take, .leave = leave, .free_reader = free_indexer
	};
	Indexing *indexing = g_new0(Indexing, 1);
	indexing->job.ops = tw_traceset_is_live(index->traceset) ? &live_ops : &ops;
	indexing->task = (TwCrewTask){ .ops = &task_ops,
		                           .traceset = index->traceset,
		                           .range = { TW_TIME_MIN, TW_TIME_MAX },
		                           .jobs = index->traceset->jobs,
		                           .outer = &indexing->job };
	indexing->index = index;
	indexing->early = g_ptr_array_new_with_free_func((GDestroyNotify)tw_stream_index_free);
	return &indexing->job;
}
