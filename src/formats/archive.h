/* An archive, opened as the folder that it holds; or a compressed file or a pipe, as a plain file. */
#pragma once

#include <stdatomic.h>
#include <sys/statvfs.h>

#include "base/alias.h"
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
/* Whether the disk would still have its spare room after `bytes` more. */
bool tw_limits_leave_room(const TwArchiveLimits *limits, const struct statvfs *disk, uint64_t bytes);

typedef struct {
	atomic_uint references;
	char *path;         /* As the user knows it. */
	char *root;         /* Where it is unpacked. */
	char *folder;       /* Its single top folder, or else `root`. NULL if there is a `file`. */
	char *file;         /* What a compressed file or a pipe held, unless that was an archive; else NULL. */
	char *name;         /* What to call the trace in `file`, or the one that is `folder`. */
	GPtrArray *notices; /* Of TwNotice: what was damaged or left out. */
	TwCacheEntry *entry;
	TwAlias *alias;
	bool is_from_pipe;
} TwArchive;

/*
 * Finds a file that is packed in any way in the cache, or unpacks it. Its files stay until it is freed.
 * `progress` may be NULL.
 */
TwArchive *tw_archive_open(const char *path, const TwArchiveLimits *limits, TwProgress *progress,
                           GError **error);
/* Gives up one reference. */
void tw_archive_free(TwArchive *archive);
/* The first of that kind, or NULL. */
const TwNotice *tw_archive_notice(const TwArchive *archive, TwNoticeKind kind);

/* The steps of opening, which spool.c shares. `packed` is the file that has the archive's bytes. */
TwArchive *tw_archive_new(const char *path);
/* False if another thread is freeing it. */
bool tw_archive_try_ref(TwArchive *archive);
/* Makes and fills the archive's root, and adds to its notices. Damage is a notice, not a failure. */
bool tw_archive_unpack(const TwArchive *archive, const char *packed, const TwArchiveLimits *limits,
                       TwProgress *progress, GError **error);
/* Sets `folder` or `file`, and amends `name`, by what was unpacked. */
void tw_archive_find_contents(TwArchive *archive, const char *packed);
/* The name of the file at `path` without such endings as .tar and .gz. */
char *tw_archive_bare_name(const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwArchive, tw_archive_free)
