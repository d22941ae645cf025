/* net://RELAY[:PORT][/host/TARGET/SESSION] */
#pragma once

#include <gio/gio.h>

#include "tracewalk/error.h"

typedef struct {
	char *base;  /* As it was typed, up to the port. */
	char *relay; /* A name or an address, without brackets. */
	uint16_t port;
	GSocketFamily family; /* G_SOCKET_FAMILY_INVALID if either will do. */
	/* Both NULL if it names only a relay. */
	char *target;
	char *session;
} CtfRelayUrl;

CtfRelayUrl *ctf_relay_url_parse(const char *text, GError **error);
void ctf_relay_url_free(CtfRelayUrl *url);

/* The URL of a session at the same relay. */
char *ctf_relay_url_spell(const CtfRelayUrl *url, const char *target, const char *session);
/* Names match as they are, and also with %XX undone. */
bool ctf_relay_url_matches(const CtfRelayUrl *url, const char *target, const char *session);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CtfRelayUrl, ctf_relay_url_free)
