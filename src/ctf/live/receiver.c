#include "base/text.h"
#include "ctf/live/receiver_private.h"
#include "trace/feed.h"

#define IDLE_REST (8 * G_TIME_SPAN_MILLISECOND)
#define SHORTEST_REST G_TIME_SPAN_MILLISECOND
/* This keeps the relay's work about the same, however many streams are watched closely. */
#define REST_FOR_EACH_STREAM (G_TIME_SPAN_MILLISECOND / 4)
#define WRITE_RETRY_INTERVAL (500 * G_TIME_SPAN_MILLISECOND)

void ctf_receiver_tell(const CtfReceiver *receiver, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *message = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	g_autofree char *safe = tw_text_safe(message);
	receiver->listener.on_message(receiver->listener.context, safe);
}

bool ctf_receiver_may_write(const CtfReceiver *receiver)
{
	return !receiver->write_error || g_get_monotonic_time() >= receiver->write_again;
}

void ctf_receiver_note_write(CtfReceiver *receiver, GError *error)
{
	g_clear_error(&receiver->write_error);
	receiver->write_error = error;
	if (error)
		receiver->write_again = g_get_monotonic_time() + WRITE_RETRY_INTERVAL;
}

bool ctf_receiver_serve_metadata(CtfReceiver *receiver, CtfRemoteTrace *trace, GError **error)
{
	if (!ctf_remote_trace_fetch_metadata(trace, receiver->link, receiver->spool, error))
		return false;
	if (trace->is_unsaved && ctf_receiver_may_write(receiver)) {
		GError *failure = NULL;
		receiver->turn.has_changed |= ctf_remote_trace_save_metadata(trace, &failure);
		ctf_receiver_note_write(receiver, failure);
	}
	return true;
}

void ctf_receiver_advance(CtfReceiver *receiver, CtfRemoteStream *stream, TwTime until)
{
	if (until <= stream->until)
		return;
	stream->until = until;
	stream->advanced = g_get_monotonic_time();
	receiver->turn.has_progressed = true;
	receiver->turn.has_changed = true;
}

static void free_stream(CtfRemoteStream *stream)
{
	g_clear_pointer(&stream->ahead.last_packet, g_byte_array_unref);
	g_free(stream->channel);
	g_free(stream);
}

static CtfRemoteTrace *trace_for(CtfReceiver *receiver, const CtfAttachment *session,
                                 const CtfStreamRecord *record)
{
	for (guint i = receiver->traces->len; i-- > 0;) {
		CtfRemoteTrace *trace = g_ptr_array_index(receiver->traces, i);
		if (trace->id == record->trace_id && trace->session == session)
			return trace;
	}
	CtfRemoteTrace *trace = ctf_remote_trace_new(record, session, receiver->spool);
	g_ptr_array_add(receiver->traces, trace);
	return trace;
}

static void add_stream(CtfReceiver *receiver, const CtfAttachment *session, const CtfStreamRecord *record)
{
	if (g_hash_table_contains(receiver->stream_ids, &record->id))
		return;
	CtfRemoteTrace *trace = trace_for(receiver, session, record);
	if (record->is_metadata) {
		trace->has_metadata_stream = true;
		trace->metadata_stream = record->id;
		trace->wants_metadata = true;
		return;
	}
	CtfRemoteStream *stream = g_new0(CtfRemoteStream, 1);
	stream->id = record->id;
	stream->trace = trace;
	stream->channel = g_strdup(record->channel);
	stream->until = TW_TIME_MIN;
	stream->advanced = g_get_monotonic_time();
	stream->may_have_more = true;
	trace->stream_count++;
	g_ptr_array_add(receiver->streams, stream);
	g_hash_table_add(receiver->stream_ids, &stream->id);
}

static bool take_announced(CtfReceiver *receiver, const CtfAttachment *session, GError **error)
{
	if (session->announced->len == 0)
		return true;
	if (receiver->streams->len + receiver->traces->len + session->announced->len > CTF_RELAY_MAX_STREAMS)
		return tw_fail(error, TW_ERROR_INVALID, "the relay announces more than %d streams",
		               CTF_RELAY_MAX_STREAMS);
	for (guint i = 0; i < session->announced->len; i++)
		add_stream(receiver, session, &g_array_index(session->announced, CtfStreamRecord, i));
	g_array_set_size(session->announced, 0);
	receiver->turn.has_progressed = true;
	receiver->turn.has_changed = true;
	return true;
}

CtfReceiver *ctf_receiver_new(const CtfRelayUrl *url, CtfSpool *spool, GCancellable *cancellable,
                              CtfReceiverListener listener, GError **error)
{
	GArray *sessions = NULL;
	CtfRelayLink *link = ctf_relay_attach_all(url, cancellable, &sessions, error);
	if (!link)
		return NULL;
	ctf_relay_link_be_patient(link, listener.on_silence, listener.context);
	CtfReceiver *receiver = g_new0(CtfReceiver, 1);
	receiver->link = link;
	receiver->spool = spool;
	receiver->listener = listener;
	receiver->sessions = sessions;
	receiver->traces = g_ptr_array_new_with_free_func((GDestroyNotify)ctf_remote_trace_free);
	receiver->streams = g_ptr_array_new_with_free_func((GDestroyNotify)free_stream);
	receiver->stream_ids = g_hash_table_new(g_int64_hash, g_int64_equal);
	receiver->packet = g_byte_array_new();
	for (guint i = 0; i < sessions->len; i++) {
		if (!take_announced(receiver, &g_array_index(sessions, CtfAttachment, i), error)) {
			ctf_receiver_free(receiver);
			return NULL;
		}
	}
	return receiver;
}

