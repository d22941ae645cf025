/* The numbers that an expression gives over time, as the history of one key, so that it can be a graph. */
#pragma once

#include "analysis/query/query.h"

/* Makes the key in empty states. It is "hosts/HOST/`folder`/ID/`name`", as the keys of rows are. */
const TwKey *tw_series_add_key(TwStates *states, const char *folder, const char *name);
/*
 * Sets that key at each event that `query` picks and for which `reader` gives a number or a boolean. It takes
 * the reader, and follows a live traceset.
 */
TwJob *tw_series_build(TwStates *states, const TwKey *key, const TwQuery *query, TwValueReader *reader);
