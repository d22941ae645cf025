/* Committing on a thread of its own, while the writer queues the next batch. */
#pragma once

#include "state/states.h"

/* It serves tw_states_commit_soon(). If the system has no thread to give, it does nothing. */
void tw_states_start_committer(TwStates *states);
/* Call it before freeing the states. It does nothing if there is no such thread. */
void tw_states_stop_committer(TwStates *states);
