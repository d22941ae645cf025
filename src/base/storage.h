/* Small files that are read and replaced whole, and must survive crashes and other programs. */
#pragma once

#include "tracewalk/api.h"

/* Sets "cannot ACTION PATH: CAUSE", as TW_ERROR_NOT_FOUND or TW_ERROR_IO by the errno `cause`; returns false.
 */
bool tw_fail_on_path(GError **error, const char *action, const char *path, int cause);

/* The contents of a file, or of standard input for "-", up to 64 MiB. Release them with g_string_free(). */
GString *tw_storage_read(const char *path, GError **error);
/* Whatever happens, the file has its old or its new contents; on success they are on the disk. */
bool tw_storage_replace(const char *path, const char *text, GError **error);
bool tw_storage_replace_bytes(const char *path, const char *data, size_t length, GError **error);
/* The sorted names in `folder` that end in `suffix`, without it. None if the folder is missing. */
GStrv tw_storage_list(const char *folder, const char *suffix, GError **error);

/* Keeps other programs and threads out of a folder, until it is freed or the process ends. */
typedef struct TwLock TwLock;

/* Makes the folder if it is missing. Waits a few seconds at most. */
TwLock *tw_lock_folder(const char *folder, GError **error);
void tw_lock_free(TwLock *lock);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwLock, tw_lock_free)
