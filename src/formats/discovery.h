/* From the paths that the user gave to the sources of each format. */
#pragma once

#include "formats/archive.h"
#include "formats/live/vigil.h"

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

/* A path that is followed. */
typedef struct {
	const char *path;
	const char *name; /* Of its trace, or the start of its traces' names. NULL to go by the path. */
	TwVigil *vigil;   /* Is given all that could change what is found. */
	bool is_alone;
	bool is_growing; /* As in TwSource, and so is the next. */
	bool is_fed;
	bool is_complete; /* No more will be written, so what is no trace now never will be. */
	bool is_known;    /* It is no longer the user's to correct: it may be gone, and a fault is a notice. */
	bool skips_archives;
} TwLivePath;

/* As tw_discovery_add(), but what may yet become a trace is no failure. */
bool tw_discovery_add_live(TwDiscovery *discovery, const TwLivePath *live, GError **error);
/* How many of those were files that can be no trace. */
unsigned tw_discovery_refusals(const TwDiscovery *discovery);

/* Of TwSource. */
const GPtrArray *tw_discovery_sources(const TwDiscovery *discovery, const TwFormat *format);
/* The options as that format is to see them. */
const TwOpenOptions *tw_discovery_options(const TwDiscovery *discovery, const TwFormat *format);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwDiscovery, tw_discovery_free)
