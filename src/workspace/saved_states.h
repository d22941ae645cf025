/* Keeping a traceset's states in the cache. */
#pragma once

#include "tracewalk/state.h"

/*
 * As tw_states_build() of all events, but it loads the states if the cache has them, and otherwise saves them
 * there. A query that meets damage in the cache waits while they are built again, so the traceset must
 * outlast the states, with the same offsets.
 */
TwJob *tw_states_load_or_build(TwStates *states, const TwTraceset *traceset);
