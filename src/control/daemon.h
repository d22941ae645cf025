/* LTTng's daemons as child processes, for a recording that finds none. */
#pragma once

#include "tracewalk/control.h"

typedef struct {
	GPid pid; /* 0 if it is not running. */
	uint16_t control_port;
	uint16_t data_port;
	uint16_t viewer_port;
} TwRelayDaemon;

/* On free ports of 127.0.0.1. It writes under `folder`, and does not outlive the calling thread. */
bool tw_relay_daemon_start(TwRelayDaemon *relay, const char *folder, GError **error);
/* Returns once `tracer` has a daemon. `pid` is 0 if that is someone else's. */
bool tw_session_daemon_ensure(TwTracer *tracer, GPid *pid, GError **error);

/* True if the child has ended within `limit`; it is then reaped, and `status`, unless NULL, is set. */
bool tw_child_await(GPid pid, TwDuration limit, int *status);
/* Asks it to end, and kills it if it will not. Does nothing if `*pid` is 0, which it becomes. */
void tw_daemon_stop(GPid *pid);
