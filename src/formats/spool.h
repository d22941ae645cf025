/* A pipe can be read only once and forwards, so it is copied to a file that lasts while it is in use. */
#pragma once

#include "formats/archive.h"

/* An archive that is only an empty entry, for a feed to fill. It goes the way of a pipe's. */
TwArchive *tw_spool_new(const char *shown, GError **error);

/*
 * Reads the pipe to its end, and unpacks what came if that is packed. While the result is in use, opening the
 * same `path` gives it again. `progress` may be NULL.
 */
TwArchive *tw_spool_open(const char *path, const TwArchiveLimits *limits, TwProgress *progress,
                         GError **error);

/* Removes the files of all pipes. It is for a program that a signal is ending, and safe in the handler. */
void tw_spools_remove_now(void);

/* For tw_archive_free(), once the files are gone. */
void tw_spool_forget(const TwArchive *archive);
