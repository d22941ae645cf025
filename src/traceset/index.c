/* Building the index, and reading counts and density from it. */
#include "base/job.h"
#include "traceset/index_private.h"
#include "traceset/ruler.h"

enum {
	/* The size of blocks is chosen for about this many in all, however large the traceset. */
	WANTED_BLOCKS = 32768,
	TYPICAL_EVENT_BYTES = 24,
	FEWEST_BLOCK_EVENTS = 4,
};

TwIndex *tw_index_new(const TwTraceset *traceset)
{
	TwIndex *index = g_new0(TwIndex, 1);
	index->traceset = traceset;
	index->lock = g_new(GMutex, 1);
	g_mutex_init(index->lock);
	index->streams = g_new0(StreamIndex, traceset->streams->len);
	for (guint i = 0; i < traceset->streams->len; i++) {
		index->streams[i].blocks = g_array_new(FALSE, FALSE, sizeof(Block));
		index->streams[i].troubles = g_array_new(FALSE, FALSE, sizeof(Trouble));
	}
	index->tallies = g_new0(TypeTally, traceset->event_types->len);
	index->met_types = g_array_new(FALSE, FALSE, sizeof(uint32_t));
	index->sweep = tw_sweep_begin(traceset);
	index->block_events =
		MAX(index->sweep.total_bytes / TYPICAL_EVENT_BYTES / WANTED_BLOCKS, FEWEST_BLOCK_EVENTS);
	return index;
}

void tw_index_free(TwIndex *index)
{
	if (!index)
		return;
	for (guint i = 0; i < index->traceset->streams->len; i++) {
		g_array_unref(index->streams[i].blocks);
		g_array_unref(index->streams[i].troubles);
	}
	g_free(index->streams);
	g_free(index->tallies);
	g_array_unref(index->met_types);
	tw_sweep_clear(&index->sweep);
	g_mutex_clear(index->lock);
	g_free(index->lock);
	g_free(index);
}

/* The block that takes the chunk's record at `first`. */
static Block *open_block(TwIndex *index, const TwChunk *chunk, uint32_t first)
{
	GArray *blocks = index->streams[index->sweep.stream].blocks;
	if (blocks->len == 0 || g_array_index(blocks, Block, blocks->len - 1).events == index->block_events) {
		const Block fresh = { .start = tw_chunk_position(chunk, first) };
		g_array_append_val(blocks, fresh);
		index->block_count++;
	}
	return &g_array_index(blocks, Block, blocks->len - 1);
}

static void note_type(TwIndex *index, Block *block, uint32_t type)
{
	TypeTally *tally = &index->tallies[type];
	if (tally->last_block == 0) {
		tally->rank = index->met_types->len;
		g_array_append_val(index->met_types, type);
	}
	tally->last_block = index->block_count;
	type_set_add(&block->types, tally->rank);
}

static void count_types(TwIndex *index, Block *block, const TwRecord *first, const TwRecord *end)
{
	TypeTally *const tallies = index->tallies;
	const uint32_t block_number = index->block_count;
	for (const TwRecord *record = first; record < end && record->type; record++) {
		TypeTally *tally = &tallies[record->type->index];
		tally->events++;
		if (G_UNLIKELY(tally->last_block != block_number))
			note_type(index, block, record->type->index);
	}
}

static void add_events(TwIndex *index, const TwChunk *chunk, uint32_t first, uint32_t end)
{
	const TwRecord *const records = chunk->records;
	index->totals.events += end - first;
	while (first < end) {
		Block *block = open_block(index, chunk, first);
		const uint32_t stop = first + (uint32_t)MIN(end - first, index->block_events - block->events);
		if (block->events == 0)
			block->keys.begin = records[first].key;
		block->events += stop - first;
		block->keys.end = MAX(block->keys.begin, records[stop - 1].key);
		count_types(index, block, records + first, records + stop);
		first = stop;
	}
}

bool tw_totals_add_notice(TwTotals *totals, const TwNotice *notice)
{
	if (notice->kind == TW_NOTICE_LOST_EVENTS)
		totals->lost_events += notice->count;
	else if (notice->kind == TW_NOTICE_LOST_PACKETS)
		totals->lost_packets += notice->count;
	else if (notice->kind == TW_NOTICE_DAMAGE)
		totals->damaged_places++;
	else
		return false;
	return true;
}

