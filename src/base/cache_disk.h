/*
 * The cache on the disk. An entry is a folder ID; ID.lock, which its users hold shared and whoever removes it
 * holds alone; and ID.yaml, the manifest, which is written last and removed first. An ID is
 * KIND-CONTENTS-SUBJECT-RANDOM, so no program waits for another, or writes where another does.
 */
#pragma once

#include "base/cache.h"
#include "base/yaml.h"

#define TW_CACHE_VERSION 1
#define TW_CACHE_LOCK_SUFFIX ".lock"
#define TW_CACHE_MANIFEST_SUFFIX ".yaml"
#define TW_CACHE_DRAFT_SUFFIX ".new"

/* Each file, folder and link counts for a block besides its contents. Links are not followed. */
uint64_t tw_cache_measure(const char *path);
/* Returns the descriptor that holds the lock, or -1. `flags` are open()'s, and `operation` is flock()'s. */
int tw_cache_lock(const char *folder, int flags, int operation);
/* Removes the entry unless it is in use. */
bool tw_cache_evict(const char *folder);
/* NULL unless the entry is published. */
TwYaml *tw_cache_load_manifest(const char *folder, uint64_t *bytes);
/* Of TwCacheItem, least recently used first. Those that are not published have no bytes. */
GArray *tw_cache_survey(const char *home);
/*
 * Of the entries in `home` that are not in use, removes the unpublished ones, those that the entry in `own`
 * replaces, and the least recently used until the rest are within `most_bytes`.
 */
void tw_cache_tidy(const char *home, const char *own, uint64_t most_bytes);
/* Removes the entries with the contents of `own` that are not in use: programs that build at once make one
 * each. */
void tw_cache_evict_twins(const char *own);
