/* Dating the events that a scan lists, and refusing those that are only damage that happens to decode. */
#include "ctf/chunk.h"

#include "ctf/chunk_builder.h"
#include "ctf/payload_cpus.h"
#include "ctf/scan.h"

enum {
	/* So many zero bytes where an event should be are a hole in the file, whatever they decode as. */
	HOLE_BYTES = 64,
	/* A timestamp of so many bits is hardly ever zero by chance. */
	TELLING_TIMESTAMP_BITS = 24,
};

static unsigned stamp_bits_of(const CtfChunkBuilder *builder)
{
	return builder->chunk->passage->stop.packet->plan->timestamp_bits;
}

static CtfBit start_of(const CtfScan *scan, uint32_t index)
{
	return index < scan->count ? scan->origin + scan->records[index].start : scan->end;
}

static bool is_hole(const CtfChunkBuilder *builder, CtfBit from, CtfBit to)
{
	const CtfPassage *passage = builder->chunk->passage;
	const uint64_t first = (from + 7) / 8;
	const uint64_t end = MIN(to, passage->limit) / 8;
	return end > first && ctf_file_is_zero(ctf_stream_part(builder->stream, passage->stop.part)->file->file,
	                                       passage->stop.packet->offset + first, end - first);
}

/* Zeros often decode: as events with id 0 whose timestamp has just wrapped. */
static bool is_zero_filling(const CtfChunkBuilder *builder, const CtfScan *scan, uint32_t index)
{
	const unsigned stamp_bits = stamp_bits_of(builder);
	const CtfBit start = start_of(scan, index);
	const CtfBit length = start_of(scan, index + 1) - start;
	/* Some tracers write no times at all. */
	const bool clock_has_run = builder->mark.key > ctf_stream_time(builder->stream, 0);
	if (stamp_bits == 0 || !clock_has_run || ctf_scan_cycles(scan, index) & ctf_low_mask(stamp_bits))
		return false;
	if (stamp_bits < TELLING_TIMESTAMP_BITS && builder->chunk->passage->limit - start < 2 * length)
		return false;
	return is_hole(builder, start, start + MAX(2 * length, (CtfBit)HOLE_BYTES * 8));
}

static bool rest_decodes(const CtfChunkBuilder *builder, const CtfScan *scan)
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

static bool first_overshoots(const CtfChunkBuilder *builder, TwTime time)
{
	const TwTime latest = builder->chunk->passage->latest;
	return time > latest && builder->mark.time <= latest;
}

/* Where zeros begin within an event's timestamp, its id is still sound. */
static bool is_half_zeroed(const CtfChunkBuilder *builder, const CtfScan *scan, uint32_t index, TwTime time)
{
	const CtfBit last_header_byte =
		scan->origin + scan->records[index].body - MIN(scan->records[index].body, 8);
	const CtfBit end = MAX(start_of(scan, index + 1), last_header_byte + (CtfBit)HOLE_BYTES * 8 / 2);
	return (time < builder->mark.time || first_overshoots(builder, time)) &&
	       end <= builder->chunk->passage->limit &&
	       is_hole(builder, last_header_byte, end + (CtfBit)HOLE_BYTES * 8);
}

/*
 * Garbage often decodes too, for a while, and then time runs past the packet's end. But tracers also get that
 * end wrong, so it takes a second sign: the rest does not decode, or a short timestamp passes the next
 * packet.
 */
static bool is_garbled(const CtfChunkBuilder *builder, const CtfScan *scan, uint32_t index, TwTime time)
{
	const CtfPassage *passage = builder->chunk->passage;
	if (!first_overshoots(builder, time))
		return false;
	const unsigned stamp_bits = stamp_bits_of(builder);
	const bool is_short =
		stamp_bits < 64 && ctf_scan_cycles(scan, index) - builder->mark.clock <= ctf_low_mask(stamp_bits);
	return (is_short && time > passage->cap) || !rest_decodes(builder, scan);
}

static void reject_from(CtfScan *scan, uint32_t index, const char *fault)
{
	scan->end = start_of(scan, index);
	scan->count = index;
	g_free(scan->fault);
	scan->fault = g_strdup(fault);
}

