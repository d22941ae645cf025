/*
 * Finding packets in a stream file, from any thread. The file's packets are those met by going from the first
 * to each next one; probes and the index only find a good place to start from.
 */
#pragma once

#include "ctf/packet/lttng_index.h"
#include "ctf/packet/packet.h"

typedef struct {
	uint64_t offset;
	TwTime opening;
} CtfLandmark;

typedef struct {
	const CtfSchema *schema;
	TwFile *file;
	CtfPacket *first;      /* NULL if the file has no valid packet. */
	TwNotice *bad_start;   /* What lies before the first packet, or NULL. */
	CtfLttngIndex *index;  /* Or NULL. */
	uint64_t stride;       /* Packets probably start at multiples of this. */
	bool has_foreign_uuid; /* In all its packets, to judge by the first two. */
	bool has_magic;
	uint8_t magic[4];
	GMutex lock;
	GArray *landmarks;     /* Packets met so far, thinly spread, by offset. */
	GArray *recent_hops;   /* The offsets of the consecutive packets that were last hopped over. */
	GHashTable *recovered; /* From a packet with no valid successor to where the next one was found. */
} CtfPacketFile;

/* Takes `data`. Remarks go to `notices`; none about its index if it `is_growing`, as that is too. */
CtfPacketFile *ctf_packet_file_new(const CtfSchema *schema, TwFile *data, bool is_growing,
                                   GPtrArray *notices);
CtfPacketFile *ctf_packet_file_ref(CtfPacketFile *file);
void ctf_packet_file_unref(CtfPacketFile *file);
/* After its size was set lower: drops what was learnt about where its packets are. */
void ctf_packet_file_forget(CtfPacketFile *file);

/* The packet of this stream at `offset`, or NULL. */
CtfPacket *ctf_packet_file_at(const CtfPacketFile *file, uint64_t offset);
/* The packet that an entry of the index names; NULL if the entry is wrong. */
CtfPacket *ctf_packet_file_indexed(const CtfPacketFile *file, CtfIndexEntry entry);
/*
 * The packet after `packet`, or NULL. If it is not where it should be, the next sound one is looked for, and
 * `*damage` says what was passed over, unless `damage` is NULL.
 */
CtfPacket *ctf_packet_file_next(CtfPacketFile *file, const CtfPacket *packet, TwNotice **damage);
/* Some packet that starts from `from` and below `to`, early in that range. It may miss packets. */
CtfPacket *ctf_packet_file_probe(const CtfPacketFile *file, uint64_t from, uint64_t to);
/* The first sound header from `from` and below `to`, whatever follows it. */
CtfPacket *ctf_packet_file_find_header(const CtfPacketFile *file, uint64_t from, uint64_t to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CtfPacketFile, ctf_packet_file_unref)
