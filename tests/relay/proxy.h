/* Small servers on a free port of the loopback address, which serve one connection at a time. */
#pragma once

#include <gio/gio.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct Server Server;
/* Runs on the server's thread, and must return once `stopping` is cancelled. */
typedef void (*Service)(GSocket *client, GCancellable *stopping, void *context);

/* NULL if the machine lacks the family. */
Server *server_new(GSocketFamily family, Service service, void *context);
void server_free(Server *server);
int server_port(const Server *server);

/* For forward(), a Service. */
typedef struct {
	int port;                /* Of 127.0.0.1. */
	_Atomic int64_t allowed; /* It hangs up rather than pass more bytes than this to its clients. */
} Proxy;

void forward(GSocket *client, GCancellable *stopping, void *proxy);
bool send_all(GSocket *socket, const void *bytes, size_t length, GCancellable *stopping);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, server_free)
