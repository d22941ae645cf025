/* Folders and relays. The daemon tries neither until later, and then does not say what was wrong. */
#include <errno.h>
#include <gio/gio.h>
#include <unistd.h>

#include "control/lttng/private.h"

enum {
	USUAL_CONTROL_PORT = 5342,
	USUAL_DATA_PORT = 5343,
	CONNECT_SECONDS = 5,
};

/* Reads a host, and gives what follows it; NULL if there is none. */
static const char *read_host(CtlRelay *relay, const char *text)
{
	const char *bracket = *text == '[' ? strchr(text, ']') : NULL;
	const size_t length = bracket ? (size_t)(bracket + 1 - text) : strcspn(text, ":/");
	if (length == 0 || length >= sizeof relay->host)
		return NULL;
	g_strlcpy(relay->host, text, length + 1);
	return text + length;
}

/* Likewise for a port, which may be left out, after `lead`. */
static const char *read_port(uint16_t *port, const char *lead, const char *text)
{
	if (!text || !g_str_has_prefix(text, lead))
		return text;
	text += strlen(lead);
	char *end = NULL;
	const uint64_t number = g_ascii_isdigit(*text) ? g_ascii_strtoull(text, &end, 10) : 0;
	if (number == 0 || number > UINT16_MAX)
		return NULL;
	*port = (uint16_t)number;
	return end;
}

static const char *after_scheme(const char *url)
{
	const char *separator = strstr(url, "://");
	return separator ? separator + 3 : url;
}

bool ctl_read_relay(CtlRelay *relay, const char *control, const char *data)
{
	*relay = (CtlRelay){ .control_port = USUAL_CONTROL_PORT, .data_port = USUAL_DATA_PORT };
	if (!g_str_has_prefix(control, "tcp"))
		return false;
	if (data)
		read_port(&relay->data_port, ":", read_host(relay, after_scheme(data)));
	else
		read_port(&relay->data_port, " [data: ", g_strrstr(control, " [data: "));
	return read_port(&relay->control_port, ":", read_host(relay, after_scheme(control))) != NULL;
}

char *ctl_relay_url(const CtlRelay *relay)
{
	return g_strdup_printf("net%s://%s:%u:%u", relay->host[0] == '[' ? "6" : "", relay->host,
	                       relay->control_port, relay->data_port);
}

static bool knock(const char *host, uint16_t port, GError **error)
{
	g_autoptr(GSocketClient) client = g_socket_client_new();
	g_socket_client_set_enable_proxy(client, false);
	g_socket_client_set_timeout(client, CONNECT_SECONDS);
	g_autoptr(GError) cause = NULL;
	g_autoptr(GSocketConnection) connection =
		g_socket_client_connect_to_host(client, host, port, NULL, &cause);
	if (connection)
		return true;
	const char *colon = strrchr(cause->message, ':');
	return tw_fail(error, TW_ERROR_IO,
	               "no relay answers at %s:%u (%s); start lttng-relayd there, or check the host and ports",
	               host, port, colon && colon[1] == ' ' ? colon + 2 : cause->message);
}

char *ctl_reach_relay(const char *destination, GError **error)
{
	CtlRelay relay = { .control_port = USUAL_CONTROL_PORT, .data_port = USUAL_DATA_PORT };
	const char *address = g_str_has_prefix(destination, "net") ? after_scheme(destination) : destination;
	const char *rest = read_host(&relay, *destination ? address : "127.0.0.1");
	rest = read_port(&relay.data_port, ":", read_port(&relay.control_port, ":", rest));
	if (!rest || *rest) {
		tw_fail(error, TW_ERROR_USAGE,
		        "'%s' is not a relay's address; write HOST or HOST:CONTROL_PORT:DATA_PORT", destination);
		return NULL;
	}
	return knock(relay.host, relay.control_port, error) && knock(relay.host, relay.data_port, error)
	           ? ctl_relay_url(&relay)
	           : NULL;
}

char *ctl_reach_folder(const char *folder, GError **error)
{
	g_autofree char *path = g_canonicalize_filename(folder, NULL);
	g_autofree char *nearest = g_strdup(path);
	while (access(nearest, F_OK) != 0 && errno == ENOENT) {
		char *parent = g_path_get_dirname(nearest);
		g_free(nearest);
		nearest = parent;
	}
	g_autofree char *inside = g_build_filename(nearest, ".", NULL);
	if (access(inside, W_OK | X_OK) == 0)
		return g_steal_pointer(&path);
	tw_fail(error, TW_ERROR_IO, "cannot write a trace in %s: %s; choose another folder", path,
	        g_strerror(errno));
	return NULL;
}
