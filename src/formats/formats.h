/* Finding and opening the traces under some paths, whatever their format. */
#pragma once

#include "formats/archive.h"

/*
 * Adds to the arrays in `opened`, and to `archives` each TwArchive that must outlive the traces. Fails if a
 * path is missing or has no trace, or if no trace can be read.
 */
bool tw_formats_open(const char *const *paths, const TwOpenOptions *options, TwOpened *opened,
                     GPtrArray *archives, GError **error);
