#include "tests/relay/script.h"

#include <string.h>

#include "tests/support/files.h"

enum {
	METADATA_ID = 1,
	STREAM_ID = 2,
	PACKET_SIZE = 8 * (3 + 2 * SCRIPT_EVENTS_EACH)
};

static const char tsdl_metadata[] =
	"/* CTF 1.8 */ trace { major = 1; minor = 8; byte_order = be; };\n"
	"clock { name = c; freq = 1000; offset_s = 100; };\n"
	"typealias integer { size = 64; } := number; typealias integer { size = 64; map = clock.c.value; } := "
	"time;\n"
	"stream { packet.context := struct { number packet_size; time timestamp_begin; time timestamp_end; };\n"
	"	event.header := struct { time timestamp; }; };\n"
	"event { name = tick; fields := struct { number seq; }; };\n";

#define MEMBER(name, rest)                                                                                   \
	"{\"name\":\"" name "\",\"field-class\":{\"type\":\"fixed-length-unsigned-integer\",\"length\":64,"      \
	"\"byte-order\":\"big-endian\"" rest "}}"
#define ROLE(role) ",\"roles\":[\"" role "\"]"
#define STRUCTURE(members) "{\"type\":\"structure\",\"member-classes\":[" members "]}"
#define TIME MEMBER("time", ROLE("default-clock-timestamp"))
#define CONTEXT                                                                                              \
	STRUCTURE(MEMBER("size", ROLE("packet-total-length")) "," TIME "," MEMBER(                               \
		"end", ROLE("packet-end-default-clock-timestamp")))
#define HEADER STRUCTURE(TIME)
#define PAYLOAD STRUCTURE(MEMBER("seq", ""))

const char script_ctf2_metadata[] =
	"\036{\"type\":\"preamble\",\"version\":2}\n"
	"\036{\"type\":\"trace-class\"}\n"
	"\036{\"type\":\"clock-class\",\"id\":\"c\",\"frequency\":1000,\"offset-from-origin\":{\"seconds\":100}}"
	"\n"
	"\036{\"type\":\"data-stream-class\",\"default-clock-class-id\":\"c\",\"packet-context-field-"
	"class\":" CONTEXT ",\"event-record-header-field-class\":" HEADER "}\n"
	"\036{\"type\":\"event-record-class\",\"name\":\"tick\",\"payload-field-class\":" PAYLOAD "}\n";

typedef struct {
	const Script *script;
	GByteArray *reply;
	unsigned indexes;
	size_t metadata_sent;
} Talk;

static void put32(Talk *talk, uint32_t value)
{
	const uint32_t bytes = GUINT32_TO_BE(value);
	g_byte_array_append(talk->reply, (const uint8_t *)&bytes, sizeof bytes);
}

static void put64(Talk *talk, uint64_t value)
{
	put32(talk, (uint32_t)(value >> 32));
	put32(talk, (uint32_t)value);
}

static void put_text(Talk *talk, const char *text, size_t size)
{
	g_autofree char *padded = g_strndup(text, size);
	g_byte_array_append(talk->reply, (const uint8_t *)padded, (guint)size);
}

static void put_sessions(Talk *talk)
{
	const Script *script = talk->script;
	const bool is_sized = script->minor >= 15;
	put32(talk, 1);
	put64(talk, 7);
	put32(talk, 250000);
	put32(talk, 0);
	put32(talk, 2);
	if (is_sized) {
		put32(talk, (uint32_t)strlen(script->host));
		put32(talk, (uint32_t)strlen(script->session));
		put32(talk, script->metadata == script_ctf2_metadata);
	}
	put_text(talk, script->host, is_sized ? strlen(script->host) : 64);
	put_text(talk, script->session, is_sized ? strlen(script->session) : 255);
}

static void put_streams(Talk *talk)
{
	put32(talk, 1);
	put32(talk, 2);
	for (uint64_t id = STREAM_ID; id >= METADATA_ID; id--) {
		put64(talk, id);
		put64(talk, 3);
		put32(talk, id == METADATA_ID);
		put_text(talk, talk->script->path, 4096);
		put_text(talk, id == METADATA_ID ? "metadata" : talk->script->channel, 255);
	}
}

static uint64_t time_of(const Talk *talk, unsigned packet, unsigned event)
{
	return talk->script->is_coarse ? 5 : packet * SCRIPT_EVENTS_EACH + event;
}

