/* The index as a whole: its counts, and its stored form. */
#include "traceset/index_private.h"

enum {
	/* However large the traceset. At 10 GB a search then reads 300 KB for each match of a rare type. */
	WANTED_BLOCKS = 32768,
	/* A stored block takes 20 bytes or so, so finer ones never fit. */
	FINEST_STORED_CELL = 4096 * 8 * TW_POSITIONS_PER_BIT,
};

TwIndex *tw_index_new(const TwTraceset *traceset)
{
	TwIndex *index = g_new0(TwIndex, 1);
	index->traceset = traceset;
	index->lock = g_new(GMutex, 1);
	g_mutex_init(index->lock);
	index->type_counts = g_new0(uint64_t, traceset->event_types->len);
	index->streams = g_new(StreamIndex *, traceset->streams->len);
	uint64_t total = 0;
	for (guint t = 0; t < traceset->traces->len; t++)
		total += tw_trace_size(tw_traceset_trace(traceset, t));
	for (guint t = 0; t < traceset->traces->len; t++) {
		const TwTrace *trace = tw_traceset_trace(traceset, t);
		/* A small trace gets its share of blocks too, since its index may later serve it alone. */
		const uint64_t bytes = MIN(total, tw_trace_size(trace) * traceset->traces->len) / WANTED_BLOCKS + 1;
		for (guint s = 0; s < trace->streams->len; s++) {
			const TwStream *stream = tw_trace_stream(trace, s);
			index->streams[stream->index] = tw_stream_index_new(stream, bytes * 8 * TW_POSITIONS_PER_BIT, 0);
		}
	}
	return index;
}

void tw_index_free(TwIndex *index)
{
	if (!index)
		return;
	for (guint i = 0; i < index->traceset->streams->len; i++)
		tw_stream_index_free(index->streams[i]);
	g_free(index->streams);
	g_free(index->type_counts);
	g_mutex_clear(index->lock);
	g_free(index->lock);
	g_free(index);
}

void tw_index_keep_small(TwIndex *index)
{
	const guint count = index->traceset->streams->len;
	size_t blocks = 0;
	for (guint i = 0; i < count; i++)
		blocks += index->streams[i]->blocks->len;
	if (blocks <= (size_t)2 * WANTED_BLOCKS + count)
		return;
	/* Only the caller changes the index, so readers need wait only for the exchange. */
	for (guint i = 0; i < count; i++) {
		g_autoptr(StreamIndex) fine = index->streams[i];
		StreamIndex *coarse = tw_stream_index_new(fine->stream, 2 * fine->cell, 0);
		tw_stream_index_append(coarse, fine);
		g_mutex_lock(index->lock);
		index->streams[i] = coarse;
		g_mutex_unlock(index->lock);
	}
}

void tw_totals_add(TwTotals *sum, TwTotals part)
{
	sum->events += part.events;
	sum->lost_events += part.lost_events;
	sum->lost_packets += part.lost_packets;
	sum->damaged_places += part.damaged_places;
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

void tw_index_count_piece(TwIndex *index, const StreamIndex *piece)
{
	for (guint i = 0; i < piece->met_types->len; i++) {
		const MetType *met = &g_array_index(piece->met_types, MetType, i);
		index->type_counts[met->type] += met->events;
	}
	tw_totals_add(&index->totals, piece->totals);
	index->finished_streams += piece->end == TW_POSITION_END;
}

/* False if every stream is then one block, so that larger cells would save nothing. */
static bool encode_with_cells(const TwIndex *index, const GPtrArray *streams, uint64_t cell, GByteArray *out)
{
	bool is_divided = false;
	for (guint i = 0; i < streams->len; i++) {
		const TwStream *stream = g_ptr_array_index(streams, i);
		const StreamIndex *fine = index->streams[stream->index];
		const uint64_t factor = MAX(cell / fine->cell, 1);
		g_autoptr(StreamIndex) coarse =
			factor > 1 ? tw_stream_index_new(stream, factor * fine->cell, 0) : NULL;
		if (coarse)
			tw_stream_index_append(coarse, fine);
		tw_stream_index_encode(coarse ? coarse : fine, out);
		is_divided |= (coarse ? coarse : fine)->blocks->len > 1;
	}
	return is_divided;
}

GByteArray *tw_index_encode(const TwIndex *index, const GPtrArray *streams, uint64_t most_bytes)
{
	/* A complete index never changes, so this need not keep readers waiting for the lock. */
	for (uint64_t cell = FINEST_STORED_CELL;; cell *= 2) {
		g_autoptr(GByteArray) out = g_byte_array_new();
		const bool is_divided = encode_with_cells(index, streams, cell, out);
		if (out->len <= most_bytes)
			return g_steal_pointer(&out);
		if (!is_divided)
			return NULL;
	}
}

bool tw_index_decode(TwIndex *index, const GPtrArray *streams, TwByteReader reader)
{
	g_autoptr(GPtrArray) decoded = g_ptr_array_new_with_free_func((GDestroyNotify)tw_stream_index_free);
	for (guint i = 0; i < streams->len; i++) {
		g_ptr_array_add(decoded, tw_stream_index_decode(g_ptr_array_index(streams, i), &reader));
		if (!g_ptr_array_index(decoded, i))
			return false;
	}
	if (tw_reader_has_more(&reader))
		return false;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(index->lock);
	for (guint i = 0; i < decoded->len; i++) {
		StreamIndex *whole = g_ptr_array_index(decoded, i);
		decoded->pdata[i] = index->streams[whole->stream->index];
		index->streams[whole->stream->index] = whole;
		tw_index_count_piece(index, whole);
	}
	return true;
}

bool tw_index_is_complete(const TwIndex *index)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(index->lock);
	return index->finished_streams == index->traceset->streams->len;
}

TwTotals tw_index_totals(const TwIndex *index)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(index->lock);
	return index->totals;
}

uint64_t tw_index_type_count(const TwIndex *index, const TwEventType *type)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(index->lock);
	return index->type_counts[type->index];
}
