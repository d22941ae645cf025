/*
 * The providers in YAML that a traceset has: those shipped, those in the configuration directory, and those
 * added. The first two are read when they are first asked for, by any thread.
 */
#pragma once

#include "provider/provider.h"

/* Appends those (const TwProviderType *) that fit the traceset, in the order in which they run. */
void tw_shelf_list(const TwTraceset *traceset, GPtrArray *types);
/* Whether one has this name, fit or not. */
bool tw_shelf_replaces(const TwTraceset *traceset, const char *name);
