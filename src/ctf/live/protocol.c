#include "ctf/live/protocol.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "ctf/metadata/model.h"

typedef enum {
	CONNECT = 1,
	LIST_SESSIONS,
	ATTACH_SESSION,
	GET_NEXT_INDEX,
	GET_PACKET,
	GET_METADATA,
	GET_NEW_STREAMS,
	CREATE_SESSION,
} Command;

enum {
	MAJOR = 2,
	OLDEST_MINOR = 4,
	NEWEST_MINOR = 15,
	MINOR_WITH_SIZED_NAMES = 15,
};

enum {
	COMMAND_CONNECTION = 1,
	SEEK_BEGINNING = 1,
	/* In the replies about indexes and packets. */
	FLAG_NEW_METADATA = 1,
	FLAG_NEW_STREAM = 2,
};

/* Each command numbers the statuses of its replies from 1, which is success. */
enum {
	STATUS_OK = 1,
	INDEX_EOF = 6,
	PACKET_RETRY = 2,
	PACKET_ERROR = 3,
	PACKET_EOF = 4,
	METADATA_ERROR = 3, /* 2 is that there is nothing new, as for streams. */
	STREAMS_ERROR = 3,
	STREAMS_ENDED = 4,
};

/* In bytes. */
enum {
	HEADER_SIZE = 16,
	INDEX_SIZE = 64,
	HOST_SIZE = 64,
	NAME_SIZE = 255,
	PATH_SIZE = 4096,
	PIECE_SIZE = 1 << 20,
};

enum {
	MAX_SESSIONS = 1 << 14
};

typedef struct {
	uint8_t bytes[CTF_RELAY_MAX_BATCH * (HEADER_SIZE + sizeof(uint64_t))];
	size_t length;
} Request;

static void put(Request *request, uint64_t value, size_t size)
{
	while (size-- > 0)
		request->bytes[request->length++] = (uint8_t)(value >> (8 * size));
}

static void put_header(Request *request, Command command, size_t payload_size)
{
	put(request, payload_size, 8);
	put(request, command, 4);
	put(request, 0, 4);
}

static uint32_t u32_at(const uint8_t *bytes)
{
	uint32_t value = 0;
	memcpy(&value, bytes, sizeof value);
	return GUINT32_FROM_BE(value);
}

static uint64_t u64_at(const uint8_t *bytes)
{
	return (uint64_t)u32_at(bytes) << 32 | u32_at(bytes + 4);
}

static bool exchange(CtfRelayLink *link, const Request *request, uint8_t *reply, size_t size, GError **error)
{
	return ctf_relay_link_send(link, request->bytes, request->length, error) &&
	       ctf_relay_link_receive(link, reply, size, error);
}

static bool ask_about(CtfRelayLink *link, Command command, uint64_t id, uint8_t *reply, size_t size,
                      GError **error)
{
	Request request = { .length = 0 };
	put_header(&request, command, 8);
	put(&request, id, 8);
	return exchange(link, &request, reply, size, error);
}

static bool fail_nonsense(GError **error, const char *what, uint64_t value)
{
	return tw_fail(error, TW_ERROR_INVALID, "the relay sent nonsense: %s %" PRIu64, what, value);
}

static bool receive_name(CtfRelayLink *link, size_t size, char **name, GError **error)
{
	uint8_t bytes[PATH_SIZE] = { 0 };
	if (size > sizeof bytes)
		return fail_nonsense(error, "a name of length", size);
	if (!ctf_relay_link_receive(link, bytes, size, error))
		return false;
	*name = g_strndup((const char *)bytes, strnlen((const char *)bytes, size));
	return true;
}

static bool receive_appending(CtfRelayLink *link, GByteArray *bytes, guint length, GError **error)
{
	g_byte_array_set_size(bytes, bytes->len + length);
	return ctf_relay_link_receive(link, bytes->data + bytes->len - length, length, error);
}

static bool shake_hands(CtfRelayLink *link, uint32_t *minor, GError **error)
{
	Request request = { .length = 0 };
	put_header(&request, CONNECT, 20);
	put(&request, UINT64_MAX, 8);
	put(&request, MAJOR, 4);
	put(&request, NEWEST_MINOR, 4);
	put(&request, COMMAND_CONNECTION, 4);
	uint8_t reply[20];
	g_autoptr(GError) cause = NULL;
	if (!exchange(link, &request, reply, sizeof reply, &cause))
		return tw_fail(error, TW_ERROR_IO,
		               "%s; check that lttng-relayd is running with this as its live port", cause->message);
	*minor = MIN(u32_at(reply + 12), NEWEST_MINOR);
	if (u32_at(reply + 8) != MAJOR || *minor < OLDEST_MINOR)
		return tw_fail(
			error, TW_ERROR_INVALID,
			"the answer is not that of lttng-relayd 2.4 or later; check that this is its live port");
	return true;
}

static void clear_session(CtfSessionRecord *session)
{
	g_free(session->host);
	g_free(session->name);
}

