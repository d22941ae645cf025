/*
 * The commands of lttng-live 2.4 to 2.15. Replies are checked for sense, and their counts and lengths are
 * bounded. After a failure the link is of no more use.
 */
#pragma once

#include "ctf/live/link.h"

enum {
	CTF_RELAY_MAX_STREAMS = 1 << 16,
	CTF_RELAY_MAX_PACKET_SIZE = 1 << 30,
	CTF_RELAY_MAX_BATCH = 64, /* So that neither side blocks in writing while the other does. */
};

typedef struct {
	uint64_t id;
	uint32_t live_timer; /* In microseconds; 0 if it is not live. */
	uint32_t viewers;
	uint32_t streams;
	char *host;
	char *name;
	uint32_t minor; /* Of the protocol that the relay speaks. */
} CtfSessionRecord;

typedef struct {
	uint64_t id;
	uint64_t trace_id;
	bool is_metadata;
	char *path;
	char *channel;
} CtfStreamRecord;

typedef enum {
	CTF_SESSION_GOES_ON,
	CTF_SESSION_ENDED,
	CTF_SESSION_FAILED, /* The relay does not know it, or cannot open its new streams. */
} CtfSessionStatus;

typedef enum {
	CTF_ATTACH_OK = 1,
	CTF_ATTACH_TAKEN,
	CTF_ATTACH_UNKNOWN,
	CTF_ATTACH_NOT_LIVE,
} CtfAttachStatus;

typedef enum {
	CTF_INDEX_PACKET = 1,
	CTF_INDEX_RETRY,
	CTF_INDEX_ENDED,
	CTF_INDEX_FAILED,
	CTF_INDEX_BEACON, /* Only `end` and `class_id` are set. */
} CtfIndexStatus;

typedef struct {
	CtfIndexStatus status;
	bool has_new_metadata;
	uint64_t offset; /* In bytes, like `size`. */
	uint64_t size;
	uint64_t begin; /* In cycles, like `end`. */
	uint64_t end;
	uint64_t class_id;
} CtfRelayIndex;

typedef enum {
	CTF_FETCH_DONE,
	CTF_FETCH_LATER,
	CTF_FETCH_AFTER_METADATA,
	CTF_FETCH_GONE,
} CtfFetchStatus;

/* Connects and shakes hands. Gives the relay's sessions, of CtfSessionRecord, in `*sessions`. */
CtfRelayLink *ctf_relay_connect(const CtfRelayUrl *url, GCancellable *cancellable, GArray **sessions,
                                GError **error);
/* Once, before attaching. */
bool ctf_relay_become_viewer(CtfRelayLink *link, GError **error);

/* An empty array of CtfStreamRecord, for the next two to add to. */
GArray *ctf_stream_records_new(void);
bool ctf_relay_attach(CtfRelayLink *link, uint64_t session, CtfAttachStatus *status, GArray *streams,
                      GError **error);
bool ctf_relay_get_new_streams(CtfRelayLink *link, uint64_t session, CtfSessionStatus *state, GArray *streams,
                               GError **error);

/* Asks about up to CTF_RELAY_MAX_BATCH streams in one round trip. */
bool ctf_relay_get_indexes(CtfRelayLink *link, const uint64_t *streams, size_t count, CtfRelayIndex *indexes,
                           GError **error);
/* Replaces the contents of `packet`. It may be repeated until the stream's next index is asked for. */
bool ctf_relay_get_packet(CtfRelayLink *link, uint64_t stream, const CtfRelayIndex *index, GByteArray *packet,
                          CtfFetchStatus *status, GError **error);
/* Appends all that the relay has for now. */
bool ctf_relay_get_metadata(CtfRelayLink *link, uint64_t stream, GByteArray *metadata, bool *has_ended,
                            GError **error);
