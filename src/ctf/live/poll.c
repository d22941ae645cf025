/*
 * Asking streams what they have. Each question costs the relay as much as a small packet, so of hundreds of
 * idle streams a turn asks only those that hold time back, and a few others in rotation. When the former
 * move, the next turn follows at once and takes the next.
 */
#include "ctf/live/receiver_private.h"

enum {
	LAGGARDS_ASKED = 12,
	OTHERS_ASKED = 4
};

static void take_index(CtfReceiver *receiver, CtfRemoteStream *stream, const CtfRelayIndex *index)
{
	CtfRemoteTrace *trace = stream->trace;
	trace->wants_metadata |= index->has_new_metadata;
	stream->asked = receiver->turn_number;
	stream->has_packet = index->status == CTF_INDEX_PACKET;
	stream->has_resumed |= !stream->has_packet;
	stream->has_ended = index->status == CTF_INDEX_ENDED || index->status == CTF_INDEX_FAILED;
	receiver->turn.has_changed |= stream->may_have_more || stream->has_packet || stream->has_ended;
	receiver->turn.has_progressed |= stream->has_ended;
	stream->may_have_more = false;
	if (stream->has_packet)
		stream->index = *index;
	ctf_ahead_note_answer(stream);
	if (index->status == CTF_INDEX_BEACON)
		ctf_receiver_advance(receiver, stream, ctf_remote_trace_time(trace, index->class_id, index->end));
	if (index->status == CTF_INDEX_FAILED)
		ctf_receiver_tell(receiver, "the relay cannot read on in %s of %s; its log may say why",
		                  stream->channel, trace->relay_path);
}

/* A relay forgets a stream that it has delivered whole, and goes on knowing one that it has cut short. */
static bool look_for_lost_end(const CtfReceiver *receiver, const CtfRemoteStream *stream, GError **error)
{
	CtfRemoteTrace *trace = stream->trace;
	if (!trace->is_fleeting || trace->has_told_of_lost_end)
		return true;
	CtfRelayIndex again;
	if (!ctf_relay_get_indexes(receiver->link, &stream->id, 1, &again, error))
		return false;
	trace->has_told_of_lost_end = again.status == CTF_INDEX_ENDED;
	if (trace->has_told_of_lost_end)
		ctf_receiver_tell(
			receiver,
			"the last events of %s may be missing: lttng-relayd 2.13 cut it short when the program "
			"ended; the relay's own files are whole, and per-user buffers avoid this",
			trace->relay_path);
	return true;
}

bool ctf_receiver_ask(CtfReceiver *receiver, CtfRemoteStream *const *streams, size_t count, GError **error)
{
	for (size_t first = 0; first < count; first += CTF_RELAY_MAX_BATCH) {
		const size_t batch = MIN(count - first, CTF_RELAY_MAX_BATCH);
		uint64_t ids[CTF_RELAY_MAX_BATCH];
		CtfRelayIndex indexes[CTF_RELAY_MAX_BATCH];
		for (size_t i = 0; i < batch; i++)
			ids[i] = streams[first + i]->id;
		if (!ctf_relay_get_indexes(receiver->link, ids, batch, indexes, error))
			return false;
		for (size_t i = 0; i < batch; i++) {
			take_index(receiver, streams[first + i], &indexes[i]);
			if (indexes[i].status == CTF_INDEX_ENDED &&
			    !look_for_lost_end(receiver, streams[first + i], error))
				return false;
		}
	}
	return true;
}

static int compare_asked(gconstpointer a_element, gconstpointer b_element)
{
	const CtfRemoteStream *a = *(CtfRemoteStream *const *)a_element;
	const CtfRemoteStream *b = *(CtfRemoteStream *const *)b_element;
	return (a->asked > b->asked) - (a->asked < b->asked);
}

static int compare_until(gconstpointer a_element, gconstpointer b_element)
{
	const CtfRemoteStream *a = *(CtfRemoteStream *const *)a_element;
	const CtfRemoteStream *b = *(CtfRemoteStream *const *)b_element;
	return a->until == b->until ? compare_asked(a_element, b_element) : a->until < b->until ? -1 : 1;
}

/* Moves the first `count` of `from`, in `order`, to `to`. */
static void move_first(GPtrArray *from, GCompareFunc order, guint count, GPtrArray *to)
{
	count = MIN(count, from->len);
	g_ptr_array_sort(from, order);
	for (guint i = 0; i < count; i++)
		g_ptr_array_add(to, g_ptr_array_index(from, i));
	if (count > 0)
		g_ptr_array_remove_range(from, 0, count);
}

bool ctf_receiver_poll(CtfReceiver *receiver, GError **error)
{
	const TwDeadline overdue = g_get_monotonic_time() - ctf_receiver_patience(receiver) / 1000;
	g_autoptr(GPtrArray) chosen = g_ptr_array_new();
	g_autoptr(GPtrArray) awaited = g_ptr_array_new();
	g_autoptr(GPtrArray) others = g_ptr_array_new();
	for (guint i = 0; i < receiver->streams->len; i++) {
		CtfRemoteStream *stream = g_ptr_array_index(receiver->streams, i);
		if (stream->has_packet || stream->has_ended)
			continue;
		if (stream->may_have_more)
			g_ptr_array_add(chosen, stream);
		else
			g_ptr_array_add(stream->advanced > overdue ? awaited : others, stream);
	}
	const guint wanted = chosen->len + LAGGARDS_ASKED + OTHERS_ASKED;
	move_first(awaited, compare_until, LAGGARDS_ASKED, chosen);
	g_ptr_array_extend(others, awaited, NULL, NULL);
	move_first(others, compare_asked, wanted - chosen->len, chosen);
	return ctf_receiver_ask(receiver, (CtfRemoteStream **)chosen->pdata, chosen->len, error);
}
