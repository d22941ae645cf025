#include "ctf/grow/tail.h"

#include "ctf/assemble.h"
#include "ctf/grow/written.h"
#include "ctf/packet/seek.h"
#include "ctf/scan.h"

enum {
	SAMPLE_BYTES = 128,
	/* So much is searched again, in case a header was half written. */
	USUAL_HEADER_BYTES = 512,
	/* Tracers number their event types in turn. An id so far beyond the last is garbled. */
	MOST_UNDECLARED_TYPES = 4096,
};

static bool may_yet_be_declared(const CtfScan *scan, const CtfPacket *packet)
{
	const CtfStreamPlan *plan = packet->plan;
	const uint64_t highest = plan->event_count ? plan->events[plan->event_count - 1].event_class->id : 0;
	TwTime end = 0;
	if (!scan->is_undeclared ||
	    scan->undeclared_id - MIN(highest, scan->undeclared_id) > MOST_UNDECLARED_TYPES)
		return false;
	return !ctf_packet_stands_alone(packet) || !ctf_packet_end_time(packet, scan->undeclared_clock, &end) ||
	       (scan->undeclared_clock >= packet->values[CTF_ROLE_TIMESTAMP] &&
	        ctf_timebase_time(&plan->timebase, scan->undeclared_clock) <=
	            tw_time_add(end, CTF_TOLERATED_OVERSHOOT));
}

/* Whether the packet must wait: for its first event if it is a whole capture, or else for metadata. */
static bool has_unreadable_event(const CtfTail *tail, CtfPacket *packet)
{
	CtfStream *stream = ctf_stream_new(tail->trace, packet, tail->file->schema);
	ctf_stream_add_part(stream, tail->file, packet);
	const CtfPassage passage = { .stop = { 0, packet }, .limit = packet->events_end };
	CtfBit bit = packet->events_start;
	uint64_t clock = packet->values[CTF_ROLE_TIMESTAMP];
	bool waits = !ctf_packet_has_size(packet) && ctf_event_is_cut(stream, &passage, bit);
	for (bool goes_on = ctf_packet_has_size(packet); goes_on && bit < packet->events_end;) {
		g_auto(CtfScan) scan = ctf_scan(stream, &passage, bit, clock);
		waits = may_yet_be_declared(&scan, packet);
		goes_on = !scan.fault;
		bit = scan.end;
		clock = scan.count ? ctf_scan_cycles(&scan, scan.count - 1) : clock;
	}
	stream->stream.ops->free(&stream->stream);
	return waits;
}

/* Where the file was made long beforehand, a packet is whole once it has no zeros left to fill. */
static bool is_whole(CtfTail *tail, const CtfPacket *packet, uint64_t size)
{
	if (ctf_packet_end(packet) > size)
		return false;
	if (tail->written <= ctf_packet_end(packet) && size - ctf_packet_end(packet) >= CTF_TELLING_ZEROS) {
		/* Samples can miss a packet that is mostly padding. */
		const uint64_t written = ctf_written_end(tail->file->file, ctf_packet_end(packet), size);
		if (written > ctf_packet_end(packet))
			tail->written = written;
		else
			tail->set_aside = size;
	}
	return ctf_packet_end(packet) > tail->set_aside ||
	       tail->written >= packet->offset + (packet->events_end + 7) / 8;
}

/* A payload can look like a header, but hardly like a later one of this very stream. */
static bool may_follow(const CtfTail *tail, const CtfPacket *packet)
{
	const CtfPacket *known = tail->last ? tail->last : tail->file->first;
	return packet->values[CTF_ROLE_STREAM_ID] == known->values[CTF_ROLE_STREAM_ID] &&
	       (packet->values[CTF_ROLE_SEQUENCE_NUMBER] > known->values[CTF_ROLE_SEQUENCE_NUMBER] ||
	        packet->values[CTF_ROLE_TIMESTAMP] != known->values[CTF_ROLE_TIMESTAMP] ||
	        !ctf_packet_has(packet, CTF_ROLE_TIMESTAMP));
}

/* What is not a whole packet is damage, not merely unfinished, once a whole packet follows it. */
static CtfPacket *find_beyond_damage(CtfTail *tail, uint64_t offset, uint64_t size)
{
	uint64_t from = MAX(offset + 1, tail->searched_to);
	tail->searched_to = MAX(from, tail->written - MIN(tail->written, USUAL_HEADER_BYTES));
	for (CtfPacket *packet = NULL; (packet = ctf_packet_file_find_header(tail->file, from, tail->written));) {
		from = packet->offset + 1;
		if (may_follow(tail, packet)) {
			tail->searched_to = MIN(tail->searched_to, packet->offset);
			if (is_whole(tail, packet, size))
				return packet;
		}
		ctf_packet_unref(packet);
	}
	return NULL;
}

static CtfPacket *find_whole(CtfTail *tail, uint64_t offset, uint64_t size)
{
	if (offset >= size)
		return NULL;
	g_autoptr(CtfPacket) packet = ctf_packet_file_at(tail->file, offset);
	if (packet && is_whole(tail, packet, size))
		return g_steal_pointer(&packet);
	if (tail->written <= offset && size - offset >= CTF_TELLING_ZEROS)
		tail->set_aside = size;
	return find_beyond_damage(tail, offset, size);
}

static bool begins_another_stream(const CtfTail *tail, const CtfPacket *packet)
{
	return tail->sample && !ctf_needs_sequential_reading(tail->file->first) &&
	       ctf_packet_stands_alone(packet) && ctf_packet_steps_back(tail->last, packet);
}

