/*
 * Reading a backlog without asking for its indexes.
 *
 * When a program with buffers of its own ends, lttng-relayd 2.13 takes the next request for an index as a
 * reason to close the stream's files, and answers that the stream is over, whatever is unread. Until that
 * request it still serves any range of the file. So a stream that is behind follows the sizes in its packets'
 * headers to the end of the file, and only then goes through the indexes, passing over what it has.
 *
 * This is done only while the last answer was a packet's index: after any other the relay may have no file
 * open, and would crash. And it is done only when behind, since the relay logs each read past the end.
 */
#include <string.h>

#include "ctf/live/receiver_private.h"
#include "ctf/packet/packet.h"

#define BEHIND_AFTER (20 * G_TIME_SPAN_MILLISECOND)

/* How LTTng-UST begins a packet. ctf_ahead_note_copied() checks that a stream is like this. */
enum {
	AT_BEGIN = 32,
	AT_END = 40,
	AT_PACKET_BITS = 56,
	HEAD_SIZE = 64
};

static uint64_t number_at(const GByteArray *head, size_t at, bool is_swapped)
{
	uint64_t value = 0;
	memcpy(&value, head->data + at, sizeof value);
	return is_swapped ? GUINT64_SWAP_LE_BE(value) : value;
}

/* Fills in the size and times. */
static bool read_head(const GByteArray *head, CtfRelayIndex *index)
{
	if (head->len < HEAD_SIZE)
		return false;
	uint32_t magic = 0;
	memcpy(&magic, head->data, sizeof magic);
	const bool is_swapped = magic == CTF_SWAPPED_MAGIC;
	index->begin = number_at(head, AT_BEGIN, is_swapped);
	index->end = number_at(head, AT_END, is_swapped);
	index->size = number_at(head, AT_PACKET_BITS, is_swapped) / 8;
	return (is_swapped || magic == CTF_MAGIC) && index->size >= HEAD_SIZE &&
	       index->size <= CTF_RELAY_MAX_PACKET_SIZE;
}

void ctf_ahead_note_copied(CtfRemoteStream *stream, const GByteArray *packet)
{
	CtfRelayIndex head;
	stream->ahead.is_possible = stream->trace->is_fleeting && read_head(packet, &head) &&
	                            head.size == stream->index.size && head.begin == stream->index.begin &&
	                            head.end == stream->index.end;
}

void ctf_ahead_note_answer(CtfRemoteStream *stream)
{
	CtfReadAhead *ahead = &stream->ahead;
	if (stream->has_packet) {
		/* Offsets start over in each of the relay's files, so the times must agree too. */
		ahead->has_offered = ahead->furthest.size > 0 && stream->index.offset <= ahead->furthest.offset &&
		                     stream->index.end <= ahead->furthest.end;
		if (!ahead->has_offered) {
			ahead->furthest.size = 0;
			g_clear_pointer(&ahead->last_packet, g_byte_array_unref);
		}
	} else if (!stream->has_ended) {
		ahead->caught_up = g_get_monotonic_time();
	} else if (ahead->last_packet) {
		ahead->is_cut_off = true;
		ahead->has_offered = false;
		stream->has_ended = false;
		stream->has_packet = true;
		stream->index = ahead->last;
		stream->trace->wants_metadata = true;
	}
}

/* Leaves `next` with no size if the file has no packet after `index`. */
static bool peek_after(CtfReceiver *receiver, const CtfRemoteStream *stream, const CtfRelayIndex *index,
                       CtfRelayIndex *next, GError **error)
{
	*next = *index;
	next->offset = index->offset + index->size;
	next->size = HEAD_SIZE;
	CtfFetchStatus status = CTF_FETCH_DONE;
	if (!ctf_relay_get_packet(receiver->link, stream->id, next, receiver->packet, &status, error))
		return false;
	if (status != CTF_FETCH_DONE || !read_head(receiver->packet, next))
		next->size = 0;
	return true;
}

/* The newest packet may be there before its metadata, so it is stored only if no index is to come for it. */
static bool put_by_last(CtfReceiver *receiver, CtfRemoteStream *stream, const CtfRelayIndex *last,
                        GError **error)
{
	g_autoptr(GByteArray) packet = g_byte_array_new();
	CtfFetchStatus status = CTF_FETCH_DONE;
	if (!ctf_relay_get_packet(receiver->link, stream->id, last, packet, &status, error))
		return false;
	if (status == CTF_FETCH_DONE) {
		stream->ahead.last = *last;
		stream->ahead.last_packet = g_steal_pointer(&packet);
	}
	return true;
}

bool ctf_ahead_find_next(CtfReceiver *receiver, CtfRemoteStream *stream, GError **error)
{
	CtfReadAhead *ahead = &stream->ahead;
	if (ahead->is_cut_off) {
		stream->has_ended = true;
		stream->may_have_more = false;
		return true;
	}
	if (!ahead->is_possible || g_get_monotonic_time() - ahead->caught_up < BEHIND_AFTER)
		return ctf_receiver_ask(receiver, &stream, 1, error);
	g_clear_pointer(&ahead->last_packet, g_byte_array_unref);
	CtfRelayIndex next;
	CtfRelayIndex after = { .size = 0 };
	if (!peek_after(receiver, stream, ahead->furthest.size > 0 ? &ahead->furthest : &stream->index, &next,
	                error) ||
	    (next.size > 0 && !peek_after(receiver, stream, &next, &after, error)))
		return false;
	if (after.size > 0) {
		ahead->furthest = next;
		ahead->has_offered = false;
		stream->index = next;
		stream->has_packet = true;
		stream->may_have_more = false;
		stream->trace->wants_metadata = true;
		return true;
	}
	ahead->caught_up = g_get_monotonic_time();
	return (next.size == 0 || put_by_last(receiver, stream, &next, error)) &&
	       ctf_receiver_ask(receiver, &stream, 1, error);
}
