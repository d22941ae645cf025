/* What lies between the events of one packet and those of the next: losses, damage and empty packets. */
#include "base/quantity.h"
#include "ctf/chunk_builder.h"
#include "ctf/idle.h"

static TwNotice *loss_notice(const CtfChunkBuilder *builder, CtfStop stop, TwNoticeKind kind, uint64_t count)
{
	TwNotice *notice =
		tw_notice_new(kind, ctf_stream_part_path(builder->stream, stop.part), stop.packet->offset,
	                  "%" G_GUINT64_FORMAT " %s%s lost", count,
	                  kind == TW_NOTICE_LOST_EVENTS ? "event" : "packet", count == 1 ? "" : "s");
	notice->count = count;
	return notice;
}

static CtfTally tally_of(const CtfPacket *packet, uint64_t clock)
{
	CtfTally tally = { .plan = packet->plan,
		               .opening = packet->opening,
		               .discarded = packet->values[CTF_ROLE_DISCARDED_EVENTS] };
	tally.has_end = ctf_packet_end_time(packet, clock, &tally.end);
	return tally;
}

/* True if the next packet's count of discarded events is lower than this one's, yet follows from the one
 * before. */
static bool is_taken_back(const CtfStream *stream, CtfStop stop, CtfTally before)
{
	const CtfRole role = CTF_ROLE_DISCARDED_EVENTS;
	g_auto(CtfStop) next = ctf_stop_copy(stop);
	ctf_stop_advance(&next, stream, NULL);
	return next.packet && next.packet->plan == stop.packet->plan &&
	       ctf_packet_count_fell(next.packet, role, stop.packet->values[role]) &&
	       !ctf_packet_count_fell(next.packet, role, before.discarded);
}

/* A tracer drops events while its current packet is full, so the notice follows that packet's events. */
static void close_packet(CtfChunkBuilder *builder, CtfStop stop)
{
	const CtfPacket *packet = stop.packet;
	const CtfTally before = builder->mark.tally;
	const CtfTally now = tally_of(packet, builder->mark.clock);
	builder->mark.tally = now;
	/* The first packet of a snapshot or a rotated file counts losses from before the trace. */
	if (before.plan ? before.plan != packet->plan : packet->values[CTF_ROLE_SEQUENCE_NUMBER] > 0)
		return;
	const uint64_t count = ctf_packet_count_since(packet, CTF_ROLE_DISCARDED_EVENTS, before.discarded);
	if (count == 0)
		return;
	if (is_taken_back(builder->stream, stop, before)) {
		ctf_chunk_add_notice(
			builder,
			tw_notice_new(TW_NOTICE_VIOLATION, ctf_stream_part_path(builder->stream, stop.part),
		                  packet->offset,
		                  "the packet's count of discarded events is garbled: the next one's is lower"));
		return;
	}
	TwNotice *notice = loss_notice(builder, stop, TW_NOTICE_LOST_EVENTS, count);
	notice->has_range = now.has_end && (before.has_end || ctf_packet_stands_alone(packet));
	if (notice->has_range) {
		const TwTime begin = before.has_end
		                         ? before.end
		                         : ctf_stream_time(builder->stream, packet->values[CTF_ROLE_TIMESTAMP]);
		notice->range = (TwRange){ MIN(begin, now.end), now.end };
	}
	ctf_chunk_add_notice(builder, notice);
}

/* From the last key to the start of `stop`. */
static void date_gap(const CtfChunkBuilder *builder, TwNotice *notice, TwTime begin, CtfStop stop)
{
	notice->has_range = stop.packet && ctf_packet_has(stop.packet, CTF_ROLE_TIMESTAMP);
	if (!notice->has_range)
		return;
	const TwTime end =
		ctf_stream_time(builder->stream, ctf_packet_begin_clock(stop.packet, builder->mark.clock));
	notice->range = (TwRange){ MIN(begin, end), end };
}

/* What lies between two neighbouring packets. Either may be missing, at the stream's ends. */
static void cross_gap(CtfChunkBuilder *builder, const CtfPacket *previous, CtfStop next,
                      const GPtrArray *damage)
{
	bool skipped_data = false;
	for (guint i = 0; i < damage->len; i++) {
		TwNotice *notice = tw_notice_copy(g_ptr_array_index(damage, i));
		skipped_data |= notice->kind == TW_NOTICE_DAMAGE;
		if (previous && notice->kind == TW_NOTICE_DAMAGE)
			date_gap(builder, notice, builder->mark.key, next);
		ctf_chunk_add_notice(builder, notice);
	}
	if (!previous || !next.packet || skipped_data || next.packet->plan != previous->plan)
		return;
	const uint64_t step = ctf_packet_count_since(next.packet, CTF_ROLE_SEQUENCE_NUMBER,
	                                             previous->values[CTF_ROLE_SEQUENCE_NUMBER]);
	if (step <= 1)
		return;
	if (step > UINT32_MAX) {
		ctf_chunk_add_notice(
			builder,
			tw_notice_new(TW_NOTICE_VIOLATION, ctf_stream_part_path(builder->stream, next.part),
		                  next.packet->offset,
		                  "the packet's sequence number is garbled: it rises by %" G_GUINT64_FORMAT, step));
		return;
	}
	TwNotice *notice = loss_notice(builder, next, TW_NOTICE_LOST_PACKETS, step - 1);
	if (builder->mark.tally.has_end)
		date_gap(builder, notice, builder->mark.tally.end, next);
	if (notice->has_range)
		ctf_chunk_raise_key(builder, notice->range.begin);
	if (notice->has_range && notice->range.begin < builder->stream->stream.trace->dropped_before)
		tw_notice_put_down_to_keeping(notice);
	ctf_chunk_add_notice(builder, notice);
}