static void put_index(Talk *talk)
{
	const unsigned packet = talk->indexes++;
	put64(talk, (uint64_t)packet * PACKET_SIZE);
	put64(talk, (uint64_t)PACKET_SIZE * 8);
	put64(talk, (uint64_t)PACKET_SIZE * 8);
	put64(talk, time_of(talk, packet, 0));
	put64(talk, time_of(talk, packet, SCRIPT_EVENTS_EACH));
	put64(talk, 0);
	put64(talk, 0);
	put32(talk, packet < SCRIPT_PACKETS ? 1 : 3);
	put32(talk, talk->metadata_sent < strlen(talk->script->metadata));
}

static void put_packet(Talk *talk)
{
	const unsigned packet = talk->indexes - 1;
	put32(talk, 1);
	put32(talk, PACKET_SIZE);
	put32(talk, 0);
	put64(talk, (uint64_t)PACKET_SIZE * 8);
	put64(talk, time_of(talk, packet, 0));
	put64(talk, time_of(talk, packet, SCRIPT_EVENTS_EACH));
	for (unsigned i = 0; i < SCRIPT_EVENTS_EACH; i++) {
		put64(talk, time_of(talk, packet, i));
		put64(talk, packet * SCRIPT_EVENTS_EACH + i);
	}
}

static void put_metadata(Talk *talk)
{
	const size_t whole = strlen(talk->script->metadata);
	const size_t length = (talk->indexes > 0 ? whole : whole / 2) - talk->metadata_sent;
	const uint32_t none = talk->metadata_sent == whole ? 3 : 2;
	put64(talk, length);
	put32(talk, length > 0 ? 1 : none);
	put_text(talk, talk->script->metadata + talk->metadata_sent, length);
	talk->metadata_sent += length;
}

static void answer(Talk *talk, ScriptCommand command)
{
	switch (command) {
	case SCRIPT_CONNECT:
		put64(talk, 1);
		put32(talk, 2);
		put32(talk, talk->script->minor);
		put32(talk, 0);
		break;
	case SCRIPT_LIST:
		put_sessions(talk);
		break;
	case SCRIPT_ATTACH:
		put_streams(talk);
		break;
	case SCRIPT_INDEX:
		put_index(talk);
		break;
	case SCRIPT_PACKET:
		put_packet(talk);
		break;
	case SCRIPT_METADATA:
		put_metadata(talk);
		break;
	case SCRIPT_NEW_STREAMS:
		put32(talk, 4);
		put32(talk, 0);
		break;
	case SCRIPT_CREATE:
		put32(talk, 1);
		break;
	}
}

static bool receive_all(GSocket *client, uint8_t *bytes, size_t length, GCancellable *stopping)
{
	for (size_t i = 0; i < length; i++)
		if (g_socket_receive(client, (char *)bytes + i, 1, stopping, NULL) != 1)
			return false;
	return true;
}

static void play(GSocket *client, GCancellable *stopping, void *context)
{
	Script *script = context;
	g_autoptr(GByteArray) reply = g_byte_array_new();
	Talk talk = { .script = script, .reply = reply };
	uint8_t header[16];
	uint8_t payload[UINT8_MAX];
	while (receive_all(client, header, sizeof header, stopping) &&
	       receive_all(client, payload, header[7], stopping)) {
		const ScriptCommand command = header[11];
		g_byte_array_set_size(reply, 0);
		answer(&talk, command);
		const Spoiling *spoiling = &script->spoiling;
		if (command == spoiling->command && talk.indexes >= spoiling->from_index && !script->is_mended)
			memcpy(reply->data + spoiling->at, &(uint32_t){ GUINT32_TO_BE(spoiling->value) }, 4);
		/* A refusal brings no data. */
		if (command == SCRIPT_PACKET && reply->data[3] != 1)
			g_byte_array_set_size(reply, 12);
		if (!send_all(client, reply->data, reply->len, stopping))
			return;
	}
}

static void set_default(const char **text, const char *value)
{
	if (!*text)
		*text = value;
}

Server *script_serve(Script *script, const char **url)
{
	script->minor = script->minor ? script->minor : 13;
	set_default(&script->host, "box");
	set_default(&script->session, "demo");
	set_default(&script->path, "ust/uid/1/64-bit");
	set_default(&script->channel, "chan_0");
	set_default(&script->metadata, tsdl_metadata);
	Server *server = server_new(G_SOCKET_FAMILY_IPV4, play, script);
	g_autofree char *text = g_strdup_printf("net://127.0.0.1:%d/host/box/demo", server_port(server));
	*url = test_intern(text);
	return server;
}
