/* Short names for traces. */
#pragma once

#include "tracewalk/traceset.h"

/* From each trace to the first part of its name that no other has ("ust"), or else to its whole name. */
GHashTable *labels_for_traces(const TwTraceset *traceset);
