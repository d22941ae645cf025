#include "ctf/audit.h"

#include "base/quantity.h"
#include "ctf/chunk.h"

typedef struct {
	const CtfStream *stream;
	GPtrArray *notices;
} Audit;

G_GNUC_PRINTF(4, 5)
static void object(const Audit *audit, CtfStop stop, CtfBit bit, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *cause = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	const char *path = ctf_stream_part_path(audit->stream, stop.part);
	g_ptr_array_add(audit->notices,
	                tw_notice_new(TW_NOTICE_VIOLATION, path, stop.packet->offset + bit / 8, "%s", cause));
}

static void audit_packet(const Audit *audit, CtfStop stop)
{
	const CtfPacket *packet = stop.packet;
	const CtfPacket *first = ctf_stream_part(audit->stream, stop.part)->file->first;
	if (packet->has_foreign_uuid && !ctf_stream_part(audit->stream, stop.part)->file->has_foreign_uuid)
		object(audit, stop, 0, "the packet's UUID is not the metadata's");
	if (packet->plan != first->plan ||
	    packet->values[CTF_ROLE_STREAM_ID] != first->values[CTF_ROLE_STREAM_ID])
		object(audit, stop, 0, "the packet belongs to another stream than the file's first");
	if (!ctf_packet_stands_alone(packet) || packet->value_bits[CTF_ROLE_END_TIMESTAMP] != 64)
		return;
	const uint64_t begin = packet->values[CTF_ROLE_TIMESTAMP];
	const uint64_t end = packet->values[CTF_ROLE_END_TIMESTAMP];
	if (end < begin && end == 0)
		object(audit, stop, 0, "the packet's end time is 0: the tracer never closed it");
	else if (end < begin)
		object(audit, stop, 0,
		       "the packet ends, at cycle %" G_GUINT64_FORMAT ", before it begins, at %" G_GUINT64_FORMAT,
		       end, begin);
}

static void audit_succession(const Audit *audit, const CtfPacket *previous, CtfStop stop)
{
	const CtfRole losses = CTF_ROLE_DISCARDED_EVENTS;
	if (stop.packet && stop.packet->plan == previous->plan &&
	    ctf_packet_count_fell(stop.packet, losses, previous->values[losses]))
		object(audit, stop, 0,
		       "the packet's count of discarded events falls from %" G_GUINT64_FORMAT
		       " to %" G_GUINT64_FORMAT,
		       previous->values[losses], stop.packet->values[losses]);
	const CtfRole role = CTF_ROLE_SEQUENCE_NUMBER;
	if (stop.packet && stop.packet->plan == previous->plan && ctf_packet_has(stop.packet, role) &&
	    ctf_packet_count_since(stop.packet, role, previous->values[role]) == 0)
		object(audit, stop, 0,
		       "the packet's sequence number, %" G_GUINT64_FORMAT ", does not rise from %" G_GUINT64_FORMAT,
		       stop.packet->values[role], previous->values[role]);
}

/* Packets without events are in no chunk. */
static void audit_empty_packets(const Audit *audit, CtfStop from)
{
	g_auto(CtfStop) stop = ctf_stop_copy(from);
	while (stop.packet && !ctf_packet_has_events(stop.packet)) {
		audit_packet(audit, stop);
		g_autoptr(CtfPacket) previous = ctf_packet_ref(stop.packet);
		ctf_stop_advance(&stop, audit->stream, NULL);
		audit_succession(audit, previous, stop);
	}
}

static TwTime time_at(const TwChunk *chunk, uint32_t index)
{
	return tw_record_time(chunk, &chunk->records[index]);
}

static void audit_first_event(const Audit *audit, const CtfChunk *self)
{
	const CtfStop stop = self->passage->stop;
	const TwChunk *chunk = &self->chunk;
	if (!ctf_packet_stands_alone(stop.packet) || !chunk->records[0].type)
		return;
	const TwTime begin =
		ctf_timebase_time(&stop.packet->plan->timebase, stop.packet->values[CTF_ROLE_TIMESTAMP]);
	if (time_at(chunk, 0) < begin)
		object(audit, stop, stop.packet->events_start, "the event is %s earlier than its packet's begin time",
		       tw_format_duration(tw_time_between(time_at(chunk, 0), begin), TW_CHARSET_ASCII).text);
}

static void audit_last_event(const Audit *audit, const CtfChunk *self)
{
	const CtfStop stop = self->passage->stop;
	const TwChunk *chunk = &self->chunk;
	uint32_t count = chunk->count;
	while (count > 0 && !chunk->records[count - 1].type)
		count--;
	TwTime end = 0;
	if (count > 0 && stop.packet->value_bits[CTF_ROLE_END_TIMESTAMP] == 64 &&
	    ctf_packet_end_time(stop.packet, 0, &end) && time_at(chunk, count - 1) > end)
		object(audit, stop, self->origin + chunk->records[count - 1].start,
		       "the event is %s later than its packet's end time",
		       tw_format_duration(tw_time_between(end, time_at(chunk, count - 1)), TW_CHARSET_ASCII).text);
}

static void audit_index(const Audit *audit, const CtfPacketFile *file)
{
	CtfIndexEntry entry;
	for (uint64_t rank = 0;
	     rank < ctf_lttng_index_count(file->index) && ctf_lttng_index_entry(file->index, rank, &entry);
	     rank++) {
		g_autoptr(CtfPacket) packet = ctf_packet_file_indexed(file, entry);
		if (packet)
			continue;
		g_ptr_array_add(audit->notices,
		                tw_notice_new(TW_NOTICE_REMARK, tw_file_path(file->file), TW_NO_OFFSET,
		                              "entry %" G_GUINT64_FORMAT
		                              " of its index disagrees with the packet that it names; if the index "
		                              "is not stale, that packet is garbled",
		                              rank));
		return;
	}
}

void ctf_audit(const TwStream *stream, const TwChunk *chunk, GPtrArray *notices)
{
	const Audit audit = { (const CtfStream *)stream, notices };
	const CtfChunk *self = (const CtfChunk *)chunk;
	if (!chunk) {
		for (guint i = 0; i < audit.stream->parts->len; i++) {
			const CtfPart *part = ctf_stream_part(audit.stream, i);
			if (part->file->index && part->first == part->file->first)
				audit_index(&audit, part->file);
		}
		audit_empty_packets(&audit, (CtfStop){ 0, ctf_stream_part(audit.stream, 0)->first });
		return;
	}
	if (!self->passage)
		return;
	if (self->starts_packet) {
		audit_packet(&audit, self->passage->stop);
		audit_first_event(&audit, self);
	}
	if (self->is_last || self->next_stop.packet) {
		audit_last_event(&audit, self);
		audit_succession(&audit, self->passage->stop.packet, self->passage->next);
		audit_empty_packets(&audit, self->passage->next);
	}
}