static TwNotice *odd_time_notice(const CtfChunkBuilder *builder, CtfBit start, TwTime time)
{
	const CtfMark *mark = &builder->mark;
	const uint64_t offset = mark->packet_offset + start / 8;
	if (time < mark->time)
		return ctf_step_back_notice(ctf_stream_part_path(builder->stream, mark->part), offset, mark->time,
		                            time);
	if (time == TW_TIME_MAX - 1 && mark->time < time)
		return tw_notice_new(TW_NOTICE_VIOLATION, ctf_stream_part_path(builder->stream, mark->part), offset,
		                     "the times from here lie beyond the year 2262, and cannot be shown");
	/* The next packet may yet bear the time out. */
	if (!first_overshoots(builder, time) || builder->chunk->passage->is_newest)
		return NULL;
	return tw_notice_new(TW_NOTICE_VIOLATION, ctf_stream_part_path(builder->stream, mark->part), offset,
	                     "the times from here lie well beyond the end of their packet, and may be garbled");
}

static const char zeros_fault[] = "zeros where an event should start";

static void take_events_with_care(CtfChunkBuilder *builder, CtfScan *scan)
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
		const TwTime time = ctf_stream_time(stream, ctf_scan_cycles(scan, i));
		if (is_zero_filling(builder, scan, i)) {
			reject_from(scan, i, zeros_fault);
			return;
		}
		if (is_half_zeroed(builder, scan, i, time)) {
			reject_from(scan, i, "zeros from within an event's header");
			return;
		}
		if (is_garbled(builder, scan, i, time)) {
			reject_from(scan, i, "an event's time lies beyond the end of its packet, so the data is garbled");
			return;
		}
		TwNotice *oddity = odd_time_notice(builder, start_of(scan, i), time);
		if (oddity) {
			mark->position = self->chunk.base + (TwStreamPosition)record.start * TW_POSITIONS_PER_BIT - 1;
			ctf_chunk_add_notice(builder, oddity);
		}
		ctf_chunk_raise_key(builder, time);
		mark->time = time;
		mark->clock = ctf_scan_cycles(scan, i);
		record.key = mark->key;
		ctf_chunk_add_record(builder, record, time, mark->clock);
	}
}

/* True if nothing about the events' times is odd, so that each one's key is simply its time. */
static bool is_plain(const CtfChunkBuilder *builder, const CtfScan *scan)
{
	const CtfStream *stream = builder->stream;
	return scan->count > 0 && !scan->has_odd_clock &&
	       ctf_stream_time(stream, ctf_scan_cycles(scan, 0)) >= MAX(builder->mark.key, builder->mark.time) &&
	       ctf_stream_time(stream, ctf_scan_cycles(scan, scan->count - 1)) <=
	           MIN(builder->cap, builder->chunk->passage->latest);
}

/* Makes the keys of a plain scan its times. False, with nothing changed, if that takes care. */
static bool date_plainly(CtfChunkBuilder *builder, CtfScan *scan)
{
	const CtfTimebase *timebase = builder->stream->timebase;
	const uint64_t last = ctf_scan_cycles(scan, scan->count - 1);
	if (last >= timebase->plain_limit) {
		CtfClockSpan span;
		if (!ctf_clock_span_init(&span, timebase, ctf_scan_cycles(scan, 0), last))
			return false;
		uint64_t *cycles = builder->chunk->cycles = g_new(uint64_t, scan->capacity);
		for (uint32_t i = 0; i < scan->count; i++) {
			cycles[i] = ctf_scan_cycles(scan, i);
			scan->records[i].key = ctf_clock_span_time(&span, cycles[i]);
		}
	}
	builder->mark.clock = last;
	return true;
}

static void take_events(CtfChunkBuilder *builder, CtfScan *scan)
{
	const CtfStream *stream = builder->stream;
	TwChunk *chunk = &builder->chunk->chunk;
	if (stream->stream.has_clock && !(is_plain(builder, scan) && date_plainly(builder, scan))) {
		take_events_with_care(builder, scan);
		return;
	}
	if (!stream->stream.has_clock) {
		for (uint32_t i = 0; i < scan->count; i++)
			scan->records[i].key =
				tw_time_add(stream->first_key,
			                (TwDuration)(chunk->base / TW_POSITIONS_PER_BIT + scan->records[i].start) / 8 -
			                    CTF_PART_SPACING);
	}
	if (scan->count)
		builder->mark.key = builder->mark.time = scan->records[scan->count - 1].key;
	chunk->records = g_steal_pointer(&scan->records);
	chunk->count = scan->count;
	builder->chunk->capacity = scan->capacity;
}