void ctf_receiver_free(CtfReceiver *receiver)
{
	if (!receiver)
		return;
	ctf_relay_link_free(receiver->link);
	g_hash_table_unref(receiver->stream_ids);
	g_ptr_array_unref(receiver->streams);
	g_ptr_array_unref(receiver->traces);
	g_array_unref(receiver->sessions);
	g_byte_array_unref(receiver->packet);
	g_clear_error(&receiver->write_error);
	g_free(receiver);
}

static bool serve_all_metadata(CtfReceiver *receiver, GError **error)
{
	for (guint i = 0; i < receiver->traces->len; i++)
		if (!ctf_receiver_serve_metadata(receiver, g_ptr_array_index(receiver->traces, i), error))
			return false;
	return true;
}

static bool learn_new_streams(CtfReceiver *receiver, GError **error)
{
	for (guint i = 0; i < receiver->sessions->len; i++) {
		CtfAttachment *session = &g_array_index(receiver->sessions, CtfAttachment, i);
		if (session->has_ended)
			continue;
		CtfSessionStatus status = CTF_SESSION_GOES_ON;
		if (!ctf_relay_get_new_streams(receiver->link, session->id, &status, session->announced, error) ||
		    !take_announced(receiver, session, error))
			return false;
		session->has_ended = status != CTF_SESSION_GOES_ON;
		if (status == CTF_SESSION_FAILED)
			ctf_receiver_tell(receiver, "the relay cannot list the session's new streams, so any that "
			                            "begin from now on will be missing; its log may say why");
	}
	return true;
}

static void forget_ended(CtfReceiver *receiver)
{
	for (guint i = receiver->streams->len; i-- > 0;) {
		CtfRemoteStream *stream = g_ptr_array_index(receiver->streams, i);
		if (!stream->has_ended)
			continue;
		stream->trace->stream_count--;
		g_hash_table_remove(receiver->stream_ids, &stream->id);
		g_ptr_array_remove_index(receiver->streams, i);
	}
	for (guint i = receiver->traces->len; i-- > 0;)
		if (ctf_remote_trace_is_finished(g_ptr_array_index(receiver->traces, i)))
			g_ptr_array_remove_index(receiver->traces, i);
}

static bool has_backlog(const CtfRemoteStream *stream)
{
	return stream->has_packet || stream->may_have_more;
}

static GTimeSpan idle_rest(const CtfReceiver *receiver)
{
	for (guint i = 0; i < receiver->traces->len; i++) {
		const CtfRemoteTrace *trace = g_ptr_array_index(receiver->traces, i);
		if (trace->is_fleeting && trace->stream_count > 0)
			return CLAMP(receiver->streams->len * REST_FOR_EACH_STREAM, SHORTEST_REST, IDLE_REST);
	}
	return IDLE_REST;
}

static CtfTurn sum_up(const CtfReceiver *receiver)
{
	CtfTurn turn = receiver->turn;
	turn.rest = turn.has_progressed ? 0 : idle_rest(receiver);
	turn.is_caught_up = true;
	turn.has_resumed = true;
	for (guint i = 0; i < receiver->streams->len; i++) {
		const CtfRemoteStream *stream = g_ptr_array_index(receiver->streams, i);
		turn.is_caught_up &= !has_backlog(stream);
		turn.has_resumed &= stream->has_resumed;
	}
	turn.has_ended = receiver->traces->len == 0;
	for (guint i = 0; i < receiver->sessions->len; i++)
		turn.has_ended &= g_array_index(receiver->sessions, CtfAttachment, i).has_ended;
	turn.trouble = receiver->write_error ? receiver->write_error->message : NULL;
	return turn;
}

bool ctf_receiver_turn(CtfReceiver *receiver, CtfTurn *turn, GError **error)
{
	receiver->turn = (CtfTurn){ .has_changed = receiver->turn_number == 0 };
	receiver->turn_number++;
	/* New streams come last: one that began before a beacon is then known by the time that is promised. */
	if (!serve_all_metadata(receiver, error) || !ctf_receiver_poll(receiver, error) ||
	    !serve_all_metadata(receiver, error) || !ctf_receiver_fetch(receiver, error) ||
	    !learn_new_streams(receiver, error))
		return false;
	forget_ended(receiver);
	*turn = sum_up(receiver);
	return true;
}

TwDuration ctf_receiver_patience(const CtfReceiver *receiver)
{
	uint32_t timer = 0;
	for (guint i = 0; i < receiver->sessions->len; i++)
		timer = MAX(timer, g_array_index(receiver->sessions, CtfAttachment, i).live_timer);
	return 2 * (TwDuration)timer * 1000 + TW_SECOND;
}

GArray *ctf_receiver_promises(const CtfReceiver *receiver)
{
	const TwDuration patience = ctf_receiver_patience(receiver);
	GArray *promises = tw_promises_new();
	for (guint i = 0; i < receiver->streams->len; i++) {
		const CtfRemoteStream *stream = g_ptr_array_index(receiver->streams, i);
		const TwPromise promise = {
			.trace_path = g_strdup(stream->trace->path),
			.stream = tw_text_safe(stream->channel),
			.until = stream->until,
			.patience = has_backlog(stream) ? TW_TIME_MAX : patience,
		};
		g_array_append_val(promises, promise);
	}
	return promises;
}
