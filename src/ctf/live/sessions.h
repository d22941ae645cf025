/* Choosing among a relay's sessions. */
#pragma once

#include "ctf/live/protocol.h"

typedef struct {
	uint64_t id;
	uint32_t live_timer; /* In microseconds. */
	uint32_t minor;
	GArray *announced; /* Of CtfStreamRecord: those that have yet to be taken up. */
	bool has_ended;
} CtfAttachment;

/*
 * Attaches to every live session that `url` names, and gives them, of CtfAttachment, in `*attachments`. Fails
 * with TW_ERROR_NOT_FOUND if there is none, and with TW_ERROR_UNSUPPORTED if they cannot be viewed.
 */
CtfRelayLink *ctf_relay_attach_all(const CtfRelayUrl *url, GCancellable *cancellable, GArray **attachments,
                                   GError **error);