/* A packet that opens before the previous one and yet ends after it has a garbled begin time. */
static TwTime lowest_key(const CtfPacket *packet, CtfTally before)
{
	TwTime end = 0;
	const bool is_garbled = before.has_end && packet->opening < before.opening &&
	                        ctf_packet_end_time(packet, packet->values[CTF_ROLE_TIMESTAMP], &end) &&
	                        end >= before.end;
	return is_garbled ? before.end : packet->opening;
}

static void move_mark_to(CtfMark *mark, const CtfStream *stream, CtfStop stop)
{
	mark->part = stop.part;
	mark->packet_offset = stop.packet->offset;
	mark->bit = stop.packet->events_start;
	mark->position = ctf_position(ctf_stream_part(stream, stop.part), stop.packet->offset, mark->bit);
	mark->clock = ctf_packet_begin_clock(stop.packet, mark->clock);
	if (!stream->is_sequential) {
		mark->key = lowest_key(stop.packet, mark->tally);
		mark->time = TW_TIME_MIN;
	}
}

/* Adds the notices from `next` up to the next packet with events, and leaves the mark there. */
static void go_to_events(CtfChunkBuilder *builder, CtfStop next)
{
	const CtfStream *stream = builder->stream;
	g_auto(CtfStop) stop = ctf_stop_copy(next);
	while (stop.packet && !ctf_packet_has_events(stop.packet)) {
		builder->mark.clock = ctf_packet_begin_clock(stop.packet, builder->mark.clock);
		if (stream->stream.has_clock)
			ctf_chunk_raise_key(builder, ctf_stream_time(stream, builder->mark.clock));
		close_packet(builder, stop);
		if (ctf_stop_skip_idle_run(&stop, stream))
			continue;
		g_autoptr(CtfPacket) empty = ctf_packet_ref(stop.packet);
		g_autoptr(GPtrArray) damage = tw_notice_array_new();
		ctf_stop_advance(&stop, stream, damage);
		cross_gap(builder, empty, stop, damage);
	}
	builder->chunk->is_last = !stop.packet;
	if (!stop.packet)
		return;
	if (!stream->is_sequential && stop.packet->opening < builder->mark.time)
		ctf_chunk_add_notice(builder, ctf_step_back_notice(ctf_stream_part_path(stream, stop.part),
		                                                   stop.packet->offset, builder->mark.time,
		                                                   stop.packet->opening));
	move_mark_to(&builder->mark, stream, stop);
	builder->chunk->next_stop = ctf_stop_copy(stop);
}

void ctf_chunk_leave_packet(CtfChunkBuilder *builder)
{
	const CtfPassage *passage = builder->chunk->passage;
	close_packet(builder, passage->stop);
	cross_gap(builder, passage->stop.packet, passage->next, passage->damage);
	go_to_events(builder, passage->next);
}

/* The key for notices that come before any event: no later than the first event's. */
static TwTime opening_key(const CtfStream *stream, CtfStop first)
{
	if (!stream->stream.has_clock)
		return stream->first_key;
	if (stream->is_sequential)
		return ctf_stream_time(stream, 0);
	g_auto(CtfStop) stop = ctf_stop_copy(first);
	ctf_stop_advance_to_events(&stop, stream);
	return (stop.packet ? stop.packet : first.packet)->opening;
}

static TwNotice *split_notice(const CtfStream *stream, CtfTally before)
{
	const CtfPacket *first = ctf_stream_part(stream, 0)->first;
	const char *path = ctf_stream_part_path(stream, 0);
	if (first->opening < before.opening || !before.has_end)
		return ctf_step_back_notice(path, first->offset,
		                            MAX(before.has_end ? before.end : TW_TIME_MIN, before.opening),
		                            first->opening);
	return tw_notice_new(
		TW_NOTICE_VIOLATION, path, stream->predecessor->offset,
		"the packet's end time is %s after the next one starts",
		tw_format_duration(tw_time_between(first->opening, before.end), TW_CHARSET_ASCII).text);
}

CtfChunk *ctf_chunk_prelude(CtfStream *stream)
{
	const CtfPart *part = ctf_stream_part(stream, 0);
	const CtfStop first = { 0, part->first };
	const CtfMark start = { .key = opening_key(stream, first), .time = TW_TIME_MIN };
	CtfChunkBuilder builder = ctf_chunk_begin(stream, &start, start.key);
	g_autoptr(GPtrArray) damage = tw_notice_array_new();
	if (stream->predecessor) {
		builder.mark.tally = tally_of(stream->predecessor, 0);
		g_ptr_array_add(damage, split_notice(stream, builder.mark.tally));
	} else if (part->file->bad_start) {
		g_ptr_array_add(damage, tw_notice_copy(part->file->bad_start));
	}
	cross_gap(&builder, stream->predecessor, first, damage);
	go_to_events(&builder, first);
	return ctf_chunk_finish(&builder);
}

CtfMark ctf_mark_packet(const CtfStream *stream, CtfStop stop)
{
	CtfMark mark = { 0 };
	g_auto(CtfStop) before = ctf_stop_copy(stop);
	ctf_stop_retreat(&before, stream);
	const CtfPacket *previous = before.packet ? before.packet : stream->predecessor;
	if (previous)
		mark.tally = tally_of(previous, previous->values[CTF_ROLE_TIMESTAMP]);
	move_mark_to(&mark, stream, stop);
	return mark;
}
