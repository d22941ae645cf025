/* The logs that lie beside a trace. */
#pragma once

#include "trace/format.h"

/* The logs that lie directly in the folders among `paths` and are not among them; a few dozen at most. */
GStrv tw_find_nearby_logs(const char *const *paths, const TwOpenOptions *options);
