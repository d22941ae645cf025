#include "ctf/chunk.h"

#include "base/quantity.h"
#include "ctf/scan.h"

enum {
	/* So many zero bytes where an event should be are a hole in the file, whatever they decode as. */
	HOLE_BYTES = 64,
	/* A timestamp of so many bits is hardly ever zero by chance. */
	TELLING_TIMESTAMP_BITS = 24,
};

/* A chunk being filled. `mark` moves along with it. */
typedef struct {
	CtfStream *stream;
	CtfChunk *chunk;
	CtfMark mark;
	TwTime cap;
} Builder;

static const char *part_path(const CtfStream *stream, uint32_t part)
{
	return tw_file_path(ctf_stream_part(stream, part)->file->file);
}

static TwTime time_of(const CtfStream *stream, uint64_t cycles)
{
	return ctf_timebase_time(&stream->plan->timebase, cycles);
}

static void add_record(Builder *builder, TwRecord record, TwTime time, uint64_t cycles)
{
	CtfChunk *self = builder->chunk;
	TwChunk *chunk = &self->chunk;
	if (chunk->count == self->capacity) {
		self->capacity += self->capacity / 4 + 4;
		chunk->records = g_renew(TwRecord, chunk->records, self->capacity);
		if (chunk->times) {
			chunk->times = g_renew(TwTime, chunk->times, self->capacity);
			self->cycles = g_renew(uint64_t, self->cycles, self->capacity);
		}
	}
	if (chunk->times) {
		chunk->times[chunk->count] = time;
		self->cycles[chunk->count] = cycles;
	}
	chunk->records[chunk->count++] = record;
}

static void raise_key(Builder *builder, TwTime time)
{
	builder->mark.key = MAX(builder->mark.key, MIN(time, builder->cap));
}

/* Takes `notice`, and gives it the mark's position, which it moves on. */
static void add_notice(Builder *builder, TwNotice *notice)
{
	TwChunk *chunk = &builder->chunk->chunk;
	if (!chunk->notices)
		chunk->notices = tw_notice_array_new();
	notice->position = builder->mark.position++;
	add_record(builder, (TwRecord){ .key = builder->mark.key, .start = chunk->notices->len },
	           builder->mark.key, 0);
	g_ptr_array_add(chunk->notices, notice);
}

static TwNotice *step_back_notice(const char *path, uint64_t offset, TwTime from, TwTime to)
{
	return tw_notice_new(TW_NOTICE_VIOLATION, path, offset, "time steps back by %s",
	                     tw_format_duration(tw_time_between(to, from), TW_CHARSET_ASCII).text);
}

static TwNotice *loss_notice(const Builder *builder, CtfStop stop, TwNoticeKind kind, uint64_t count)
{
	TwNotice *notice = tw_notice_new(
		kind, part_path(builder->stream, stop.part), stop.packet->offset, "%" G_GUINT64_FORMAT " %s%s lost",
		count, kind == TW_NOTICE_LOST_EVENTS ? "event" : "packet", count == 1 ? "" : "s");
	notice->count = count;
	return notice;
}

static CtfTally tally_of(const CtfPacket *packet, uint64_t clock)
{
	CtfTally tally = { .is_known = true, .discarded = packet->values[CTF_ROLE_DISCARDED_EVENTS] };
	tally.has_end = ctf_packet_end_time(packet, clock, &tally.end);
	return tally;
}

/* A wide count that is zero has not wrapped to exactly that. Knowing so spares a look at the packet before.
 */
static bool may_have_discarded(const CtfPacket *packet)
{
	const unsigned bits = packet->value_bits[CTF_ROLE_DISCARDED_EVENTS];
	return packet->values[CTF_ROLE_DISCARDED_EVENTS] || (bits > 0 && bits < 32);
}