/* From `offset`. Those larger than `largest_checked` are taken on trust. Returns where they end. */
static uint64_t take_packets(CtfTail *tail, uint64_t offset, uint64_t size, uint64_t largest_checked)
{
	tail->opening = TW_TIME_MAX;
	for (;;) {
		g_autoptr(CtfPacket) packet = find_whole(tail, offset, size);
		if (!packet)
			break;
		tail->awaits_metadata = packet->size <= largest_checked && has_unreadable_event(tail, packet);
		tail->steps_back = begins_another_stream(tail, packet);
		if (tail->awaits_metadata || tail->steps_back)
			break;
		if (ctf_packet_has_events(packet))
			tail->opening = MIN(tail->opening, packet->opening);
		offset = ctf_packet_end(packet);
		ctf_packet_unref(tail->last);
		tail->last = g_steal_pointer(&packet);
	}
	return tail->last ? ctf_packet_end(tail->last) : 0;
}

static GBytes *read_sample(const CtfTail *tail, size_t length)
{
	uint8_t bytes[SAMPLE_BYTES];
	return g_bytes_new(bytes, tw_file_read(tail->file->file, tail->sample_offset, bytes, length));
}

static void set_taken(CtfTail *tail, uint64_t taken)
{
	tw_file_set_size(tail->file->file, taken);
	if (taken == 0)
		return;
	const bool is_capture = !ctf_packet_has_size(tail->last);
	tail->sample_offset = is_capture ? taken - MIN(taken, SAMPLE_BYTES) : tail->last->offset;
	g_bytes_unref(tail->sample);
	tail->sample = read_sample(tail, MIN(taken - tail->sample_offset, SAMPLE_BYTES));
}

static uint64_t open_capture(CtfTail *tail)
{
	tw_file_set_size(tail->file->file, tail->written);
	g_autoptr(CtfPacket) packet = ctf_packet_file_at(tail->file, tail->file->first->offset);
	if (!packet || !ctf_packet_has_events(packet) || has_unreadable_event(tail, packet))
		return 0;
	ctf_packet_unref(tail->file->first);
	tail->file->first = ctf_packet_ref(packet);
	tail->last = g_steal_pointer(&packet);
	return tail->written;
}

static uint64_t open_packets(CtfTail *tail, uint64_t size, uint64_t reach)
{
	CtfPacketFile *file = tail->file;
	const uint64_t checked_from = MAX(tail->written - MIN(reach, tail->written), file->first->offset + 1);
	/* Zeros that were set aside are not worth searching. */
	tw_file_set_size(file->file, MAX(tail->written, MIN(size, ctf_packet_end(file->first))));
	g_autoptr(CtfPacket) start = ctf_packet_file_before(file, file->first, checked_from);
	if (start->offset > file->first->offset)
		tail->last = ctf_packet_file_before(file, file->first, start->offset);
	tw_file_set_size(file->file, size);
	const uint64_t taken = take_packets(tail, start->offset, size, 4 * reach);
	ctf_packet_file_forget(file);
	return MIN(taken, tail->last && tail->last->offset >= start->offset ? size : start->offset);
}

CtfTail *ctf_tail_open(const TwTrace *trace, const CtfSchema *schema, TwFile *data, uint64_t reach,
                       GPtrArray *notices)
{
	CtfTail *tail = g_new0(CtfTail, 1);
	const uint64_t size = tw_file_size(data);
	tail->trace = trace;
	tail->trusts_metadata = reach == 0;
	tail->written = ctf_written_end(data, 0, size);
	if (tail->written == 0)
		tw_file_set_size(data, 0);
	tail->file = ctf_packet_file_new(schema, data, true, notices);
	uint64_t taken = 0;
	/* Metadata that declares no event yet may not say what a packet is like either. */
	if (tail->file->first && trace->event_type_count > 0)
		taken = ctf_packet_has_size(tail->file->first) ? open_packets(tail, size, reach) : open_capture(tail);
	set_taken(tail, taken);
	return tail;
}

void ctf_tail_free(CtfTail *tail)
{
	if (!tail)
		return;
	g_bytes_unref(tail->sample);
	ctf_packet_unref(tail->last);
	ctf_packet_file_unref(tail->file);
	g_free(tail);
}

bool ctf_tail_is_intact(const CtfTail *tail, uint64_t size)
{
	g_autoptr(GBytes) sample = read_sample(tail, g_bytes_get_size(tail->sample));
	return size >= ctf_tail_taken(tail) && g_bytes_equal(sample, tail->sample);
}

void ctf_tail_take(CtfTail *tail, uint64_t size)
{
	const uint64_t taken = ctf_tail_taken(tail);
	tail->opening = TW_TIME_MAX;
	if (size == taken || tail->awaits_metadata || tail->steps_back)
		return;
	tail->written = ctf_written_end(tail->file->file, taken, size);
	if (!ctf_packet_has_size(tail->last)) {
		set_taken(tail, tail->written);
		return;
	}
	tw_file_set_size(tail->file->file, size);
	const uint64_t end = take_packets(tail, taken, size, tail->trusts_metadata ? 0 : UINT64_MAX);
	set_taken(tail, MAX(end > size ? 0 : end, taken));
}

void ctf_tail_take_rest(CtfTail *tail, uint64_t size)
{
	tw_file_set_size(tail->file->file, MAX(size, ctf_tail_taken(tail)));
}

void ctf_tail_hold_all(CtfTail *tail)
{
	tw_file_set_size(tail->file->file, 0);
	tail->awaits_metadata = true;
}
