/* From a trace's files to its streams. */
#pragma once

#include "ctf/stream.h"

/*
 * Adds the streams that `files` (of CtfPacketFile, each with a first packet) make up to `trace`. Rotated
 * files and overlapping snapshots are joined; a file in which time starts over is split.
 */
void ctf_assemble_streams(TwTrace *trace, const GPtrArray *files, GPtrArray *notices);

/* The order in which files, each with a first packet, are joined. */
int ctf_compare_files(const CtfPacketFile *a, const CtfPacketFile *b);
/* True if a file that starts with `first` simply goes on with the stream that ends with `last`. */
bool ctf_packet_leads_to(const CtfPacket *last, const CtfPacket *first);
/* True if a new stream must begin between these packets, which stand alone. */
bool ctf_packet_steps_back(const CtfPacket *before, const CtfPacket *after);