static bool receive_session(CtfRelayLink *link, uint32_t minor, GArray *sessions, GError **error)
{
	const bool is_sized = minor >= MINOR_WITH_SIZED_NAMES;
	uint8_t head[32];
	if (!ctf_relay_link_receive(link, head, is_sized ? 32 : 20, error))
		return false;
	const CtfSessionRecord record = {
		.id = u64_at(head),
		.live_timer = u32_at(head + 8),
		.viewers = u32_at(head + 12),
		.streams = u32_at(head + 16),
		.minor = minor,
	};
	g_array_append_val(sessions, record);
	CtfSessionRecord *session = &g_array_index(sessions, CtfSessionRecord, sessions->len - 1);
	return receive_name(link, is_sized ? u32_at(head + 20) : HOST_SIZE, &session->host, error) &&
	       receive_name(link, is_sized ? u32_at(head + 24) : NAME_SIZE, &session->name, error);
}

static GArray *list_sessions(CtfRelayLink *link, uint32_t minor, GError **error)
{
	Request request = { .length = 0 };
	put_header(&request, LIST_SESSIONS, 0);
	uint8_t reply[4];
	if (!exchange(link, &request, reply, sizeof reply, error))
		return NULL;
	const uint32_t count = u32_at(reply);
	if (count > MAX_SESSIONS) {
		fail_nonsense(error, "a session count of", count);
		return NULL;
	}
	g_autoptr(GArray) sessions = g_array_new(FALSE, FALSE, sizeof(CtfSessionRecord));
	g_array_set_clear_func(sessions, (GDestroyNotify)clear_session);
	for (uint32_t i = 0; i < count; i++)
		if (!receive_session(link, minor, sessions, error))
			return NULL;
	return g_steal_pointer(&sessions);
}

CtfRelayLink *ctf_relay_connect(const CtfRelayUrl *url, GCancellable *cancellable, GArray **sessions,
                                GError **error)
{
	g_autoptr(CtfRelayLink) link = ctf_relay_link_open(url, cancellable, error);
	uint32_t minor = 0;
	*sessions = link && shake_hands(link, &minor, error) ? list_sessions(link, minor, error) : NULL;
	return *sessions ? g_steal_pointer(&link) : NULL;
}

bool ctf_relay_become_viewer(CtfRelayLink *link, GError **error)
{
	Request request = { .length = 0 };
	put_header(&request, CREATE_SESSION, 0);
	uint8_t reply[4];
	return exchange(link, &request, reply, sizeof reply, error) &&
	       (u32_at(reply) == STATUS_OK || tw_fail(error, TW_ERROR_IO, "the relay refuses a new viewer"));
}

static void clear_stream(CtfStreamRecord *stream)
{
	g_free(stream->path);
	g_free(stream->channel);
}

GArray *ctf_stream_records_new(void)
{
	GArray *streams = g_array_new(FALSE, FALSE, sizeof(CtfStreamRecord));
	g_array_set_clear_func(streams, (GDestroyNotify)clear_stream);
	return streams;
}

static bool receive_streams(CtfRelayLink *link, uint32_t count, GArray *streams, GError **error)
{
	if (count > CTF_RELAY_MAX_STREAMS)
		return fail_nonsense(error, "a stream count of", count);
	for (uint32_t i = 0; i < count; i++) {
		uint8_t head[20];
		if (!ctf_relay_link_receive(link, head, sizeof head, error))
			return false;
		const CtfStreamRecord record = {
			.id = u64_at(head),
			.trace_id = u64_at(head + 8),
			.is_metadata = u32_at(head + 16) != 0,
		};
		g_array_append_val(streams, record);
		CtfStreamRecord *stream = &g_array_index(streams, CtfStreamRecord, streams->len - 1);
		if (!receive_name(link, PATH_SIZE, &stream->path, error) ||
		    !receive_name(link, NAME_SIZE, &stream->channel, error))
			return false;
	}
	return true;
}

bool ctf_relay_attach(CtfRelayLink *link, uint64_t session, CtfAttachStatus *status, GArray *streams,
                      GError **error)
{
	Request request = { .length = 0 };
	put_header(&request, ATTACH_SESSION, 20);
	put(&request, session, 8);
	put(&request, 0, 8);
	put(&request, SEEK_BEGINNING, 4);
	uint8_t reply[8];
	if (!exchange(link, &request, reply, sizeof reply, error))
		return false;
	if (u32_at(reply) < CTF_ATTACH_OK || u32_at(reply) > CTF_ATTACH_NOT_LIVE)
		return fail_nonsense(error, "attach status", u32_at(reply));
	*status = (CtfAttachStatus)u32_at(reply);
	return *status != CTF_ATTACH_OK || receive_streams(link, u32_at(reply + 4), streams, error);
}

