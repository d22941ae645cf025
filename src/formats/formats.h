/* Finding and opening the traces under some paths, whatever their format. */
#pragma once

#include "trace/format.h"

/* Adds to the arrays in `opened`. Fails if a path is missing or has no trace, or if no trace can be read. */
bool tw_formats_open(const char *const *paths, const TwOpenOptions *options, TwOpened *opened,
                     GError **error);
