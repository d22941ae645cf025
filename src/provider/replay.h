/* States round one moment, from the events near it alone. */
#pragma once

#include "tracewalk/state.h"

/* Counted in events, so that a replay's time and memory do not depend on the trace. */
typedef struct {
	size_t reach;  /* On each side of the moment. */
	size_t run_up; /* Before those, to learn what is going on. */
} TwReplaySize;

typedef struct {
	TwStates *states; /* NULL if the replay was not worth making. The caller frees them. */
	TwRange range;    /* Where they hold, up to but not at the end. It is infinite where the trace ends. */
	TwRange middle;   /* The same for half the reach. */
} TwReplay;

/*
 * A job that fills in `replay`, which must be zeroed. If `history` is not NULL and is found to have reached
 * the run-up, the job gives up and leaves the time that it looked at in `middle`: the history will be there
 * as soon.
 */
TwJob *tw_replay_job(TwReplay *replay, const TwTraceset *traceset, TwTime moment, TwReplaySize size,
                     const TwStates *history);
