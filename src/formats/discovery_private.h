/* What discovery.c shares with discovery_live.c. */
#pragma once

#include "formats/discovery.h"
#include "formats/table.h"

enum {
	/* A growing file that is shorter may have half a signature. */
	TELLING_BINARY_BYTES = 16,
};

/* What a search of a folder picks up. */
typedef enum {
	SEEK_FORCED, /* Only the forced format. */
	SEEK_TRACES,
	SEEK_LOGS, /* Each file as if it were named. */
} Seeking;

struct TwDiscovery {
	const TwOpenOptions *options;
	TwOpenOptions unforced; /* A shallow copy. */
	const TwFormat *forced;
	GHashTable *sources; /* From a TwFormat to its array. */
	GHashTable *taken;   /* The traces found, by inode: two paths may lead to one. */
	GPtrArray *notices;
	GPtrArray *archives;
	unsigned refusals;
	/* For the path in hand. */
	const TwLivePath *live; /* Or NULL. */
	bool is_alone;
	Seeking seeking;
	GHashTable *visited; /* The folders searched, by inode: links may form a loop. */
	GPtrArray *files;    /* The first of the files in them. */
	size_t found;
};

/* With no `name`, the trace is named after its own path. */
void tw_discovery_take(TwDiscovery *discovery, const TwClaim *claim, const char *name);
char *tw_last_component(const char *path);
TwClaim tw_discovery_claim(const TwDiscovery *discovery, const char *path);
bool tw_discovery_search(TwDiscovery *discovery, const char *path, const char *name, bool in_cache);
/* Fails with advice if one of the files that were passed over would open by its own name. */
bool tw_discovery_check_passed_over(const TwDiscovery *discovery, const char *path, GError **error);
