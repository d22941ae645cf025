#include "ctf/live/link.h"

#include <netinet/in.h>
#include <netinet/tcp.h>

#include "base/text.h"

/* In seconds. */
enum {
	FIRST_TIMEOUT = 5,
	/* Hanging up makes a relay forget the programs that have ended, so a stall is sat out. */
	PATIENT_TIMEOUT = 60,
	NOTABLE_SILENCE = 2,
};

struct CtfRelayLink {
	GSocket *socket;
	GCancellable *cancellable;
	CtfSilenceListener listener;
	void *context;
};

static GSocket *connect_to(GSocketAddress *address, GCancellable *cancellable, GError **error)
{
	g_autoptr(GSocket) socket = g_socket_new(g_socket_address_get_family(address), G_SOCKET_TYPE_STREAM,
	                                         G_SOCKET_PROTOCOL_TCP, error);
	if (!socket)
		return NULL;
	g_socket_set_timeout(socket, FIRST_TIMEOUT);
	if (!g_socket_connect(socket, address, cancellable, error))
		return NULL;
	g_socket_set_timeout(socket, 0);
	g_socket_set_blocking(socket, FALSE);
	g_socket_set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1, NULL);
	return g_steal_pointer(&socket);
}

static GSocket *connect_to_any(const CtfRelayUrl *url, GCancellable *cancellable, GError **error)
{
	g_autoptr(GSocketConnectable) host = g_network_address_new(url->relay, url->port);
	g_autoptr(GSocketAddressEnumerator) addresses = g_socket_connectable_enumerate(host);
	g_autoptr(GError) cause = NULL;
	for (;;) {
		g_autoptr(GSocketAddress) address =
			g_socket_address_enumerator_next(addresses, cancellable, cause ? NULL : &cause);
		if (!address)
			break;
		if (url->family != G_SOCKET_FAMILY_INVALID && g_socket_address_get_family(address) != url->family)
			continue;
		g_autoptr(GError) failure = NULL;
		GSocket *socket = connect_to(address, cancellable, &failure);
		if (socket)
			return socket;
		/* A refusal says more than that the other family has no route. */
		if (!g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED)) {
			g_clear_error(&cause);
			cause = g_steal_pointer(&failure);
		}
	}
	if (!cause)
		tw_fail(error, TW_ERROR_IO, "%s has no IPv%d address; try net://", url->relay,
		        url->family == G_SOCKET_FAMILY_IPV4 ? 4 : 6);
	else if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED))
		tw_fail(error, TW_ERROR_IO,
		        "nothing is listening on port %u of %s; start lttng-relayd there, or check its --live-port",
		        url->port, url->relay);
	else
		tw_fail(error, TW_ERROR_IO, "cannot reach the relay: %s", cause->message);
	return NULL;
}

CtfRelayLink *ctf_relay_link_open(const CtfRelayUrl *url, GCancellable *cancellable, GError **error)
{
	GSocket *socket = connect_to_any(url, cancellable, error);
	if (!socket)
		return NULL;
	CtfRelayLink *link = g_new0(CtfRelayLink, 1);
	link->socket = socket;
	link->cancellable = cancellable;
	return link;
}

void ctf_relay_link_free(CtfRelayLink *link)
{
	if (!link)
		return;
	g_object_unref(link->socket);
	g_free(link);
}

void ctf_relay_link_be_patient(CtfRelayLink *link, CtfSilenceListener listener, void *context)
{
	link->listener = listener;
	link->context = context;
}

static bool fail_lost(const GError *cause, GError **error)
{
	if (!cause || g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED))
		return tw_fail(error, TW_ERROR_IO, "the relay closed the connection");
	return tw_fail(error, TW_ERROR_IO, "the connection to the relay failed: %s", cause->message);
}

static bool wait_for(CtfRelayLink *link, GIOCondition condition, GError **error)
{
	const int limit = link->listener ? PATIENT_TIMEOUT : FIRST_TIMEOUT;
	for (int seconds = 1; seconds <= limit; seconds++) {
		g_autoptr(GError) cause = NULL;
		if (g_socket_condition_timed_wait(link->socket, condition, G_USEC_PER_SEC, link->cancellable, &cause))
			return true;
		if (!g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
			return fail_lost(cause, error);
		if (link->listener && seconds == NOTABLE_SILENCE)
			link->listener(link->context);
	}
	return tw_fail(error, TW_ERROR_IO, "the relay has not answered for %d s", limit);
}

/* After a call that moved nothing: true once it is worth making again. */
static bool recover(CtfRelayLink *link, const GError *cause, GIOCondition condition, GError **error)
{
	if (!g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK))
		return fail_lost(cause, error);
	return wait_for(link, condition, error);
}

bool ctf_relay_link_send(CtfRelayLink *link, const uint8_t *bytes, size_t length, GError **error)
{
	for (size_t done = 0; done < length;) {
		g_autoptr(GError) cause = NULL;
		const gssize count =
			g_socket_send(link->socket, (const char *)bytes + done, length - done, link->cancellable, &cause);
		if (count > 0)
			done += (size_t)count;
		else if (!recover(link, cause, G_IO_OUT, error))
			return false;
	}
	return true;
}

bool ctf_relay_link_receive(CtfRelayLink *link, uint8_t *bytes, size_t length, GError **error)
{
	for (size_t done = 0; done < length;) {
		g_autoptr(GError) cause = NULL;
		const gssize count =
			g_socket_receive(link->socket, (char *)bytes + done, length - done, link->cancellable, &cause);
		if (count > 0) {
			done += (size_t)count;
			continue;
		}
		/* The relay holds a small write back until its last is acknowledged, which could take 40 ms. */
		g_socket_set_option(link->socket, IPPROTO_TCP, TCP_QUICKACK, 1, NULL);
		if (!recover(link, cause, G_IO_IN, error))
			return false;
	}
	return true;
}