/* A tracer drops events while its current packet is full, so the notice follows that packet's events. */
static void close_packet(Builder *builder, CtfStop stop)
{
	const CtfPacket *packet = stop.packet;
	const CtfTally before = builder->mark.tally;
	const CtfTally now = tally_of(packet, builder->mark.clock);
	builder->mark.tally = now;
	/* The first packet of a snapshot or a rotated file counts losses from before the trace. */
	if (!may_have_discarded(packet) || (!before.is_known && packet->values[CTF_ROLE_SEQUENCE_NUMBER] > 0))
		return;
	const uint64_t count = ctf_packet_count_since(packet, CTF_ROLE_DISCARDED_EVENTS, before.discarded);
	if (count == 0)
		return;
	TwNotice *notice = loss_notice(builder, stop, TW_NOTICE_LOST_EVENTS, count);
	notice->has_range = now.has_end && (before.has_end || ctf_packet_stands_alone(packet));
	if (notice->has_range) {
		const TwTime begin =
			before.has_end ? before.end : time_of(builder->stream, packet->values[CTF_ROLE_TIMESTAMP]);
		notice->range = (TwRange){ MIN(begin, now.end), now.end };
	}
	add_notice(builder, notice);
}

/* From the last key to the start of `stop`. */
static void date_gap(const Builder *builder, TwNotice *notice, TwTime begin, CtfStop stop)
{
	notice->has_range = stop.packet && ctf_packet_has(stop.packet, CTF_ROLE_TIMESTAMP);
	if (!notice->has_range)
		return;
	const TwTime end = time_of(builder->stream, ctf_packet_begin_clock(stop.packet, builder->mark.clock));
	notice->range = (TwRange){ MIN(begin, end), end };
}

/* What lies between two neighbouring packets. Either may be missing, at the stream's ends. */
static void cross_gap(Builder *builder, const CtfPacket *previous, CtfStop next, const GPtrArray *damage)
{
	bool skipped_data = false;
	for (guint i = 0; i < damage->len; i++) {
		TwNotice *notice = tw_notice_copy(g_ptr_array_index(damage, i));
		skipped_data |= notice->kind == TW_NOTICE_DAMAGE;
		if (previous && notice->kind == TW_NOTICE_DAMAGE)
			date_gap(builder, notice, builder->mark.key, next);
		add_notice(builder, notice);
	}
	if (!previous || !next.packet || skipped_data)
		return;
	const uint64_t step = ctf_packet_count_since(next.packet, CTF_ROLE_SEQUENCE_NUMBER,
	                                             previous->values[CTF_ROLE_SEQUENCE_NUMBER]);
	if (step <= 1)
		return;
	TwNotice *notice = loss_notice(builder, next, TW_NOTICE_LOST_PACKETS, step - 1);
	if (builder->mark.tally.has_end)
		date_gap(builder, notice, builder->mark.tally.end, next);
	if (notice->has_range)
		raise_key(builder, notice->range.begin);
	add_notice(builder, notice);
}

static void move_mark_to(CtfMark *mark, const CtfStream *stream, CtfStop stop)
{
	mark->part = stop.part;
	mark->packet_offset = stop.packet->offset;
	mark->bit = stop.packet->events_start;
	mark->position = ctf_position(ctf_stream_part(stream, stop.part), stop.packet->offset, mark->bit);
	mark->clock = ctf_packet_begin_clock(stop.packet, mark->clock);
	if (!stream->is_sequential) {
		mark->key = stop.packet->opening;
		mark->time = TW_TIME_MIN;
	}
}

/* Adds the notices from `next` up to the next packet with events, and leaves the mark there. */
static void go_to_events(Builder *builder, CtfStop next)
{
	const CtfStream *stream = builder->stream;
	g_auto(CtfStop) stop = ctf_stop_copy(next);
	while (stop.packet && !ctf_packet_has_events(stop.packet)) {
		builder->mark.clock = ctf_packet_begin_clock(stop.packet, builder->mark.clock);
		if (stream->stream.has_clock)
			raise_key(builder, time_of(stream, builder->mark.clock));
		close_packet(builder, stop);
		g_autoptr(CtfPacket) empty = ctf_packet_ref(stop.packet);
		g_autoptr(GPtrArray) damage = tw_notice_array_new();
		ctf_stop_advance(&stop, stream, damage);
		cross_gap(builder, empty, stop, damage);
	}
	builder->chunk->is_last = !stop.packet;
	if (!stop.packet)
		return;
	if (!stream->is_sequential && stop.packet->opening < builder->mark.time)
		add_notice(builder, step_back_notice(part_path(stream, stop.part), stop.packet->offset,
		                                     builder->mark.time, stop.packet->opening));
	move_mark_to(&builder->mark, stream, stop);
	builder->chunk->next_stop = ctf_stop_copy(stop);
}

