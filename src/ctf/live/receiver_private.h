/* What the parts of a receiver share. */
#pragma once

#include "ctf/live/receiver.h"
#include "ctf/live/remote.h"

/* See ahead.c. */
typedef struct {
	bool is_possible;
	TwDeadline caught_up;    /* When the relay was last seen to have no more. */
	CtfRelayIndex furthest;  /* The last packet offered ahead of its index; of no size once that is passed. */
	bool has_offered;        /* The stream's `index` is of such a packet, which is not to be copied again. */
	GByteArray *last_packet; /* The one after `furthest`, which ended the file; or NULL. */
	CtfRelayIndex last;
	bool is_cut_off; /* The relay has ended the stream, and only `last_packet` is left. */
} CtfReadAhead;

typedef struct {
	uint64_t id;
	CtfRemoteTrace *trace;
	char *channel;
	CtfSpoolStream *spooled; /* NULL until its first packet. */
	TwTime until;
	TwDeadline advanced; /* When `until` last rose. */
	uint64_t asked;      /* The number of the turn. */
	bool may_have_more;  /* It has not been asked since it was announced, or gave a packet. */
	bool has_packet;     /* `index` describes one that has yet to be fetched. */
	CtfRelayIndex index;
	uint64_t put_off; /* The turn in which the relay would not give the packet yet. */
	bool has_resumed; /* It has given something that the spool lacked, or had no more. */
	bool has_told_loss;
	bool has_ended;
	CtfReadAhead ahead;
} CtfRemoteStream;

struct CtfReceiver {
	CtfRelayLink *link;
	CtfSpool *spool;
	CtfReceiverListener listener;
	GArray *sessions;       /* Of CtfAttachment. */
	GPtrArray *traces;      /* Of CtfRemoteTrace. */
	GPtrArray *streams;     /* Of CtfRemoteStream. */
	GHashTable *stream_ids; /* The set of pointers to their ids. */
	GByteArray *packet;
	uint64_t turn_number;
	CtfTurn turn;
	GError *write_error; /* Until a write succeeds. */
	TwDeadline write_again;
};

void ctf_receiver_tell(const CtfReceiver *receiver, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* False for a while after a write has failed. */
bool ctf_receiver_may_write(const CtfReceiver *receiver);
/* Takes `error`, which is NULL if the write succeeded. */
void ctf_receiver_note_write(CtfReceiver *receiver, GError *error);
/* Brings the trace's metadata up to date, as far as the relay and the disk allow. */
bool ctf_receiver_serve_metadata(CtfReceiver *receiver, CtfRemoteTrace *trace, GError **error);
void ctf_receiver_advance(CtfReceiver *receiver, CtfRemoteStream *stream, TwTime until);

/* These fail only if the link does. */
bool ctf_receiver_ask(CtfReceiver *receiver, CtfRemoteStream *const *streams, size_t count, GError **error);
/* Asks those streams for their next packet that are most likely to matter. */
bool ctf_receiver_poll(CtfReceiver *receiver, GError **error);
/* Copies packets for a few milliseconds, oldest first. */
bool ctf_receiver_fetch(CtfReceiver *receiver, GError **error);

/* `packet` is that of the stream's `index`. */
void ctf_ahead_note_copied(CtfRemoteStream *stream, const GByteArray *packet);
/* Call it once the stream has taken in an answer to a request for an index. */
void ctf_ahead_note_answer(CtfRemoteStream *stream);
/* In place of ctf_receiver_ask(), for a stream that has just passed a packet. Fails only if the link does. */
bool ctf_ahead_find_next(CtfReceiver *receiver, CtfRemoteStream *stream, GError **error);
