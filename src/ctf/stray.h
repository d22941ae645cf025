/* Telling streams from the other files that people leave beside them. */
#pragma once

#include "ctf/packet/file.h"

/* Removes from `files` (of CtfPacketFile) those that are stray or wholly unreadable, with a notice for each.
 */
void ctf_keep_only_streams(const TwTrace *trace, GPtrArray *files, GPtrArray *notices);
/* Whether `path` is a file that may be a stream, to judge without opening it. */
bool ctf_may_be_stream(const char *path, const char *metadata_path);
