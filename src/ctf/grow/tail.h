/*
 * The end of a stream file that is being written. The file's size is kept at what can be read for good: its
 * whole packets, or all that is written of a capture that has none.
 */
#pragma once

#include "ctf/packet/file.h"
#include "trace/trace.h"

typedef struct {
	const TwTrace *trace;
	CtfPacketFile *file;
	CtfPacket *last;      /* The last packet taken; NULL if there is none. */
	bool trusts_metadata; /* To declare whatever is in the packets. */
	bool awaits_metadata; /* The next packet is whole, but has an event that is not declared. */
	bool steps_back;      /* The next packet begins another stream. */
	TwTime opening;       /* Of the first packet with events that was last taken, or TW_TIME_MAX. */
	uint64_t written;     /* From here on the file is zeros. */
	uint64_t set_aside;   /* The file was this long before it was written. */
	uint64_t searched_to; /* For a packet beyond damage. */
	uint64_t sample_offset;
	GBytes *sample; /* Bytes that were taken, to tell if the file is overwritten. */
} CtfTail;

/*
 * Takes `data`, and as much of it as is whole. Undeclared events are looked for in about its last `reach`
 * bytes; never, if that is 0. While nothing is taken, open it again to get more.
 */
CtfTail *ctf_tail_open(const TwTrace *trace, const CtfSchema *schema, TwFile *data, uint64_t reach,
                       GPtrArray *notices);
void ctf_tail_free(CtfTail *tail);

static inline uint64_t ctf_tail_taken(const CtfTail *tail)
{
	return tw_file_size(tail->file->file);
}

/* False if the file, which now has `size` bytes, no longer holds what was taken. */
bool ctf_tail_is_intact(const CtfTail *tail, uint64_t size);
/* Takes what is whole of a file that now has `size` bytes. */
void ctf_tail_take(CtfTail *tail, uint64_t size);
/* Takes it all, since its stream has gone on in another file. What is half written there is damage. */
void ctf_tail_take_rest(CtfTail *tail, uint64_t size);
/* Gives back all that was taken, to wait for metadata. Only for a file that is in no stream. */
void ctf_tail_hold_all(CtfTail *tail);
