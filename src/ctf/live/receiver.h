/* One connection's work of copying sessions into the spool, a turn at a time. */
#pragma once

#include "ctf/live/spool.h"

typedef struct CtfReceiver CtfReceiver;

/* What a turn came to. */
typedef struct {
	bool has_progressed;
	GTimeSpan rest;   /* Before the next. */
	bool has_changed; /* The promises may be others. */
	bool is_caught_up;
	bool has_resumed; /* It is past all that earlier connections brought. */
	bool has_ended;
	const char *trouble; /* Why the spool cannot be written; or NULL. Until the next turn. */
} CtfTurn;

typedef struct {
	CtfSilenceListener on_silence;
	void (*on_message)(void *context, const char *message);
	void *context;
} CtfReceiverListener;

/* Fails as ctf_relay_attach_all() does. */
CtfReceiver *ctf_receiver_new(const CtfRelayUrl *url, CtfSpool *spool, GCancellable *cancellable,
                              CtfReceiverListener listener, GError **error);
void ctf_receiver_free(CtfReceiver *receiver);

/* Takes some milliseconds, unless the relay is slow. After a failure it can only be freed. */
bool ctf_receiver_turn(CtfReceiver *receiver, CtfTurn *turn, GError **error);
/* Of TwPromise. They hold before the first turn and after each, when no stream can be unknown. */
GArray *ctf_receiver_promises(const CtfReceiver *receiver);
/* The patience with a stream that has nothing to fetch. */
TwDuration ctf_receiver_patience(const CtfReceiver *receiver);
