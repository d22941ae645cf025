/* Making a chunk of the entries that begin in a block. */
#include "formats/log/stream.h"

#define LONGEST_ENTRY (LOG_MOST_HELD / 2)

enum {
	USUAL_ENTRIES = 1024,
};

/* Makes room for the record at `count`, and for a notice after it. */
static void reserve(TwChunk *chunk, uint32_t *capacity)
{
	if (chunk->count + 2 <= *capacity)
		return;
	*capacity = MAX(USUAL_ENTRIES, 2 * *capacity);
	chunk->records = g_renew(TwRecord, chunk->records, *capacity);
	chunk->times = g_renew(TwTime, chunk->times, *capacity);
}

static bool begins_entry(const LogTrace *log, uint64_t offset)
{
	g_auto(LogEntries) entries =
		log_entries_in(&log->text, &log->syntax, offset, offset + 1, LOG_MARGIN_BYTES);
	return log_entries_next(&entries);
}

/* Why the lines stop short of the next entry, or NULL if they do not. */
static TwNotice *find_trouble(const LogStream *stream, const LogLines *lines)
{
	const LogTrace *log = log_of(&stream->stream);
	const char *path = stream->stream.path;
	if (lines->has_failed)
		return tw_notice_new(TW_NOTICE_DAMAGE, path, lines->base + lines->length, "cannot read on: %s",
		                     lines->cause ? g_strerror(lines->cause)
		                                  : "the file has shrunk since it was opened");
	if (lines->next < stream->end && !begins_entry(log, lines->next))
		return tw_notice_new(TW_NOTICE_DAMAGE, path, lines->next,
		                     "an entry is longer than %zu MiB, and the rest of it is not shown",
		                     LONGEST_ENTRY >> 20);
	return NULL;
}

/* Takes `notice`, and puts it last in the chunk. */
static void add_notice(TwChunk *chunk, TwNotice *notice, TwStreamPosition position, TwTime key)
{
	notice->position = position;
	if (!chunk->notices)
		chunk->notices = tw_notice_array_new();
	chunk->times[chunk->count] = key;
	chunk->records[chunk->count++] = (TwRecord){ .key = key, .start = chunk->notices->len };
	g_ptr_array_add(chunk->notices, notice);
}

static guint first_straggler_after(const GArray *stragglers, uint64_t offset)
{
	guint low = 0;
	for (guint high = stragglers ? stragglers->len : 0; low < high;) {
		const guint middle = low + (high - low) / 2;
		if (g_array_index(stragglers, LogStraggler, middle).begin > offset)
			high = middle;
		else
			low = middle + 1;
	}
	return low;
}

/*
 * Such lines are part of the chunk's last entry, which ends at `end`. A reader that has passed it would never
 * see them, so a notice repeats them.
 */
static void tell_of_stragglers(const LogStream *stream, TwChunk *chunk, uint32_t *capacity,
                               const LogLines *lines, guint *next, uint64_t end)
{
	const GArray *stragglers = log_of(&stream->stream)->growth.stragglers;
	for (; stragglers && chunk->count > 0 && *next < stragglers->len; ++*next) {
		const LogStraggler *late = &g_array_index(stragglers, LogStraggler, *next);
		if (late->end > end)
			return;
		g_autofree char *text = g_strndup(lines->data + (late->begin - lines->base), late->end - late->begin);
		if (!*g_strchomp(text))
			continue;
		reserve(chunk, capacity);
		add_notice(chunk,
		           tw_notice_new(TW_NOTICE_REMARK, stream->stream.path, late->begin,
		                         "after a pause, the entry before goes on: %s", text),
		           (late->begin - stream->begin) * LOG_POSITIONS_PER_BYTE,
		           chunk->records[chunk->count - 1].key);
	}
}

static void settle_keys(const LogStream *stream, uint64_t block, TwChunk *chunk)
{
	TwTime key = log_fence(stream, block);
	const TwTime highest = log_fence(stream, block + 1);
	bool are_times_keys = true;
	for (uint32_t i = 0; i < chunk->count; i++) {
		key = CLAMP(chunk->records[i].key, key, highest);
		/* Where the file has shrunk, probes find nothing. */
		chunk->records[i].key = MIN(key, TW_TIME_MAX - 1);
		are_times_keys &= key == chunk->times[i];
	}
	if (are_times_keys)
		g_clear_pointer(&chunk->times, g_free);
}

TwChunk *log_read_block(LogStream *stream, uint64_t block, TwStreamPosition limit)
{
	const LogTrace *log = log_of(&stream->stream);
	const uint64_t from = log_block_start(stream, block);
	const uint64_t to = log_block_start(stream, block + 1);
	g_auto(LogEntries) entries =
		log_entries_in(&log->text, &log->syntax, from, to, to - from + LOG_MARGIN_BYTES);
	LogLines *lines = &entries.lines;
	if (block == 0)
		lines->keep_from = from;
	bool is_found = log_entries_next(&entries);
	const uint64_t start = is_found && block > 0 ? entries.offset : from;
	const TwStreamPosition base = (start - stream->begin) * LOG_POSITIONS_PER_BYTE;
	if ((!is_found && !lines->has_failed) || base >= limit)
		return NULL;

	LogChunk *made = g_new0(LogChunk, 1);
	TwChunk *chunk = &made->chunk;
	*chunk = (TwChunk){
		.references = 1, .stream = &stream->stream, .base = base, .packet = { "", 0 }, .cpu = TW_NO_CPU
	};
	lines->keep_from = start;
	lines->read_size = LOG_PROBE_BYTES;
	entries.to = MIN(stream->end, to + LONGEST_ENTRY);
	LogDial dial = { .clock = &log->survey.clock };
	uint32_t capacity = 0;
	reserve(chunk, &capacity);
	guint straggler = first_straggler_after(log->growth.stragglers, start);
	for (; is_found && entries.offset < to; is_found = log_entries_next(&entries)) {
		tell_of_stragglers(stream, chunk, &capacity, lines, &straggler, entries.offset);
		reserve(chunk, &capacity);
		const LogMoment moment = log_moment_of(&dial, &entries);
		const uint32_t bit = (uint32_t)(entries.offset - start) * 8;
		chunk->times[chunk->count] = moment.time;
		chunk->records[chunk->count] =
			(TwRecord){ moment.key, &log->types[entries.head.stamp.level], chunk->count > 0 ? bit : 0, bit };
		chunk->count++;
	}
	const uint64_t end = is_found ? entries.offset : chunk->count > 0 ? lines->next : start;
	tell_of_stragglers(stream, chunk, &capacity, lines, &straggler, end);
	chunk->is_open_ended = stream->is_growing && !is_found;
	TwNotice *trouble = is_found ? NULL : find_trouble(stream, lines);
	const bool has_shrunk = trouble && lines->has_failed && lines->cause == 0;
	made->next_block = has_shrunk ? stream->block_count : MAX(block + 1, log_block_at(stream, end));
	chunk->end = (uint32_t)(end - start) * 8;
	if (chunk->count > 0)
		memmove(lines->data, lines->data + (start - lines->base), end - start);
	chunk->data = (uint8_t *)g_steal_pointer(&lines->data);
	if (trouble)
		add_notice(chunk, trouble, base + (end - start) * LOG_POSITIONS_PER_BYTE - (chunk->count > 0),
		           chunk->count > 0 ? chunk->records[chunk->count - 1].key : log->survey.times.begin);
	settle_keys(stream, block, chunk);
	return chunk;
}
