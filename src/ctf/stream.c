/* Finding a stream's chunks: the next, the one before a position, and the one at a time. */
#include "ctf/stream.h"

#include "ctf/accessor.h"
#include "ctf/audit.h"
#include "ctf/chunk.h"
#include "ctf/idle.h"
#include "ctf/marks.h"
#include "ctf/packet/seek.h"

enum {
	/* Reaching the middle of a larger packet would take too long for a jump. */
	LARGEST_RANDOM_ACCESS_PACKET = 64 * 1024 * 1024,
	STEPS_ON_GROWING = 16,
};

static CtfChunk *load_in(CtfStream *stream, CtfStop stop, const CtfMark *mark)
{
	g_autoptr(CtfPassage) passage = ctf_passage_new(stream, stop);
	return ctf_chunk_load(stream, passage, mark);
}

static CtfChunk *load_at(CtfStream *stream, const CtfMark *mark)
{
	g_auto(CtfStop) stop = { mark->part, ctf_packet_file_at(ctf_stream_part(stream, mark->part)->file,
		                                                    mark->packet_offset) };
	/* If the file has changed under us, reading it from the start will say how. */
	if (!stop.packet || stop.packet->events_start > mark->bit || stop.packet->events_end <= mark->bit)
		return load_in(stream, stream->prelude->next_stop, &stream->prelude->next);
	return load_in(stream, stop, mark);
}

static CtfChunk *load_next(CtfStream *stream, const CtfChunk *chunk)
{
	if (chunk->is_last)
		return NULL;
	CtfChunk *next = NULL;
	if (chunk->growths != stream->stream.growths)
		next = load_at(stream, &chunk->next); /* What it knows of the stream's end is out of date. */
	else if (chunk->next_stop.packet)
		next = load_in(stream, chunk->next_stop, &chunk->next);
	else
		next = ctf_chunk_load(stream, chunk->passage, &chunk->next);
	if (stream->is_sequential)
		ctf_marks_remember(stream, next);
	return next;
}

static TwChunk *walk_to(CtfStream *stream, CtfChunk *chunk, CtfGoal goal)
{
	ctf_marks_remember(stream, chunk);
	while (!chunk->is_last && ctf_mark_is_before(&chunk->next, goal)) {
		CtfChunk *next = load_next(stream, chunk);
		tw_chunk_unref(&chunk->chunk);
		chunk = next;
		ctf_marks_remember(stream, chunk);
	}
	return &chunk->chunk;
}

static bool part_is_before(const CtfPart *part, CtfGoal goal)
{
	return ctf_position(part, part->first->offset, 0) < goal.position && part->first->opening < goal.key;
}

/* The last packet with events that is before the goal. */
static CtfStop find_packet(const CtfStream *stream, CtfGoal goal)
{
	CtfStop stop = { stream->parts->len - 1, NULL };
	while (stop.part > 0 && !part_is_before(ctf_stream_part(stream, stop.part), goal))
		stop.part--;
	const CtfPart *part = ctf_stream_part(stream, stop.part);
	if (goal.key != TW_TIME_MAX) {
		stop.packet = ctf_packet_file_bisect(part->file, part->first, part->end, goal.key);
	} else {
		const uint64_t byte = goal.position / TW_POSITIONS_PER_BIT / 8 - part->base;
		stop.packet = ctf_packet_file_before(part->file, part->first, MIN(byte + 1, part->end));
	}
	if (ctf_position(part, stop.packet->offset, stop.packet->events_start) >= goal.position)
		ctf_stop_retreat(&stop, stream);
	ctf_stop_retreat_to_events(&stop, stream);
	return stop;
}

/* NULL if the goal is not after the stream's first event. */
static TwChunk *find(CtfStream *stream, CtfGoal goal)
{
	CtfMark mark = stream->prelude->next;
	if (stream->prelude->is_last || !ctf_mark_is_before(&mark, goal))
		return NULL;
	if (stream->is_sequential) {
		ctf_marks_recall(stream, goal, &mark);
		return walk_to(stream, load_at(stream, &mark), goal);
	}
	g_auto(CtfStop) stop = find_packet(stream, goal);
	if (!stop.packet)
		return NULL;
	mark = ctf_mark_packet(stream, stop);
	ctf_marks_recall(stream, goal, &mark);
	return walk_to(stream, load_in(stream, stop, &mark), goal);
}

static TwChunk *chunk_after(TwStream *base, const TwChunk *chunk)
{
	CtfStream *stream = (CtfStream *)base;
	if (!chunk && stream->prelude->chunk.count)
		return tw_chunk_ref(&stream->prelude->chunk);
	return (TwChunk *)load_next(stream, chunk ? (const CtfChunk *)chunk : stream->prelude);
}

static TwChunk *chunk_before(TwStream *base, TwStreamPosition position)
{
	CtfStream *stream = (CtfStream *)base;
	TwChunk *chunk = find(stream, (CtfGoal){ position, TW_TIME_MAX });
	if (!chunk && stream->prelude->chunk.count && position > 0)
		return tw_chunk_ref(&stream->prelude->chunk);
	return chunk;
}

static TwChunk *chunk_near(TwStream *base, TwTime key)
{
	TwChunk *chunk = find((CtfStream *)base, (CtfGoal){ TW_POSITION_END, key });
	return chunk ? chunk : chunk_after(base, NULL);
}

