/*
 * What can be made again but is slow to: unpacked archives, state histories. An entry is a folder that its
 * maker fills and then publishes. Programs share entries, and none is evicted while a program has it open.
 */
#pragma once

#include "tracewalk/api.h"

#define TW_CACHE_SIZE_VARIABLE "TRACEWALK_CACHE_SIZE"

typedef struct TwCacheEntry TwCacheEntry;

typedef struct {
	const char *kind;     /* One word. */
	const char *contents; /* Any text that differs whenever the entry's files would. */
	const char *subject;  /* A new entry replaces the others of its kind and subject. */
	const char *source;   /* What it was made from, for the user. */
} TwCacheKey;

/* The folder that holds all entries. It may not exist. */
char *tw_cache_home(void);
/* The size that the user allows. If that is misspelt it fails, and gives the default. */
bool tw_cache_cap(uint64_t *bytes, GError **error);

/* The published entry for `key`, or NULL. Its files have their sizes, but may be damaged within. */
TwCacheEntry *tw_cache_find(const TwCacheKey *key);
/* A new, empty entry. NULL if the cache cannot be written, and errno says why. */
TwCacheEntry *tw_cache_add(const TwCacheKey *key);
/* The same in the temporary folder. It is never published. */
TwCacheEntry *tw_cache_add_temporary(const TwCacheKey *key);
/* Lets other programs evict the entry. One that is not published is removed. */
void tw_cache_entry_free(TwCacheEntry *entry);

const char *tw_cache_entry_folder(const TwCacheEntry *entry);
/* Those that it was published with. */
const char *const *tw_cache_entry_notes(const TwCacheEntry *entry);
/*
 * Keeps the entry for next time, if that is possible, and evicts what no longer fits. `notes` ends with NULL,
 * or is NULL. Files that have no checksums must be synced first.
 */
void tw_cache_entry_publish(TwCacheEntry *entry, const char *const *notes);
/* Waits until its files are on the disk. False if they may not be. */
bool tw_cache_entry_sync(const TwCacheEntry *entry);
/* For one that proved damaged: no program finds it again. */
void tw_cache_entry_withdraw(TwCacheEntry *entry);
/* Evicts one entry from beside this one. False if none can be. */
bool tw_cache_make_room(const TwCacheEntry *entry);

/* An entry as a survey of the cache sees it. */
typedef struct {
	char *folder;
	char *kind;
	char *source; /* NULL unless it is published. */
	uint64_t bytes;
	int64_t used; /* In nanoseconds from the epoch. */
} TwCacheItem;

/* Of TwCacheItem, least recently used first. */
GArray *tw_cache_list(void);
bool tw_cache_item_is_in_use(const TwCacheItem *item);
/* On failure errno says why; it is EWOULDBLOCK if the entry is in use. */
bool tw_cache_item_evict(const TwCacheItem *item);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwCacheEntry, tw_cache_entry_free)
