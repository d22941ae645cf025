#include "ctf/marks.h"

#include "ctf/chunk.h"
#include "ctf/thin.h"

enum {
	MOST_RECENT_MARKS = 1024,
	FEWEST_RECENT_MARKS = 32,
	/* However long a stream is. At 10 GB a jump then reads 150 KB on average. */
	MOST_LANDMARKS = 32768,
	/* A little less than a chunk, so that there is one after each. */
	FEWEST_BYTES_PER_LANDMARK = TW_USUAL_CHUNK_BYTES / 8 * 7,
};

static guint count_before(const GArray *marks, CtfGoal goal)
{
	guint low = 0;
	guint high = marks->len;
	while (low < high) {
		const guint middle = low + (high - low) / 2;
		if (ctf_mark_is_before(&g_array_index(marks, CtfMark, middle), goal))
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* Unless there is one less than `bytes` before it. */
static void insert(GArray *marks, const CtfMark *mark, uint64_t bytes)
{
	const guint rank = count_before(marks, (CtfGoal){ mark->position + 1, TW_TIME_MAX });
	const TwStreamPosition spacing = bytes * 8 * TW_POSITIONS_PER_BIT;
	if (rank == 0 || mark->position - g_array_index(marks, CtfMark, rank - 1).position >= spacing)
		g_array_insert_vals(marks, rank, mark, 1);
}

void ctf_marks_remember(CtfStream *stream, const CtfChunk *chunk)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stream->lock);
	const CtfMark *mark = &chunk->next;
	const bool is_new = !stream->is_prepared && mark->position >= stream->frontier.position;
	if (is_new) {
		/* An open end is no place to go on from: what lies before it may yet read otherwise. */
		if (!chunk->chunk.is_open_ended)
			stream->frontier = *mark;
		stream->reached = MAX(stream->reached, mark->key);
		stream->ends_within_event = chunk->ends_within_event;
		stream->is_prepared = chunk->is_last;
	}
	if (chunk->is_last)
		return;
	if (is_new)
		insert(stream->landmarks, mark, MAX(stream->stream.size / MOST_LANDMARKS, FEWEST_BYTES_PER_LANDMARK));
	if (stream->landmarks->len > 2 * MOST_LANDMARKS)
		ctf_thin_out(stream->landmarks);
	/* Chunks shrink as streams multiply, and so must the room for marks. */
	const size_t room = MOST_RECENT_MARKS * stream->stream.chunk_bytes / TW_USUAL_CHUNK_BYTES;
	if (stream->recent_marks->len >= MAX(room, FEWEST_RECENT_MARKS))
		g_array_set_size(stream->recent_marks, 0);
	insert(stream->recent_marks, mark, stream->stream.chunk_bytes / 2);
}

static void recall_from(const GArray *marks, CtfGoal goal, bool crosses_packets, CtfMark *mark)
{
	const guint rank = count_before(marks, goal);
	if (rank == 0)
		return;
	const CtfMark *known = &g_array_index(marks, CtfMark, rank - 1);
	const bool same_packet = known->part == mark->part && known->packet_offset == mark->packet_offset;
	if (known->position > mark->position && (crosses_packets || same_packet))
		*mark = *known;
}

void ctf_marks_recall(CtfStream *stream, CtfGoal goal, CtfMark *mark)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stream->lock);
	recall_from(stream->landmarks, goal, stream->is_sequential, mark);
	recall_from(stream->recent_marks, goal, stream->is_sequential, mark);
}

void ctf_marks_forget_after(CtfStream *stream, TwTime key)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stream->lock);
	GArray *marks = stream->recent_marks;
	while (marks->len > 0 && g_array_index(marks, CtfMark, marks->len - 1).key > key)
		g_array_set_size(marks, marks->len - 1);
}

/* The numbers of a stored mark. Each is written as a step from that of the mark before, which may wrap. */
enum {
	PART,
	PACKET_OFFSET,
	BIT,
	POSITION,
	CLOCK,
	KEY,
	TIME,
	PLAN, /* A part, counted from 1, whose first packet has the tally's plan; 0 if the tally has none. */
	HAS_END,
	DISCARDED,
	OPENING,
	END,
	NUMBER_COUNT,
};

