#include "tests/relay/proxy.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>

struct Server {
	GSocket *listener;
	GCancellable *stopping;
	GThread *thread;
	Service service;
	void *context;
};

static GSocketAddress *loopback(GSocketFamily family, int port)
{
	g_autoptr(GInetAddress) address = g_inet_address_new_loopback(family);
	return g_inet_socket_address_new(address, (guint16)port);
}

static gpointer serve(gpointer data)
{
	Server *server = data;
	for (;;) {
		g_autoptr(GSocket) client = g_socket_accept(server->listener, server->stopping, NULL);
		if (!client)
			return NULL;
		g_socket_set_option(client, IPPROTO_TCP, TCP_NODELAY, 1, NULL);
		server->service(client, server->stopping, server->context);
	}
}

Server *server_new(GSocketFamily family, Service service, void *context)
{
	g_autoptr(GSocket) listener = g_socket_new(family, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);
	g_autoptr(GSocketAddress) address = loopback(family, 0);
	if (!listener || !g_socket_bind(listener, address, FALSE, NULL) || !g_socket_listen(listener, NULL))
		return NULL;
	Server *server = g_new(Server, 1);
	*server = (Server){ g_steal_pointer(&listener), g_cancellable_new(), NULL, service, context };
	server->thread = g_thread_new("server", serve, server);
	return server;
}

void server_free(Server *server)
{
	g_cancellable_cancel(server->stopping);
	g_thread_join(server->thread);
	g_object_unref(server->stopping);
	g_object_unref(server->listener);
	g_free(server);
}

int server_port(const Server *server)
{
	g_autoptr(GSocketAddress) address = g_socket_get_local_address(server->listener, NULL);
	return g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(address));
}

bool send_all(GSocket *socket, const void *bytes, size_t length, GCancellable *stopping)
{
	for (size_t done = 0; done < length;) {
		const gssize count = g_socket_send(socket, (const char *)bytes + done, length - done, stopping, NULL);
		if (count <= 0)
			return false;
		done += (size_t)count;
	}
	return true;
}

/* Returns how many bytes it passed, which is 0 at the end. */
static int64_t pass(GSocket *from, GSocket *to, int64_t most, GCancellable *stopping)
{
	char bytes[16384];
	const gssize count = g_socket_receive(from, bytes, MIN((size_t)most, sizeof bytes), stopping, NULL);
	return count > 0 && send_all(to, bytes, (size_t)count, stopping) ? count : 0;
}

void forward(GSocket *client, GCancellable *stopping, void *proxy)
{
	Proxy *self = proxy;
	g_autoptr(GSocket) relay = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
	g_autoptr(GSocketAddress) address = loopback(G_SOCKET_FAMILY_IPV4, self->port);
	if (self->allowed <= 0 || !g_socket_connect(relay, address, stopping, NULL))
		return;
	g_socket_set_option(relay, IPPROTO_TCP, TCP_NODELAY, 1, NULL);
	for (int64_t allowed = 0; (allowed = self->allowed) > 0 && !g_cancellable_is_cancelled(stopping);) {
		struct pollfd ends[] = { { g_socket_get_fd(client), POLLIN, 0 },
			                     { g_socket_get_fd(relay), POLLIN, 0 } };
		g_socket_set_option(relay, IPPROTO_TCP, TCP_QUICKACK, 1, NULL);
		poll(ends, 2, 10);
		if (ends[0].revents && pass(client, relay, INT64_MAX, stopping) == 0)
			return;
		const int64_t passed = ends[1].revents ? pass(relay, client, allowed, stopping) : 0;
		if (ends[1].revents && passed == 0)
			return;
		/* Unless the test has set it meanwhile. */
		atomic_compare_exchange_strong(&self->allowed, &allowed, allowed - passed);
	}
}
