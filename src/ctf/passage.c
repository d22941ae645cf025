#include "ctf/passage.h"

#include "ctf/idle.h"
#include "ctf/packet/seek.h"

CtfStop ctf_stop_copy(CtfStop stop)
{
	return (CtfStop){ stop.part, stop.packet ? ctf_packet_ref(stop.packet) : NULL };
}

void ctf_stop_clear(CtfStop *stop)
{
	g_clear_pointer(&stop->packet, ctf_packet_unref);
}

void ctf_stop_advance(CtfStop *stop, const CtfStream *stream, GPtrArray *damage)
{
	const CtfPart *part = ctf_stream_part(stream, stop->part);
	TwNotice *notice = NULL;
	CtfPacket *next = ctf_packet_file_next(part->file, stop->packet, damage ? &notice : NULL);
	if (notice)
		g_ptr_array_add(damage, notice);
	ctf_stop_clear(stop);
	if (next && next->offset < part->end) {
		stop->packet = next;
		return;
	}
	ctf_packet_unref(next);
	if (stop->part + 1 == stream->parts->len)
		return;
	part = ctf_stream_part(stream, ++stop->part);
	stop->packet = ctf_packet_ref(part->first);
	if (damage && part->file->bad_start)
		g_ptr_array_add(damage, tw_notice_copy(part->file->bad_start));
}

void ctf_stop_retreat(CtfStop *stop, const CtfStream *stream)
{
	uint64_t offset = stop->packet->offset;
	const CtfPart *part = ctf_stream_part(stream, stop->part);
	ctf_stop_clear(stop);
	if (offset <= part->first->offset) {
		if (stop->part == 0)
			return;
		part = ctf_stream_part(stream, --stop->part);
		offset = part->end;
	}
	stop->packet = ctf_packet_file_before(part->file, part->first, offset);
}

static void bound_times(CtfPassage *passage, const CtfStream *stream)
{
	const CtfPacket *packet = passage->stop.packet;
	g_auto(CtfStop) following = ctf_stop_copy(passage->next);
	ctf_stop_advance_to_events(&following, stream);
	if (following.packet && following.packet->opening >= packet->opening)
		passage->cap = following.packet->opening;

	TwTime end = 0;
	if (!ctf_packet_end_time(packet, packet->values[CTF_ROLE_TIMESTAMP], &end))
		return;
	if (passage->next.packet)
		end = MAX(end, passage->next.packet->opening);
	passage->latest = tw_time_add(end, CTF_TOLERATED_OVERSHOOT);
}

CtfPassage *ctf_passage_new(const CtfStream *stream, CtfStop stop)
{
	CtfPassage *passage = g_atomic_rc_box_new0(CtfPassage);
	passage->stop = ctf_stop_copy(stop);
	passage->next = ctf_stop_copy(stop);
	passage->damage = tw_notice_array_new();
	ctf_stop_advance(&passage->next, stream, passage->damage);

	const bool next_in_part = passage->next.packet && passage->next.part == stop.part;
	const uint64_t end =
		next_in_part ? passage->next.packet->offset : ctf_stream_part(stream, stop.part)->end;
	passage->limit = MIN(stop.packet->events_end, (end - stop.packet->offset) * 8);
	passage->is_newest = !passage->next.packet && ctf_stream_may_grow(stream);
	passage->cap = TW_TIME_MAX;
	passage->latest = TW_TIME_MAX;
	if (!stream->is_sequential)
		bound_times(passage, stream);
	return passage;
}

CtfPassage *ctf_passage_ref(CtfPassage *passage)
{
	return g_atomic_rc_box_acquire(passage);
}

static void clear_passage(CtfPassage *passage)
{
	ctf_stop_clear(&passage->stop);
	ctf_stop_clear(&passage->next);
	g_ptr_array_unref(passage->damage);
}

void ctf_passage_unref(CtfPassage *passage)
{
	if (passage)
		g_atomic_rc_box_release_full(passage, (GDestroyNotify)clear_passage);
}
