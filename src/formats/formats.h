/* Finding and opening the traces under some paths, whatever their format. */
#pragma once

#include "formats/discovery.h"

/*
 * Adds to the arrays in `opened`, and to `archives` each TwArchive that must outlive the traces. Fails if a
 * path is missing or has no trace, or if no trace can be read.
 */
bool tw_formats_open(const char *const *paths, const TwOpenOptions *options, TwOpened *opened,
                     GPtrArray *archives, GError **error);

/* The steps of that which a lookout shares. */
void tw_formats_open_sources(const TwDiscovery *discovery, TwOpened *opened);
/* Gives traces the paths and names that the user knows; or fails with `cause`, which it takes, if there is
 * one. */
bool tw_formats_conclude(TwOpened *opened, const GPtrArray *archives, GError *cause, GError **error);