static uint64_t cycles_at(const CtfScan *scan, uint32_t index)
{
	return (uint64_t)scan->records[index].key;
}

static CtfBit start_of(const CtfScan *scan, uint32_t index)
{
	return index < scan->count ? scan->origin + scan->records[index].start : scan->end;
}

static bool is_hole(const Builder *builder, CtfBit from, CtfBit to)
{
	const CtfPassage *passage = builder->chunk->passage;
	const uint64_t first = (from + 7) / 8;
	const uint64_t end = MIN(to, passage->limit) / 8;
	return end > first && ctf_file_is_zero(ctf_stream_part(builder->stream, passage->stop.part)->file->file,
	                                       passage->stop.packet->offset + first, end - first);
}

/* Zeros often decode: as events with id 0 whose timestamp has just wrapped. */
static bool is_zero_filling(const Builder *builder, const CtfScan *scan, uint32_t index)
{
	const unsigned stamp_bits = builder->stream->plan->timestamp_bits;
	const CtfBit start = start_of(scan, index);
	const CtfBit length = start_of(scan, index + 1) - start;
	if (stamp_bits == 0 || builder->mark.clock == 0 || cycles_at(scan, index) & ctf_low_mask(stamp_bits))
		return false;
	if (stamp_bits < TELLING_TIMESTAMP_BITS && builder->chunk->passage->limit - start < 2 * length)
		return false;
	return is_hole(builder, start, start + MAX(2 * length, (CtfBit)HOLE_BYTES * 8));
}

static bool rest_decodes(const Builder *builder, const CtfScan *scan)
{
	const CtfPassage *passage = builder->chunk->passage;
	bool decodes = !scan->fault;
	for (CtfBit bit = scan->end; decodes && bit < passage->stop.packet->events_end;) {
		g_auto(CtfScan) rest = ctf_scan(builder->stream, passage, bit, 0);
		decodes = !rest.fault;
		bit = rest.end;
	}
	return decodes;
}

static bool first_overshoots(const Builder *builder, TwTime time)
{
	const TwTime latest = builder->chunk->passage->latest;
	return time > latest && builder->mark.time <= latest;
}

/*
 * Garbage often decodes too, for a while, and then time runs past the packet's end. But tracers also get that
 * end wrong, so it takes a second sign: the rest does not decode, or a short timestamp passes the next
 * packet.
 */
static bool is_garbled(const Builder *builder, const CtfScan *scan, uint32_t index, TwTime time)
{
	const CtfPassage *passage = builder->chunk->passage;
	if (!first_overshoots(builder, time))
		return false;
	const unsigned stamp_bits = builder->stream->plan->timestamp_bits;
	const bool is_short =
		stamp_bits < 64 && cycles_at(scan, index) - builder->mark.clock <= ctf_low_mask(stamp_bits);
	return (is_short && time > passage->cap) || !rest_decodes(builder, scan);
}

static void reject_from(CtfScan *scan, uint32_t index, const char *fault)
{
	scan->end = start_of(scan, index);
	scan->count = index;
	g_free(scan->fault);
	scan->fault = g_strdup(fault);
}

static TwNotice *odd_time_notice(const Builder *builder, CtfBit start, TwTime time)
{
	const CtfMark *mark = &builder->mark;
	const uint64_t offset = mark->packet_offset + start / 8;
	if (time < mark->time)
		return step_back_notice(part_path(builder->stream, mark->part), offset, mark->time, time);
	if (!first_overshoots(builder, time))
		return NULL;
	return tw_notice_new(TW_NOTICE_VIOLATION, part_path(builder->stream, mark->part), offset,
	                     "the times from here lie well beyond the end of their packet, and may be garbled");
}

static const char zeros_fault[] = "zeros where an event should start";

