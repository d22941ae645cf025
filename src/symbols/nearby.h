/* A listing that nothing ties to a trace but where it lies. It is offered to the user, never used unasked. */
#pragma once

#include "tracewalk/traceset.h"

/* The file name of one in the first trace's directory or the one above; or NULL. */
char *tw_symbols_find_nearby_listing(const TwTraceset *traceset);
