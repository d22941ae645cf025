/* An archive, opened as the folder that it holds. */
#pragma once

#include "base/cache.h"
#include "trace/format.h"

typedef struct {
	uint64_t most_bytes;   /* In one archive's files, holes included. */
	uint64_t most_entries; /* Its files, folders and links. */
	uint64_t spare_bytes;  /* Left free on the disk; or `spare_percent` of the disk, if that is less. */
	uint64_t spare_percent;
} TwArchiveLimits;

/* Those that the manual states. */
extern const TwArchiveLimits tw_archive_limits;

typedef struct {
	char *path;
	char *root;         /* Where it is unpacked. */
	char *folder;       /* Its single top folder, or else `root`. */
	char *name;         /* What `folder` would be called if the archive were unpacked by hand. */
	GPtrArray *notices; /* Of TwNotice: what was damaged or left out. */
	TwCacheEntry *entry;
} TwArchive;

/* Goes by the file's contents. */
bool tw_is_archive(const char *path);

/* Finds it in the cache, or unpacks it. Its files stay until it is freed. `progress` may be NULL. */
TwArchive *tw_archive_open(const char *path, const TwArchiveLimits *limits, TwProgress *progress,
                           GError **error);
void tw_archive_free(TwArchive *archive);

/* Replaces `*text` with one in which paths to the unpacked files lead through the archive instead. */
void tw_archive_restore_paths(const TwArchive *archive, char **text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwArchive, tw_archive_free)
