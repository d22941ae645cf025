/* From a trace's files to its streams. */
#pragma once

#include "ctf/stream.h"

/*
 * Adds the streams that `files` (of CtfPacketFile, each with a first packet) make up to `trace`. Rotated
 * files and overlapping snapshots are joined; a file in which time starts over is split.
 */
void ctf_assemble_streams(TwTrace *trace, const GPtrArray *files, GPtrArray *notices);
