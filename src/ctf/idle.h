/*
 * Getting past packets with no events. An idle CPU in a session with a timer writes thousands in a row, and
 * only reading each tells that it is empty, so long runs are remembered.
 */
#pragma once

#include "ctf/passage.h"

CtfIdleRuns *ctf_idle_runs_new(void);
void ctf_idle_runs_free(CtfIdleRuns *runs);

/* From an empty packet, to the last that follows it with nothing to report between. False if that is itself.
 */
bool ctf_stop_skip_idle_run(CtfStop *stop, const CtfStream *stream);
/* These stay where they are if the packet has events, and end at none if no packet that way has. */
void ctf_stop_advance_to_events(CtfStop *stop, const CtfStream *stream);
void ctf_stop_retreat_to_events(CtfStop *stop, const CtfStream *stream);
