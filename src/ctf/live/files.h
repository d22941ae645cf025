/* Naming and writing the files of a spool, which others are reading. */
#pragma once

#include "tracewalk/error.h"

/* One harmless name for a file or folder, whatever `name` is. It never has a ~. */
char *ctf_live_safe_name(const char *name);
/* A relative path of such names. */
char *ctf_live_safe_path(const char *path);

/* The file appears, or changes, all at once. Folders above it are made. */
bool ctf_live_file_put(const char *path, const GByteArray *bytes, GError **error);
/* Writes at `size`, and on failure cuts the file back to that. */
bool ctf_live_file_append(const char *path, uint64_t size, const GByteArray *bytes, GError **error);
