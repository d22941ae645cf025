/* Live tracing sessions, read from lttng-relayd into a folder of ordinary CTF traces. */
#pragma once

#include "trace/feed.h"
#include "trace/format.h"

/* True for net://, net4:// and net6://. */
bool ctf_is_relay_url(const char *path);

/*
 * Attaches to the sessions that `url` names, and writes their traces under `folder`, which exists, from
 * their beginning. Fails if the relay cannot be reached or has no such session. It never removes `folder`.
 */
TwFeed *ctf_relay_feed_new(const char *url, const char *folder, const TwOpenOptions *options, GError **error);