static void add_notice(TwIndex *index, const TwNotice *notice, TwTime key)
{
	if (!tw_totals_add_notice(&index->totals, notice))
		return;
	const Trouble trouble = { { key, notice->has_range ? MAX(key, notice->range.end) : key },
		                      notice->kind == TW_NOTICE_DAMAGE };
	g_array_append_val(index->streams[index->sweep.stream].troubles, trouble);
}

static void add_chunk(TwIndex *index, const TwChunk *chunk)
{
	uint32_t first = 0;
	for (uint32_t i = 0; chunk->notices && i < chunk->count; i++) {
		const TwRecord *record = &chunk->records[i];
		if (record->type)
			continue;
		add_events(index, chunk, first, i);
		open_block(index, chunk, i)->has_notices = true;
		add_notice(index, g_ptr_array_index(chunk->notices, record->start), record->key);
		first = i + 1;
	}
	add_events(index, chunk, first, chunk->count);
	index->streams[index->sweep.stream].end = tw_chunk_position(chunk, chunk->count - 1) + 1;
}

typedef struct {
	TwJob job;
	TwIndex *index;
} Indexing;

static bool index_a_chunk(TwJob *job)
{
	TwIndex *index = ((Indexing *)job)->index;
	const TwChunk *chunk = tw_sweep_next(&index->sweep);
	g_mutex_lock(index->lock);
	if (chunk)
		add_chunk(index, chunk);
	while (index->finished_streams < index->sweep.stream)
		index->streams[index->finished_streams++].end = TW_POSITION_END;
	index->is_complete = !chunk;
	g_mutex_unlock(index->lock);
	job->progress = tw_sweep_progress(&index->sweep);
	return chunk != NULL;
}

TwJob *tw_index_build(TwIndex *index)
{
	static const TwJobOps ops = { index_a_chunk, tw_job_free_plain };
	Indexing *indexing = g_new0(Indexing, 1);
	indexing->job.ops = &ops;
	indexing->index = index;
	return &indexing->job;
}

bool tw_index_is_complete(const TwIndex *index)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(index->lock);
	return index->is_complete;
}

TwTotals tw_index_totals(const TwIndex *index)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(index->lock);
	return index->totals;
}

uint64_t tw_index_type_count(const TwIndex *index, const TwEventType *type)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(index->lock);
	return index->tallies[type->index].events;
}

static void spread_events(const StreamIndex *stream, const TwRuler *ruler, TwDensity *slices)
{
	for (guint b = 0; b < stream->blocks->len; b++) {
		const Block *block = &g_array_index(stream->blocks, Block, b);
		const TwCover cover = tw_ruler_measure(ruler, block->keys);
		for (size_t i = cover.first; i < cover.end; i++)
			slices[i].events += tw_ruler_share(ruler, &cover, i) * (double)block->events;
	}
}

static void spread_troubles(const StreamIndex *stream, const TwRuler *ruler, TwDensity *slices)
{
	for (guint t = 0; t < stream->troubles->len; t++) {
		const Trouble *trouble = &g_array_index(stream->troubles, Trouble, t);
		const TwCover cover = tw_ruler_measure(ruler, trouble->keys);
		for (size_t i = cover.first; i < cover.end; i++) {
			slices[i].has_damage |= trouble->is_damage;
			slices[i].has_loss |= !trouble->is_damage;
		}
	}
}

static void spread(const TwIndex *index, TwRange range, TwDensity *slices, size_t count, bool counts_events)
{
	for (size_t i = 0; i < count; i++)
		slices[i] = (TwDensity){ 0 };
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(index->lock);
	TwRuler ruler = tw_ruler(range, count);
	for (guint i = 0; i < index->traceset->streams->len; i++) {
		const TwTrace *trace = tw_traceset_stream(index->traceset, i)->trace;
		ruler.begin = tw_time_add(range.begin, -tw_traceset_total_offset(index->traceset, trace));
		if (counts_events)
			spread_events(&index->streams[i], &ruler, slices);
		spread_troubles(&index->streams[i], &ruler, slices);
	}
}

void tw_index_density(const TwIndex *index, TwRange range, TwDensity *slices, size_t count)
{
	spread(index, range, slices, count, true);
}

void tw_index_faults(const TwIndex *index, TwRange range, TwDensity *slices, size_t count)
{
	spread(index, range, slices, count, false);
}
