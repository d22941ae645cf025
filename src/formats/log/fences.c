/*
 * Keys are the running maximum of the times, kept between the block's fence and the next. A fence is the time
 * at the start of a block, itself kept between the two fences that a bisection meets before it. So keys never
 * decrease whatever the file holds, and a chunk costs O(log n) probes at most. A block that the log gains
 * while it is open has the highest key before it as its fence, so that no key ever changes.
 */
#include <stdlib.h>

#include "formats/log/stream.h"

enum {
	/* A fence is the median of an entry and this many on each side, so one wild time moves no others. */
	NEIGHBOURS = 2,
};

static int compare_times(const void *a, const void *b)
{
	return (*(const TwTime *)a > *(const TwTime *)b) - (*(const TwTime *)a < *(const TwTime *)b);
}

/* TW_TIME_MAX if no entry follows. */
static TwTime probe(const LogStream *stream, uint64_t offset)
{
	const LogTrace *log = log_of(&stream->stream);
	g_auto(LogEntries) entries =
		log_entries_in(&log->text, &log->syntax, MAX(offset - LOG_MARGIN_BYTES, stream->begin),
	                   stream->probed_end, LOG_PROBE_BYTES);
	LogDial dial = { .clock = &log->survey.clock };
	TwTime keys[2 * NEIGHBOURS + 1] = { 0 };
	size_t before = 0;
	size_t after = 0;
	while (after <= MIN(before, NEIGHBOURS) && log_entries_next(&entries)) {
		if (entries.offset < offset) {
			memmove(keys, keys + 1, (NEIGHBOURS - 1) * sizeof *keys);
			keys[NEIGHBOURS - 1] = log_moment_of(&dial, &entries).key;
			before++;
		} else {
			keys[NEIGHBOURS + after++] = log_moment_of(&dial, &entries).key;
		}
	}
	if (after == 0)
		return TW_TIME_MAX;
	qsort(keys + NEIGHBOURS - (after - 1), 2 * after - 1, sizeof *keys, compare_times);
	return keys[NEIGHBOURS];
}

/* The bisection halves powers of two, so that it meets the same fences when the file has grown. */
TwTime log_fence(const LogStream *stream, uint64_t block)
{
	if (block == 0 || block >= stream->fence_count)
		return block == 0 ? TW_TIME_MIN : TW_TIME_MAX;
	TwTime known = atomic_load(&stream->fences[block]);
	if (known == 0) {
		const uint64_t reach = block & -block;
		const TwTime low = log_fence(stream, block - reach);
		const TwTime high =
			block + reach < stream->probed_count ? log_fence(stream, block + reach) : TW_TIME_MAX;
		const TwTime found = low == high ? low : probe(stream, log_block_start(stream, block));
		const TwTime stored = CLAMP(found, low, high) ^ TW_TIME_MIN;
		if (atomic_compare_exchange_strong(&stream->fences[block], &known, stored))
			known = stored;
	}
	return known ^ TW_TIME_MIN;
}

void log_probe_up_to(LogStream *stream, uint64_t block_count)
{
	g_free((gpointer)stream->fences);
	stream->fences = g_malloc0_n(block_count, sizeof *stream->fences);
	stream->fence_count = stream->probed_count = block_count;
}

void log_add_fences(LogStream *stream)
{
	if (stream->fence_count < stream->block_count)
		stream->fences = g_realloc_n((gpointer)stream->fences, stream->block_count, sizeof *stream->fences);
	for (; stream->fence_count < stream->block_count; stream->fence_count++) {
		const uint64_t block = stream->fence_count;
		g_autoptr(TwChunk) chunk = log_read_block(stream, block - 1, TW_POSITION_END);
		const TwTime key =
			chunk && chunk->count > 0 ? chunk->records[chunk->count - 1].key : log_fence(stream, block - 1);
		/* 0 would stand for a fence that is not known. */
		stream->fences[block] = MAX(key, TW_TIME_MIN + 1) ^ TW_TIME_MIN;
	}
}
