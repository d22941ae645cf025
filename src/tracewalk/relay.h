/* The tracing sessions that an lttng-relayd is receiving. To read one, open its URL like a path. */
#pragma once

#include "tracewalk/error.h"
#include "tracewalk/time.h"

G_BEGIN_DECLS

/* It may gain members. */
typedef struct {
	char *url; /* net://RELAY[:PORT]/host/HOST/NAME, with odd bytes of the two names as %XX. */
	/* These two are the relay's bytes, which may not be safe to show. */
	char *host;
	char *name;
	bool is_live;          /* Only live sessions can be opened. */
	TwDuration live_timer; /* How long the tracer may sit on an event. 0 if it is not live. */
	unsigned viewers;      /* A relay allows one. */
	unsigned streams;      /* Metadata counts as one for each trace. */
} TwRelaySession;

/* True for net://RELAY[:PORT], also with net4 or net6, when no session follows. */
TW_API bool tw_relay_url_is_bare(const char *url);
/*
 * Of TwRelaySession, by host and name; release it with g_ptr_array_unref(). A session in `url` is ignored.
 * It gives up on a relay that is silent for a few seconds.
 */
TW_API GPtrArray *tw_relay_list_sessions(const char *url, GError **error);

G_END_DECLS