static void take_events_with_care(Builder *builder, CtfScan *scan)
{
	const CtfStream *stream = builder->stream;
	CtfChunk *self = builder->chunk;
	CtfMark *mark = &builder->mark;
	self->capacity = scan->count + 1;
	self->chunk.records = g_new(TwRecord, self->capacity);
	self->chunk.times = g_new(TwTime, self->capacity);
	self->cycles = g_new(uint64_t, self->capacity);
	for (uint32_t i = 0; i < scan->count; i++) {
		TwRecord record = scan->records[i];
		const TwTime time = time_of(stream, cycles_at(scan, i));
		if (is_zero_filling(builder, scan, i)) {
			reject_from(scan, i, zeros_fault);
			return;
		}
		if (is_garbled(builder, scan, i, time)) {
			reject_from(scan, i, "an event's time lies beyond the end of its packet, so the data is garbled");
			return;
		}
		TwNotice *oddity = odd_time_notice(builder, start_of(scan, i), time);
		if (oddity) {
			mark->position = self->chunk.base + (TwStreamPosition)record.start * TW_POSITIONS_PER_BIT - 1;
			add_notice(builder, oddity);
		}
		raise_key(builder, time);
		mark->time = time;
		mark->clock = cycles_at(scan, i);
		record.key = mark->key;
		add_record(builder, record, time, mark->clock);
	}
}

/* True if each event's key is simply its clock value plus the origin. */
static bool is_plain(const Builder *builder, const CtfScan *scan)
{
	const CtfStream *stream = builder->stream;
	if (scan->count == 0)
		return false;
	const uint64_t stamp_mask =
		stream->plan->timestamp_bits ? ctf_low_mask(stream->plan->timestamp_bits) : UINT64_MAX;
	uint64_t previous = 0;
	bool odd = false;
	for (uint32_t i = 0; i < scan->count; i++) {
		odd |= cycles_at(scan, i) < previous || (cycles_at(scan, i) & stamp_mask) == 0;
		previous = cycles_at(scan, i);
	}
	return !odd && previous < stream->plan->timebase.plain_limit &&
	       time_of(stream, cycles_at(scan, 0)) >= MAX(builder->mark.key, builder->mark.time) &&
	       time_of(stream, previous) <= MIN(builder->cap, builder->chunk->passage->latest);
}

static void take_events(Builder *builder, CtfScan *scan)
{
	const CtfStream *stream = builder->stream;
	TwChunk *chunk = &builder->chunk->chunk;
	if (stream->stream.has_clock && !is_plain(builder, scan)) {
		take_events_with_care(builder, scan);
		return;
	}
	if (stream->stream.has_clock) {
		const uint64_t origin = (uint64_t)stream->plan->timebase.origin;
		builder->mark.clock = cycles_at(scan, scan->count - 1);
		for (uint32_t i = 0; i < scan->count; i++)
			scan->records[i].key = (TwTime)(cycles_at(scan, i) + origin);
	} else {
		for (uint32_t i = 0; i < scan->count; i++)
			scan->records[i].key =
				stream->first_key + (TwTime)(builder->mark.packet_offset + start_of(scan, i) / 8);
	}
	if (scan->count)
		builder->mark.key = builder->mark.time = scan->records[scan->count - 1].key;
	chunk->records = g_steal_pointer(&scan->records);
	chunk->count = scan->count;
	builder->chunk->capacity = scan->capacity;
}

static void report_fault(Builder *builder, const CtfScan *scan)
{
	const CtfPassage *passage = builder->chunk->passage;
	const uint64_t skipped = (MAX(passage->limit, scan->end) - scan->end + 7) / 8;
	const bool zeros =
		skipped >= HOLE_BYTES / 4 && is_hole(builder, scan->end, scan->end + (CtfBit)HOLE_BYTES * 8);
	g_autoptr(GString) cause = g_string_new(zeros ? zeros_fault : scan->fault);
	if (skipped)
		g_string_append_printf(cause, "; %" G_GUINT64_FORMAT " byte%s skipped", skipped,
		                       skipped == 1 ? "" : "s");
	TwNotice *notice = tw_notice_new(TW_NOTICE_DAMAGE, part_path(builder->stream, passage->stop.part),
	                                 passage->stop.packet->offset + scan->end / 8, "%s", cause->str);
	notice->count = skipped;
	TwTime end = 0;
	notice->has_range = ctf_packet_end_time(passage->stop.packet, builder->mark.clock, &end);
	notice->range = (TwRange){ MIN(builder->mark.key, end), end };
	add_notice(builder, notice);
}

static Builder begin_chunk(CtfStream *stream, const CtfMark *mark, TwTime cap)
{
	CtfChunk *chunk = g_new0(CtfChunk, 1);
	chunk->chunk.references = 1;
	chunk->chunk.stream = &stream->stream;
	chunk->chunk.cpu = stream->stream.cpu;
	return (Builder){ stream, chunk, *mark, cap };
}