bool ctf_relay_get_new_streams(CtfRelayLink *link, uint64_t session, CtfSessionStatus *state, GArray *streams,
                               GError **error)
{
	uint8_t reply[8];
	if (!ask_about(link, GET_NEW_STREAMS, session, reply, sizeof reply, error))
		return false;
	const uint32_t status = u32_at(reply);
	if (status < STATUS_OK || status > STREAMS_ENDED)
		return fail_nonsense(error, "stream list status", status);
	*state = status == STREAMS_ENDED   ? CTF_SESSION_ENDED
	         : status == STREAMS_ERROR ? CTF_SESSION_FAILED
	                                   : CTF_SESSION_GOES_ON;
	return status != STATUS_OK || receive_streams(link, u32_at(reply + 4), streams, error);
}

static bool read_index(const uint8_t *reply, CtfRelayIndex *index, GError **error)
{
	const uint64_t bits = u64_at(reply + 8);
	const uint32_t status = u32_at(reply + 56);
	if (status < CTF_INDEX_PACKET || status > INDEX_EOF)
		return fail_nonsense(error, "index status", status);
	if (status == CTF_INDEX_PACKET && (bits == 0 || bits % 8 != 0 || bits / 8 > CTF_RELAY_MAX_PACKET_SIZE))
		return fail_nonsense(error, "a packet size, in bits, of", bits);
	*index = (CtfRelayIndex){
		.status = status == INDEX_EOF ? CTF_INDEX_ENDED : (CtfIndexStatus)status,
		.has_new_metadata = u32_at(reply + 60) & FLAG_NEW_METADATA,
		.offset = u64_at(reply),
		.size = bits / 8,
		.begin = u64_at(reply + 24),
		.end = u64_at(reply + 32),
		.class_id = u64_at(reply + 48),
	};
	return true;
}

bool ctf_relay_get_indexes(CtfRelayLink *link, const uint64_t *streams, size_t count, CtfRelayIndex *indexes,
                           GError **error)
{
	Request request = { .length = 0 };
	for (size_t i = 0; i < count; i++) {
		put_header(&request, GET_NEXT_INDEX, 8);
		put(&request, streams[i], 8);
	}
	uint8_t replies[CTF_RELAY_MAX_BATCH * INDEX_SIZE];
	if (!exchange(link, &request, replies, count * INDEX_SIZE, error))
		return false;
	for (size_t i = 0; i < count; i++)
		if (!read_index(replies + i * INDEX_SIZE, &indexes[i], error))
			return false;
	return true;
}

static CtfFetchStatus judge_refusal(uint32_t status, uint32_t flags)
{
	/* Old relays hold a packet back until their news has been fetched. */
	if (status == PACKET_ERROR && flags & FLAG_NEW_METADATA)
		return CTF_FETCH_AFTER_METADATA;
	if (status == PACKET_RETRY || (status == PACKET_ERROR && flags & FLAG_NEW_STREAM))
		return CTF_FETCH_LATER;
	return CTF_FETCH_GONE;
}

bool ctf_relay_get_packet(CtfRelayLink *link, uint64_t stream, const CtfRelayIndex *index, GByteArray *packet,
                          CtfFetchStatus *status, GError **error)
{
	g_byte_array_set_size(packet, 0);
	*status = CTF_FETCH_DONE;
	while (packet->len < index->size) {
		const uint64_t wanted = MIN(index->size - packet->len, PIECE_SIZE);
		Request request = { .length = 0 };
		put_header(&request, GET_PACKET, 20);
		put(&request, stream, 8);
		put(&request, index->offset + packet->len, 8);
		put(&request, wanted, 4);
		uint8_t reply[12];
		if (!exchange(link, &request, reply, sizeof reply, error))
			return false;
		if (u32_at(reply) < STATUS_OK || u32_at(reply) > PACKET_EOF)
			return fail_nonsense(error, "packet status", u32_at(reply));
		if (u32_at(reply) != STATUS_OK) {
			*status = judge_refusal(u32_at(reply), u32_at(reply + 8));
			return true;
		}
		const uint32_t length = u32_at(reply + 4);
		if (length == 0 || length > wanted)
			return fail_nonsense(error, "a piece of a packet of length", length);
		if (!receive_appending(link, packet, length, error))
			return false;
	}
	return true;
}

bool ctf_relay_get_metadata(CtfRelayLink *link, uint64_t stream, GByteArray *metadata, bool *has_ended,
                            GError **error)
{
	for (;;) {
		uint8_t reply[12];
		if (!ask_about(link, GET_METADATA, stream, reply, sizeof reply, error))
			return false;
		const uint64_t length = u64_at(reply);
		const uint32_t status = u32_at(reply + 8);
		if (status < STATUS_OK || status > METADATA_ERROR)
			return fail_nonsense(error, "metadata status", status);
		*has_ended = status == METADATA_ERROR;
		if (status != STATUS_OK || length == 0)
			return true;
		if (length > CTF_MAX_METADATA_BYTES - metadata->len)
			return fail_nonsense(error, "too much metadata, with a piece of length", length);
		if (!receive_appending(link, metadata, (guint)length, error))
			return false;
	}
}
