/* Checking the state keys that a query names, which is possible only once the states are built. */
#pragma once

#include "tracewalk/query.h"

/* Words, safe to show, for the first key that no host has. NULL if there is none, or the query is not ready.
 */
char *tw_query_key_warning(const TwQuery *query);
