/* What the library itself asks about owners. The rest is in tracewalk/owner.h. */
#pragma once

#include "tracewalk/owner.h"

/* Whether any event type is a switch, or has a context that tells of its thread or process. */
bool tw_owners_may_be_known(const TwTraceset *traceset);
