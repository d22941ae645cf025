/* A TCP connection to a relay. Every wait has a limit, and can be cancelled. */
#pragma once

#include "ctf/live/url.h"

typedef struct CtfRelayLink CtfRelayLink;

/* Hears that the relay has been silent for a while. The link goes on waiting. */
typedef void (*CtfSilenceListener)(void *context);

/* `cancellable` may be NULL. */
CtfRelayLink *ctf_relay_link_open(const CtfRelayUrl *url, GCancellable *cancellable, GError **error);
void ctf_relay_link_free(CtfRelayLink *link);
/* From now on it waits much longer before it gives up, and tells `listener` meanwhile. */
void ctf_relay_link_be_patient(CtfRelayLink *link, CtfSilenceListener listener, void *context);

bool ctf_relay_link_send(CtfRelayLink *link, const uint8_t *bytes, size_t length, GError **error);
bool ctf_relay_link_receive(CtfRelayLink *link, uint8_t *bytes, size_t length, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CtfRelayLink, ctf_relay_link_free)