static double prepare(TwStream *base, bool advance, TwTime *reached)
{
	CtfStream *stream = (CtfStream *)base;
	g_mutex_lock(&stream->lock);
	const bool is_prepared = stream->is_prepared;
	const CtfMark frontier = stream->frontier;
	*reached = stream->reached;
	g_mutex_unlock(&stream->lock);
	if (is_prepared)
		return 1;
	const TwStreamPosition stride = base->chunk_bytes * 8 * TW_POSITIONS_PER_BIT;
	if (advance)
		tw_chunk_unref(walk_to(stream, load_at(stream, &frontier),
		                       (CtfGoal){ frontier.position + stride, TW_TIME_MAX }));
	const CtfPart *last = ctf_stream_last_part(stream);
	return (double)frontier.position / (double)ctf_position(last, last->end + 1, 0);
}

static bool event_cycles(const TwChunk *chunk, const TwRecord *record, uint64_t *cycles)
{
	const CtfStream *stream = (const CtfStream *)chunk->stream;
	if (((const CtfChunk *)chunk)->cycles)
		*cycles = ((const CtfChunk *)chunk)->cycles[record - chunk->records];
	else
		*cycles = (uint64_t)record->key - (uint64_t)stream->timebase->origin;
	return stream->stream.has_clock;
}

static void free_stream(TwStream *base)
{
	CtfStream *stream = (CtfStream *)base;
	tw_chunk_unref((TwChunk *)stream->prelude);
	for (guint i = 0; i < stream->parts->len; i++)
		ctf_packet_unref(ctf_stream_part(stream, i)->first);
	g_array_unref(stream->parts);
	ctf_packet_unref(stream->predecessor);
	ctf_idle_runs_free(stream->idle_runs);
	g_array_unref(stream->recent_marks);
	g_array_unref(stream->landmarks);
	g_mutex_clear(&stream->lock);
	g_free(stream);
}

static const TwStreamOps stream_ops = {
	.after = chunk_after,
	.before = chunk_before,
	.near = chunk_near,
	.prepare = prepare,
	.save_marks = ctf_marks_save,
	.load_marks = ctf_marks_load,
	.decode = ctf_decode_event,
	.cycles = event_cycles,
	.audit = ctf_audit,
	.free_chunk = ctf_chunk_free,
	.free = free_stream,
};

bool ctf_needs_sequential_reading(const CtfPacket *first)
{
	return !ctf_packet_stands_alone(first) || !ctf_packet_has_size(first) ||
	       first->size > LARGEST_RANDOM_ACCESS_PACKET;
}

CtfStream *ctf_stream_new(const TwTrace *trace, const CtfPacket *first, const CtfSchema *schema)
{
	CtfStream *stream = g_new0(CtfStream, 1);
	stream->stream = (TwStream){
		.ops = &stream_ops,
		.trace = trace,
		.has_clock = first->plan->stream_class->clock != NULL,
		.cpu = ctf_packet_has(first, CTF_ROLE_CPU) ? (uint32_t)first->values[CTF_ROLE_CPU] : TW_NO_CPU,
		.class_id = first->plan->stream_class->id,
		.id = first->values[CTF_ROLE_STREAM_ID],
		.chunk_bytes = TW_USUAL_CHUNK_BYTES,
	};
	stream->schema = schema;
	stream->timebase = &first->plan->timebase;
	stream->parts = g_array_new(FALSE, FALSE, sizeof(CtfPart));
	stream->is_sequential = ctf_needs_sequential_reading(first);
	g_mutex_init(&stream->lock);
	stream->idle_runs = ctf_idle_runs_new();
	stream->recent_marks = g_array_new(FALSE, FALSE, sizeof(CtfMark));
	stream->landmarks = g_array_new(FALSE, FALSE, sizeof(CtfMark));
	return stream;
}

void ctf_stream_add_part(CtfStream *stream, CtfPacketFile *file, CtfPacket *first)
{
	const CtfPart part = { file, ctf_packet_ref(first), tw_file_size(file->file), 0 };
	g_array_append_val(stream->parts, part);
}

/* Gives the parts from `first` on their places. Returns the bytes of their packets. */
static uint64_t place_parts(CtfStream *stream, guint first)
{
	uint64_t size = 0;
	for (guint i = first; i < stream->parts->len; i++) {
		CtfPart *part = ctf_stream_part(stream, i);
		part->base = (i > 0 ? part[-1].base + part[-1].end : 0) + CTF_PART_SPACING;
		size += part->end - part->first->offset;
	}
	stream->placed_parts = stream->parts->len;
	return size;
}

static void make_prelude(CtfStream *stream)
{
	tw_chunk_unref((TwChunk *)stream->prelude);
	stream->prelude = ctf_chunk_prelude(stream);
	stream->frontier = stream->prelude->next;
	stream->reached = stream->frontier.key;
	stream->is_prepared = !stream->is_sequential || stream->prelude->is_last;
}

void ctf_stream_start(CtfStream *stream)
{
	stream->stream.size = place_parts(stream, 0);
	stream->stream.key_span = ctf_stream_last_part(stream)->base + ctf_stream_last_part(stream)->end;
	stream->stream.path = g_strdup(tw_file_path(ctf_stream_part(stream, 0)->file->file));
	make_prelude(stream);
}

void ctf_stream_lengthen(CtfStream *stream, TwTime opening)
{
	CtfPart *grown = ctf_stream_part(stream, stream->placed_parts - 1);
	const uint64_t gained = tw_file_size(grown->file->file) - grown->end;
	grown->end += gained;
	stream->stream.size += gained + place_parts(stream, stream->placed_parts);
	stream->stream.growths++;

	const bool was_prepared = stream->is_prepared;
	if (stream->prelude->is_last)
		make_prelude(stream);
	else if (stream->is_sequential)
		stream->is_prepared = false;
	else
		ctf_marks_forget_after(stream, opening);
	/* Whoever has seen it prepared should seldom see it otherwise. */
	TwTime reached = 0;
	for (unsigned i = 0; was_prepared && !stream->is_prepared && i < STEPS_ON_GROWING; i++)
		prepare(&stream->stream, true, &reached);
}
