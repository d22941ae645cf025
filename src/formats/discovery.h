/* From the paths that the user gave to the sources of each format. */
#pragma once

#include "formats/archive.h"

typedef struct TwDiscovery TwDiscovery;

/*
 * It borrows all three, and adds to `notices` and to `archives`. `forced` is the format that the options
 * name, or NULL.
 */
TwDiscovery *tw_discovery_new(const TwOpenOptions *options, const TwFormat *forced, GPtrArray *notices,
                              GPtrArray *archives);
void tw_discovery_free(TwDiscovery *discovery);

/* Fails if the path is missing or has no trace. `is_alone` if no other path is given. */
bool tw_discovery_add(TwDiscovery *discovery, const char *path, bool is_alone, GError **error);
/* Of TwSource. */
const GPtrArray *tw_discovery_sources(const TwDiscovery *discovery, const TwFormat *format);
/* The options as that format is to see them. */
const TwOpenOptions *tw_discovery_options(const TwDiscovery *discovery, const TwFormat *format);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwDiscovery, tw_discovery_free)
