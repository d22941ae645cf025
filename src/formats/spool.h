/* A pipe can be read only once and forwards, so it is copied to a file that lasts while it is in use. */
#pragma once

#include "formats/archive.h"

/* True for "-", a FIFO, and a socket that stands for a pipe. */
bool tw_is_pipe(const char *path);

/* Whether it must be read through our own descriptor. */
bool tw_leads_to_standard_input(const char *path);
/* Fails if `path` is "-" and that is a terminal. */
bool tw_pipe_check(const char *path, GError **error);
/* What messages call it, and what its trace is called. */
const char *tw_pipe_shown_name(const char *path);
char *tw_pipe_trace_name(const char *path);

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
