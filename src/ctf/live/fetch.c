/* Copying the packets that streams have offered. One that cannot be written yet stays with the relay. */
#include "ctf/live/receiver_private.h"

/* New streams are asked for, and promises made, between slices. */
#define SLICE (5 * G_TIME_SPAN_MILLISECOND)
#define METADATA_PATIENCE (5 * G_TIME_SPAN_SECOND)

static TwRange offered_span(const CtfRemoteStream *stream)
{
	const CtfRelayIndex *index = &stream->index;
	return (TwRange){ ctf_remote_trace_time(stream->trace, index->class_id, index->begin),
		              ctf_remote_trace_time(stream->trace, index->class_id, index->end) };
}

/* Metadata that cannot be read is most likely only half there, so packets wait a while for the rest. */
static bool waits_for_metadata(const CtfReceiver *receiver, CtfRemoteTrace *trace)
{
	if (trace->is_unsaved || trace->wants_metadata)
		return true;
	if (!trace->fault || trace->is_given_up)
		return false;
	const TwDeadline now = g_get_monotonic_time();
	if (trace->faulty_since == 0)
		trace->faulty_since = now;
	if (!trace->has_metadata_ended && now - trace->faulty_since < METADATA_PATIENCE)
		return true;
	trace->is_given_up = true;
	ctf_receiver_tell(receiver, "%s events of %s cannot be read: %s", trace->spooled ? "some" : "the",
	                  trace->relay_path, trace->fault);
	return false;
}

static CtfRemoteStream *furthest_behind(const CtfReceiver *receiver)
{
	CtfRemoteStream *furthest = NULL;
	for (guint i = 0; i < receiver->streams->len; i++) {
		CtfRemoteStream *stream = g_ptr_array_index(receiver->streams, i);
		if (stream->has_packet && stream->put_off != receiver->turn_number &&
		    (!furthest || stream->until < furthest->until) && !waits_for_metadata(receiver, stream->trace))
			furthest = stream;
	}
	return furthest;
}

static void pass_packet(CtfReceiver *receiver, CtfRemoteStream *stream)
{
	stream->has_packet = false;
	stream->may_have_more = true;
	ctf_receiver_advance(receiver, stream, offered_span(stream).end);
	receiver->turn.has_progressed = true;
	receiver->turn.has_changed = true;
}

static void store_packet(CtfReceiver *receiver, CtfRemoteStream *stream, const GByteArray *packet)
{
	GError *error = NULL;
	if (ctf_spool_write_packet(stream->spooled, &stream->index, offered_span(stream), packet, &error))
		pass_packet(receiver, stream);
	ctf_receiver_note_write(receiver, error);
}

static bool copy_packet(CtfReceiver *receiver, CtfRemoteStream *stream, GError **error)
{
	CtfRemoteTrace *trace = stream->trace;
	if (trace->spooled && !stream->spooled)
		stream->spooled = ctf_spool_claim_stream(trace->spooled, stream->channel);
	if (!stream->spooled || stream->ahead.has_offered ||
	    ctf_spool_skip_packet(stream->spooled, &stream->index)) {
		pass_packet(receiver, stream);
		return true;
	}
	if (stream->ahead.is_cut_off) {
		store_packet(receiver, stream, stream->ahead.last_packet);
		return true;
	}
	CtfFetchStatus status = CTF_FETCH_DONE;
	if (!ctf_relay_get_packet(receiver->link, stream->id, &stream->index, receiver->packet, &status, error))
		return false;
	stream->has_resumed = true;
	if (status == CTF_FETCH_DONE) {
		ctf_ahead_note_copied(stream, receiver->packet);
		store_packet(receiver, stream, receiver->packet);
	} else if (status == CTF_FETCH_GONE) {
		if (!stream->has_told_loss)
			ctf_receiver_tell(receiver, "events are missing from %s of %s: the relay no longer has them",
			                  stream->channel, trace->relay_path);
		stream->has_told_loss = true;
		pass_packet(receiver, stream);
	} else {
		trace->wants_metadata |= status == CTF_FETCH_AFTER_METADATA;
		stream->put_off = receiver->turn_number;
	}
	return true;
}

bool ctf_receiver_fetch(CtfReceiver *receiver, GError **error)
{
	const TwDeadline deadline = g_get_monotonic_time() + SLICE;
	while (ctf_receiver_may_write(receiver) && !ctf_spool_is_overfull(receiver->spool)) {
		CtfRemoteStream *stream = furthest_behind(receiver);
		if (!stream)
			break;
		if (!copy_packet(receiver, stream, error) ||
		    (!stream->has_packet && !ctf_ahead_find_next(receiver, stream, error)) ||
		    !ctf_receiver_serve_metadata(receiver, stream->trace, error))
			return false;
		if (g_get_monotonic_time() >= deadline)
			break;
	}
	return true;
}
