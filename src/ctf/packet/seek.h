/* Finding the packet at an offset or a time: by landmarks, the index and probes, and last by hopping. */
#pragma once

#include "ctf/packet/file.h"

/* The last packet that starts before `offset`, looking no further back than `from`, which does. */
CtfPacket *ctf_packet_file_before(CtfPacketFile *file, CtfPacket *from, uint64_t offset);
/* Of the packets from `from` up to offset `end`, the last that opens before `time`; or else `from`. */
CtfPacket *ctf_packet_file_bisect(CtfPacketFile *file, CtfPacket *from, uint64_t end, TwTime time);
/* False if, among the first packet, `last` and some between them, time steps back. */
bool ctf_packet_file_seems_ordered(CtfPacketFile *file, const CtfPacket *last, unsigned samples);
