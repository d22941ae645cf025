/* One packet: what its header and context say, once they have been found to make sense. */
#pragma once

#include "base/file.h"
#include "ctf/decode/schema.h"

#define CTF_MAGIC 0xC1FC1FC1U
#define CTF_SWAPPED_MAGIC 0xC11FFCC1U

/* Counted references; never changes. */
typedef struct {
	const CtfStreamPlan *plan;
	uint64_t offset; /* In its file. */
	uint64_t size;   /* In bytes, with padding. It may run past the end of a file that was cut short. */
	CtfBit events_start;
	CtfBit events_end;
	bool has_foreign_uuid; /* Not the metadata's. */
	CtfRoles roles;
	uint64_t values[CTF_ROLE_COUNT];
	uint8_t value_bits[CTF_ROLE_COUNT];
	/*
	 * If the packet has a full timestamp: the time of its first event, or else its own. Tracers get packet
	 * bounds wrong, so events are trusted first.
	 */
	TwTime opening;
	uint8_t *head;   /* The bytes of the header and context. */
	uint64_t *slots; /* What they leave for events to refer to. */
} CtfPacket;

/* NULL if there is no valid header at `offset`; `*fault` then says why, unless `fault` is NULL. */
CtfPacket *ctf_packet_read(const CtfSchema *schema, TwFile *file, uint64_t offset, char **fault);
CtfPacket *ctf_packet_ref(CtfPacket *packet);
void ctf_packet_unref(CtfPacket *packet);

static inline bool ctf_packet_has(const CtfPacket *packet, CtfRole role)
{
	return packet->roles & CTF_ROLE_BIT(role);
}

/* The offset after its padding. */
static inline uint64_t ctf_packet_end(const CtfPacket *packet)
{
	return packet->offset + packet->size;
}

static inline bool ctf_packet_has_events(const CtfPacket *packet)
{
	return packet->events_end > packet->events_start;
}

/* False if the packet is the whole file. */
bool ctf_packet_has_size(const CtfPacket *packet);
/* True if its events can be dated without reading what comes before. */
bool ctf_packet_stands_alone(const CtfPacket *packet);
/* The clock at its start, given the clock at the end of the packet before. */
uint64_t ctf_packet_begin_clock(const CtfPacket *packet, uint64_t clock);
/* The time of its end, given the clock at its last event. False if it has none, or was never closed. */
bool ctf_packet_end_time(const CtfPacket *packet, uint64_t clock, TwTime *end);
/* By how much a running count, such as the sequence number, has risen since it was `earlier`. */
uint64_t ctf_packet_count_since(const CtfPacket *packet, CtfRole role, uint64_t earlier);
/* True if such a count has gone down, and not by wrapping. */
bool ctf_packet_count_fell(const CtfPacket *packet, CtfRole role, uint64_t earlier);

/* True if the bytes from `offset` are zero, as far as `length` or the end of the file. */
bool ctf_file_is_zero(TwFile *file, uint64_t offset, size_t length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CtfPacket, ctf_packet_unref)
