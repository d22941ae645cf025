/* Finding which open trace a stored identity belongs to. */
#pragma once

#include "tracewalk/traceset.h"

/* The first trace that answers to `identity` and is not in `except`, which may be NULL; or NULL. */
const TwTrace *tw_identity_find(const TwTraceset *traceset, const char *identity, GPtrArray *except);
