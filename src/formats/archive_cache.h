/* The folders in which archives are unpacked: finding, sharing and evicting them. */
#pragma once

#include "formats/archive.h"

/* The folder that holds all entries. It may not exist. */
char *tw_cache_home(void);
/* Names the file at `path` as it is now. */
char *tw_cache_key(const char *path, GError **error);

/* The complete entry for `key`, or NULL. Adds to `notices` those that unpacking `path` gave. */
TwCacheEntry *tw_cache_find(const char *key, const char *path, GPtrArray *notices);
/* A new, empty entry; a temporary one if the cache cannot be written. */
TwCacheEntry *tw_cache_add(const char *key, const char *path, GError **error);
/* Lets other programs evict the entry. One that is temporary or incomplete is removed. */
void tw_cache_entry_free(TwCacheEntry *entry);

const char *tw_cache_entry_folder(const TwCacheEntry *entry);
/* Keeps the entry for next time, if that is possible. */
void tw_cache_entry_complete(TwCacheEntry *entry, const GPtrArray *notices);

/*
 * Of the entries that no program has open, removes the incomplete ones, other copies of the archive in
 * `entry`, and the least recently used until the cache is within `most_bytes`.
 */
void tw_cache_tidy(const TwCacheEntry *entry, uint64_t most_bytes);
/* Evicts one entry from beside this one. False if none can be. */
bool tw_cache_make_room(const TwCacheEntry *entry);