/* False if the mark cannot be stored. */
static bool find_plan(const CtfStream *stream, const CtfStreamPlan *plan, uint64_t *part)
{
	for (*part = 0; plan && *part < stream->parts->len;) {
		if (ctf_stream_part(stream, (*part)++)->first->plan == plan)
			return true;
	}
	return !plan;
}

static bool encode(const CtfStream *stream, const CtfMark *mark, uint64_t *previous, GByteArray *out)
{
	uint64_t numbers[NUMBER_COUNT] = {
		[PART] = mark->part,
		[PACKET_OFFSET] = mark->packet_offset,
		[BIT] = mark->bit,
		[POSITION] = mark->position,
		[CLOCK] = mark->clock,
		[KEY] = (uint64_t)mark->key,
		[TIME] = (uint64_t)mark->time,
		[HAS_END] = mark->tally.has_end,
		[DISCARDED] = mark->tally.discarded,
		[OPENING] = (uint64_t)mark->tally.opening,
		[END] = (uint64_t)mark->tally.end,
	};
	if (!find_plan(stream, mark->tally.plan, &numbers[PLAN]))
		return false;
	for (size_t i = 0; i < NUMBER_COUNT; i++) {
		tw_varint_append(out, numbers[i] - previous[i]);
		previous[i] = numbers[i];
	}
	return true;
}

static bool decode(const CtfStream *stream, TwByteReader *reader, uint64_t *numbers, CtfMark *mark)
{
	for (size_t i = 0; i < NUMBER_COUNT; i++)
		numbers[i] += tw_varint_get(reader);
	if (numbers[PART] >= stream->parts->len || numbers[PLAN] > stream->parts->len)
		return false;
	*mark = (CtfMark){
		.part = (uint32_t)numbers[PART],
		.packet_offset = numbers[PACKET_OFFSET],
		.bit = numbers[BIT],
		.position = numbers[POSITION],
		.clock = numbers[CLOCK],
		.key = (TwTime)numbers[KEY],
		.time = (TwTime)numbers[TIME],
		.tally = { .plan = numbers[PLAN] ? ctf_stream_part(stream, numbers[PLAN] - 1)->first->plan : NULL,
		           .has_end = numbers[HAS_END] != 0,
		           .discarded = numbers[DISCARDED],
		           .opening = (TwTime)numbers[OPENING],
		           .end = (TwTime)numbers[END] },
	};
	return true;
}

void ctf_marks_save(TwStream *base, GByteArray *out)
{
	CtfStream *stream = (CtfStream *)base;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stream->lock);
	g_autoptr(GByteArray) marks = g_byte_array_new();
	uint64_t previous[NUMBER_COUNT] = { 0 };
	guint count = 0;
	for (guint i = 0; i < stream->landmarks->len; i++)
		count += encode(stream, &g_array_index(stream->landmarks, CtfMark, i), previous, marks);
	tw_varint_append(out, (uint64_t)stream->reached);
	tw_varint_append(out, count);
	g_byte_array_append(out, marks->data, marks->len);
}

bool ctf_marks_load(TwStream *base, TwByteReader *reader)
{
	CtfStream *stream = (CtfStream *)base;
	const TwTime last_key = (TwTime)tw_varint_get(reader);
	const uint64_t count = tw_varint_get(reader);
	if (count > tw_reader_left(reader) / NUMBER_COUNT)
		return false;
	g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(CtfMark));
	g_array_set_size(marks, (guint)count);
	uint64_t numbers[NUMBER_COUNT] = { 0 };
	for (guint i = 0; i < marks->len; i++) {
		if (!decode(stream, reader, numbers, &g_array_index(marks, CtfMark, i)))
			return false;
	}
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stream->lock);
	g_array_unref(stream->landmarks);
	stream->landmarks = g_steal_pointer(&marks);
	stream->reached = last_key;
	stream->is_prepared = true;
	return true;
}