static CtfChunk *finish_chunk(const Builder *builder)
{
	builder->chunk->next = builder->mark;
	return builder->chunk;
}

CtfChunk *ctf_chunk_load(CtfStream *stream, CtfPassage *passage, const CtfMark *mark)
{
	const CtfPacket *packet = passage->stop.packet;
	const CtfPart *part = ctf_stream_part(stream, passage->stop.part);
	g_auto(CtfScan) scan = ctf_scan(stream, passage, mark->bit, mark->clock);
	Builder builder = begin_chunk(stream, mark, passage->cap);
	TwChunk *chunk = &builder.chunk->chunk;
	builder.chunk->passage = ctf_passage_ref(passage);
	builder.chunk->origin = scan.origin;
	chunk->base = ctf_position(part, packet->offset, scan.origin);
	chunk->packet = (TwBytes){ (const char *)packet->head, (packet->events_start + 7) / 8 };
	if (ctf_packet_has(packet, CTF_ROLE_CPU))
		chunk->cpu = (uint32_t)packet->values[CTF_ROLE_CPU];

	take_events(&builder, &scan);
	chunk->data = g_steal_pointer(&scan.data);
	chunk->end = (uint32_t)(scan.end - scan.origin);
	builder.mark.bit = scan.end;
	builder.mark.position = ctf_position(part, packet->offset, scan.end);
	if (scan.fault)
		report_fault(&builder, &scan);
	if (scan.fault || scan.end == packet->events_end) {
		close_packet(&builder, passage->stop);
		cross_gap(&builder, packet, passage->next, passage->damage);
		go_to_events(&builder, passage->next);
	}
	return finish_chunk(&builder);
}

/* The key for notices that come before any event: no later than the first event's. */
static TwTime opening_key(const CtfStream *stream, CtfStop first)
{
	if (!stream->stream.has_clock)
		return stream->first_key;
	if (stream->is_sequential)
		return time_of(stream, 0);
	g_auto(CtfStop) stop = ctf_stop_copy(first);
	while (stop.packet && !ctf_packet_has_events(stop.packet))
		ctf_stop_advance(&stop, stream, NULL);
	return (stop.packet ? stop.packet : first.packet)->opening;
}

CtfChunk *ctf_chunk_opening(CtfStream *stream)
{
	const CtfPart *part = ctf_stream_part(stream, 0);
	const CtfStop first = { 0, part->first };
	const CtfMark start = { .key = opening_key(stream, first), .time = TW_TIME_MIN };
	Builder builder = begin_chunk(stream, &start, start.key);
	g_autoptr(GPtrArray) damage = tw_notice_array_new();
	if (stream->predecessor) {
		const CtfTally tally = tally_of(stream->predecessor, 0);
		builder.mark.tally = tally;
		g_ptr_array_add(damage, step_back_notice(part_path(stream, 0), part->first->offset,
		                                         MAX(tally.has_end ? tally.end : TW_TIME_MIN,
		                                             stream->predecessor->opening),
		                                         part->first->opening));
	} else if (part->file->bad_start) {
		g_ptr_array_add(damage, tw_notice_copy(part->file->bad_start));
	}
	cross_gap(&builder, stream->predecessor, first, damage);
	go_to_events(&builder, first);
	return finish_chunk(&builder);
}

CtfMark ctf_mark_packet(const CtfStream *stream, CtfStop stop)
{
	CtfMark mark = { 0 };
	move_mark_to(&mark, stream, stop);
	if (!may_have_discarded(stop.packet))
		return mark;
	g_auto(CtfStop) before = ctf_stop_copy(stop);
	ctf_stop_retreat(&before, stream);
	const CtfPacket *previous = before.packet ? before.packet : stream->predecessor;
	if (previous)
		mark.tally = tally_of(previous, previous->values[CTF_ROLE_TIMESTAMP]);
	return mark;
}

void ctf_chunk_free(TwChunk *chunk)
{
	CtfChunk *self = (CtfChunk *)chunk;
	ctf_passage_unref(self->passage);
	ctf_stop_clear(&self->next_stop);
	g_free(self->cycles);
	g_free(self);
}