/* The packet is a whole file, which is still being written. */
static bool is_unfinished(const CtfPassage *passage)
{
	return passage->is_newest && !ctf_packet_has_size(passage->stop.packet);
}

static void report_fault(CtfChunkBuilder *builder, const CtfScan *scan)
{
	const CtfPassage *passage = builder->chunk->passage;
	const uint64_t skipped = (MAX(passage->limit, scan->end) - scan->end + 7) / 8;
	const bool zeros =
		skipped >= HOLE_BYTES / 4 && is_hole(builder, scan->end, scan->end + (CtfBit)HOLE_BYTES * 8);
	g_autoptr(GString) cause = g_string_new(zeros ? zeros_fault : scan->fault);
	if (is_unfinished(passage))
		g_string_append(cause, "; the rest of the file is skipped");
	else if (skipped)
		g_string_append_printf(cause, "; %" G_GUINT64_FORMAT " byte%s skipped", skipped,
		                       skipped == 1 ? "" : "s");
	TwNotice *notice =
		tw_notice_new(TW_NOTICE_DAMAGE, ctf_stream_part_path(builder->stream, passage->stop.part),
	                  passage->stop.packet->offset + scan->end / 8, "%s", cause->str);
	notice->count = skipped;
	TwTime end = 0;
	/* Where the stream is cut off, any number of packets may have gone with the rest of this one. */
	const bool is_cut_off = !passage->next.packet && passage->limit < passage->stop.packet->events_end;
	notice->has_range = !is_cut_off && ctf_packet_end_time(passage->stop.packet, builder->mark.clock, &end);
	notice->range = (TwRange){ MIN(builder->mark.key, end), end };
	ctf_chunk_add_notice(builder, notice);
}

/* In a file that is one growing packet, a chunk is the last unless a whole event follows it. */
static void pause_capture(CtfChunkBuilder *builder, const CtfScan *scan)
{
	CtfChunk *chunk = builder->chunk;
	const bool has_more = scan->end < chunk->passage->limit;
	chunk->ends_within_event =
		has_more && (scan->is_cut || ctf_event_is_cut(builder->stream, chunk->passage, scan->end));
	chunk->is_last = !has_more || chunk->ends_within_event;
}

CtfChunk *ctf_chunk_load(CtfStream *stream, CtfPassage *passage, const CtfMark *mark)
{
	const CtfPacket *packet = passage->stop.packet;
	const CtfPart *part = ctf_stream_part(stream, passage->stop.part);
	g_auto(CtfScan) scan = ctf_scan(stream, passage, mark->bit, mark->clock);
	if (is_unfinished(passage) && scan.is_cut && scan.count > 0)
		g_clear_pointer(&scan.fault, g_free);
	CtfChunkBuilder builder = ctf_chunk_begin(stream, mark, passage->cap);
	TwChunk *chunk = &builder.chunk->chunk;
	builder.chunk->passage = ctf_passage_ref(passage);
	builder.chunk->origin = scan.origin;
	builder.chunk->starts_packet = mark->bit == packet->events_start;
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
	if (is_unfinished(passage) && !scan.fault)
		pause_capture(&builder, &scan);
	else if (scan.fault || scan.end == packet->events_end)
		ctf_chunk_leave_packet(&builder);
	if (chunk->cpu == TW_NO_CPU && ctf_payloads_name_cpus(packet->plan))
		ctf_chunk_read_cpus(chunk);
	return ctf_chunk_finish(&builder);
}

void ctf_chunk_free(TwChunk *chunk)
{
	CtfChunk *self = (CtfChunk *)chunk;
	ctf_passage_unref(self->passage);
	ctf_stop_clear(&self->next_stop);
	g_free(self->cycles);
	g_free(self);
}
