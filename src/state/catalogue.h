/*
 * Saving finished states, and loading them. The histories are in the spill already, so saving only adds a
 * catalogue of the strings and keys to its end, and loading reads nothing else.
 */
#pragma once

#include "state/states.h"

/* Raise it when the catalogue, the spill's blocks, or the coding of a history changes. */
#define TW_STATES_FORMAT 1

/* Afterwards tw_spill_is_written() says whether it worked. The states can be read throughout. */
TwJob *tw_states_save(TwStates *states);
/* Fills empty states from the `catalogue` that tw_spill_open() gave. They are final at the next commit. */
TwJob *tw_states_load(TwStates *states, GBytes *catalogue);
/* Gives each key of `states`, whose lock is held, the history of its namesake. The two must share atoms. */
void tw_states_take_histories(TwStates *states, TwStates *donor);
