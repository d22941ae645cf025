#include "ctf/live/url.h"

#include <string.h>

#include "base/text.h"
#include "ctf/live/relay.h"
#include "tracewalk/relay.h"

enum {
	DEFAULT_PORT = 5344
};

typedef struct {
	const char *prefix;
	GSocketFamily family;
} Scheme;

static const Scheme *scheme_of(const char *text)
{
	static const Scheme schemes[] = {
		{ "net://", G_SOCKET_FAMILY_INVALID },
		{ "net4://", G_SOCKET_FAMILY_IPV4 },
		{ "net6://", G_SOCKET_FAMILY_IPV6 },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(schemes); i++)
		if (g_str_has_prefix(text, schemes[i].prefix))
			return &schemes[i];
	return NULL;
}

bool ctf_is_relay_url(const char *path)
{
	return scheme_of(path) != NULL;
}

bool tw_relay_url_is_bare(const char *url)
{
	const Scheme *scheme = scheme_of(url);
	const char *path = scheme ? strchr(url + strlen(scheme->prefix), '/') : NULL;
	return scheme && (!path || path[1] == '\0');
}

/* These two return what is wrong, or NULL. */
static const char *parse_authority(CtfRelayUrl *url, const char *authority)
{
	const bool is_bracketed = authority[0] == '[';
	const char *name = authority + is_bracketed;
	const char *rest = strchrnul(name, is_bracketed ? ']' : ':');
	url->relay = g_strndup(name, (size_t)(rest - name));
	if (is_bracketed && *rest++ != ']')
		return "the IPv6 address lacks its closing ]";
	if (!is_bracketed && g_hostname_is_ip_address(authority) && *rest)
		return "an IPv6 address goes in brackets, as in net://[::1]";
	if (!*url->relay)
		return "the relay's host is missing, as in net://localhost";
	guint64 port = DEFAULT_PORT;
	if (*rest == ':' && strchr(rest + 1, ':'))
		return "give only the relay's live port (5344 by default), not its control and data ports";
	if (*rest && (*rest != ':' || !g_ascii_string_to_unsigned(rest + 1, 10, 1, UINT16_MAX, &port, NULL)))
		return "the port must be a number from 1 to 65535";
	url->port = (uint16_t)port;
	return NULL;
}

static const char *parse_path(CtfRelayUrl *url, const char *path)
{
	if (!path[0] || !path[1])
		return NULL;
	g_auto(GStrv) parts = g_strsplit(path + 1, "/", 4);
	if (g_strv_length(parts) < 3 || strcmp(parts[0], "host") != 0 || !*parts[1] || !*parts[2] ||
	    (parts[3] && *parts[3]))
		return "a session is named as net://RELAY[:PORT]/host/HOST/SESSION; net://RELAY[:PORT] lists them";
	url->target = g_strdup(parts[1]);
	url->session = g_strdup(parts[2]);
	return NULL;
}

CtfRelayUrl *ctf_relay_url_parse(const char *text, GError **error)
{
	const Scheme *scheme = scheme_of(text);
	if (!scheme) {
		tw_fail(error, TW_ERROR_USAGE, "%s: a relay's URL begins with net://", text);
		return NULL;
	}
	const size_t prefix_length = strlen(scheme->prefix);
	const char *path = strchrnul(text + prefix_length, '/');
	g_autoptr(CtfRelayUrl) url = g_new0(CtfRelayUrl, 1);
	url->family = scheme->family;
	url->base = g_strndup(text, (size_t)(path - text));
	const char *fault = parse_authority(url, url->base + prefix_length);
	if (!fault)
		fault = parse_path(url, path);
	if (fault) {
		tw_fail(error, TW_ERROR_USAGE, "%s: %s", text, fault);
		return NULL;
	}
	return g_steal_pointer(&url);
}

void ctf_relay_url_free(CtfRelayUrl *url)
{
	if (!url)
		return;
	g_free(url->base);
	g_free(url->relay);
	g_free(url->target);
	g_free(url->session);
	g_free(url);
}

char *ctf_relay_url_spell(const CtfRelayUrl *url, const char *target, const char *session)
{
	static const char harmless[] = "+,:=@";
	g_autofree char *escaped_target = g_uri_escape_string(target, harmless, FALSE);
	g_autofree char *escaped_session = g_uri_escape_string(session, harmless, FALSE);
	return g_strdup_printf("%s/host/%s/%s", url->base, escaped_target, escaped_session);
}

static bool name_matches(const char *typed, const char *name)
{
	g_autofree char *unescaped = g_uri_unescape_string(typed, NULL);
	return strcmp(typed, name) == 0 || g_strcmp0(unescaped, name) == 0;
}

bool ctf_relay_url_matches(const CtfRelayUrl *url, const char *target, const char *session)
{
	return name_matches(url->target, target) && name_matches(url->session, session);
}
