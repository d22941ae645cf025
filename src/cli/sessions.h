/* tracewalk net://HOST: the tracing sessions that a relay has. */
#pragma once

#include "cli/subcommand.h"

/* Whether any of `words`, which may be NULL, is the URL of a relay with no session. */
bool names_a_relay(const char *const *words);
bool list_sessions(Invocation *invocation, GError **error);
