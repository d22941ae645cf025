#include "ctf/live/remote.h"

#include <string.h>

#include "ctf/decode/clock.h"
#include "ctf/metadata/metadata.h"
#include "ctf/metadata/packets.h"

/* How often metadata is asked for when no flag would announce it. */
#define METADATA_INTERVAL (20 * G_TIME_SPAN_MILLISECOND)

typedef struct {
	uint64_t class_id;
	CtfTimebase timebase;
} ClassClock;

CtfRemoteTrace *ctf_remote_trace_new(const CtfStreamRecord *record, const CtfAttachment *session,
                                     const CtfSpool *spool)
{
	CtfRemoteTrace *trace = g_new0(CtfRemoteTrace, 1);
	trace->id = record->trace_id;
	trace->session = session;
	trace->relay_path = g_strdup(record->path);
	trace->path = ctf_spool_path_for(spool, record->path);
	trace->is_fleeting = session->minor == 13 && strstr(record->path, "ust/pid/");
	trace->metadata = g_byte_array_new();
	trace->fault = g_strdup("no metadata has come");
	trace->clocks = g_array_new(FALSE, FALSE, sizeof(ClassClock));
	return trace;
}

void ctf_remote_trace_free(CtfRemoteTrace *trace)
{
	if (trace->spooled)
		ctf_spool_release_trace(trace->spooled, ctf_remote_trace_is_finished(trace));
	g_free(trace->relay_path);
	g_free(trace->path);
	g_byte_array_unref(trace->metadata);
	g_free(trace->fault);
	g_array_unref(trace->clocks);
	g_free(trace);
}

static void note_clocks(CtfRemoteTrace *trace, const CtfMetadata *metadata)
{
	g_array_set_size(trace->clocks, 0);
	for (guint i = 0; i < metadata->stream_classes->len; i++) {
		const CtfStreamClass *stream_class = g_ptr_array_index(metadata->stream_classes, i);
		if (!stream_class->clock)
			continue;
		ClassClock clock = { .class_id = stream_class->id };
		ctf_timebase_init(&clock.timebase, stream_class->clock);
		g_array_append_val(trace->clocks, clock);
	}
}

/* The parser would make do with a part of the last packet. */
static bool ends_within_packet(TwBytes metadata)
{
	return ctf_packets_byte_order(metadata) != CTF_ORDER_UNKNOWN &&
	       ctf_packets_whole_length(metadata) < metadata.length;
}

static void read_metadata(CtfRemoteTrace *trace, CtfSpool *spool)
{
	const TwBytes bytes = { (const char *)trace->metadata->data, trace->metadata->len };
	g_autoptr(GError) error = NULL;
	g_autoptr(CtfMetadata) metadata =
		ends_within_packet(bytes) ? NULL : ctf_metadata_parse(bytes, "metadata", &error);
	g_clear_pointer(&trace->fault, g_free);
	trace->is_unsaved = metadata != NULL;
	if (!metadata) {
		trace->fault = g_strdup(error ? error->message : "the metadata ends within a packet");
		return;
	}
	trace->faulty_since = 0;
	trace->is_given_up = false;
	note_clocks(trace, metadata);
	if (!trace->spooled) {
		trace->spooled = ctf_spool_claim_trace(spool, trace->relay_path, metadata->trace_uid);
		g_free(trace->path);
		trace->path = g_strdup(ctf_spool_trace_path(trace->spooled));
	}
}

bool ctf_remote_trace_fetch_metadata(CtfRemoteTrace *trace, CtfRelayLink *link, CtfSpool *spool,
                                     GError **error)
{
	const TwDeadline now = g_get_monotonic_time();
	/* The relay lets go of an ended trace only when its metadata has been asked for to the end. */
	const bool is_due =
		(trace->fault || trace->stream_count == 0) && now - trace->metadata_asked >= METADATA_INTERVAL;
	const bool asks = trace->has_metadata_stream && (trace->wants_metadata || is_due);
	trace->wants_metadata = false;
	if (!asks)
		return true;
	trace->metadata_asked = now;
	const guint length = trace->metadata->len;
	if (!ctf_relay_get_metadata(link, trace->metadata_stream, trace->metadata, &trace->has_metadata_ended,
	                            error))
		return false;
	trace->has_metadata_stream = !trace->has_metadata_ended;
	if (trace->metadata->len > length)
		read_metadata(trace, spool);
	return true;
}

bool ctf_remote_trace_save_metadata(CtfRemoteTrace *trace, GError **error)
{
	if (trace->is_unsaved && ctf_spool_write_metadata(trace->spooled, trace->metadata, error))
		trace->is_unsaved = false;
	return !trace->is_unsaved;
}

bool ctf_remote_trace_is_finished(const CtfRemoteTrace *trace)
{
	return trace->stream_count == 0 && !trace->is_unsaved && !trace->wants_metadata &&
	       (!trace->has_metadata_stream || trace->session->has_ended);
}

TwTime ctf_remote_trace_time(const CtfRemoteTrace *trace, uint64_t class_id, uint64_t cycles)
{
	if (trace->clocks->len == 0)
		return TW_TIME_MIN;
	/* A beacon may come before its class is declared. LTTng gives all classes one clock. */
	guint at = trace->clocks->len - 1;
	while (at > 0 && g_array_index(trace->clocks, ClassClock, at).class_id != class_id)
		at--;
	return ctf_timebase_time(&g_array_index(trace->clocks, ClassClock, at).timebase, cycles);
}
