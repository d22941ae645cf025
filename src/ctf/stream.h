/*
 * A CTF stream: the packets of one or more files, in order.
 *
 * If packets have a size and a full timestamp, any of them can be found by bisection and read on its own.
 * Otherwise the stream is sequential: it is read once from the start, leaving marks to come back to.
 */
#pragma once

#include "ctf/packet/file.h"

/* In bytes. It leaves positions for the notices before a file's first event. */
#define CTF_PART_SPACING 16

/* A run of packets in one file. */
typedef struct {
	CtfPacketFile *file;
	CtfPacket *first;
	uint64_t end;  /* Packets from this offset on are not the stream's. */
	uint64_t base; /* Added to offsets in the file, so that they rise along the stream. */
} CtfPart;

/* A packet in a stream. It holds a reference, unless `packet` is NULL. */
typedef struct {
	uint32_t part;
	CtfPacket *packet;
} CtfStop;

/* What the packet before said, to count and date losses against. */
typedef struct {
	const CtfStreamPlan *plan; /* NULL if there is no such packet. */
	bool has_end;
	uint64_t discarded;
	TwTime opening;
	TwTime end;
} CtfTally;

/* All that is needed to go on reading from between two events. */
typedef struct {
	uint32_t part;
	uint64_t packet_offset;
	CtfBit bit;
	TwStreamPosition position;
	uint64_t clock;
	TwTime key;  /* No later event has a smaller one. */
	TwTime time; /* Of the event before, or TW_TIME_MIN. */
	CtfTally tally;
} CtfMark;

typedef struct CtfChunk CtfChunk;
typedef struct CtfIdleRuns CtfIdleRuns;

typedef struct {
	TwStream stream;
	const CtfSchema *schema;
	const CtfTimebase *timebase;
	GArray *parts;      /* Of CtfPart. */
	guint placed_parts; /* How many of them have their `base`. */
	bool is_sequential;
	/* If time stepped back in a file and this stream begins there: the packet before. */
	CtfPacket *predecessor;
	TwTime first_key;  /* Where keys start, in a stream with no clock. */
	CtfChunk *prelude; /* The notices before the first event, if any; it leads to that event. */
	CtfIdleRuns *idle_runs;

	GMutex lock;
	/* Of CtfMark, by position. */
	GArray *recent_marks; /* They make stepping back cheap, and can be forgotten. */
	GArray *landmarks;    /* Evenly spaced up to the frontier. */
	CtfMark frontier;     /* How far a sequential stream has been read. */
	TwTime reached;       /* The highest key that it has given. */
	bool is_prepared;
	bool ends_within_event; /* Once prepared: a growing capture has a half-written event. */
} CtfStream;

/* Add parts to it, then start it. */
CtfStream *ctf_stream_new(const TwTrace *trace, const CtfPacket *first, const CtfSchema *schema);
void ctf_stream_add_part(CtfStream *stream, CtfPacketFile *file, CtfPacket *first);
void ctf_stream_start(CtfStream *stream);
/* After its last file has grown or parts were added. No new event is earlier than `opening`. */
void ctf_stream_lengthen(CtfStream *stream, TwTime opening);

/* True if a stream that starts with this packet must be read from its start. */
bool ctf_needs_sequential_reading(const CtfPacket *first);

static inline CtfPart *ctf_stream_part(const CtfStream *stream, size_t index)
{
	return &g_array_index(stream->parts, CtfPart, index);
}

static inline CtfPart *ctf_stream_last_part(const CtfStream *stream)
{
	return ctf_stream_part(stream, stream->parts->len - 1);
}

static inline bool ctf_stream_may_grow(const CtfStream *stream)
{
	return stream->stream.trace->growth_lock != NULL;
}

static inline const char *ctf_stream_part_path(const CtfStream *stream, uint32_t part)
{
	return tw_file_path(ctf_stream_part(stream, part)->file->file);
}

static inline TwTime ctf_stream_time(const CtfStream *stream, uint64_t cycles)
{
	return ctf_timebase_time(stream->timebase, cycles);
}

static inline TwStreamPosition ctf_position(const CtfPart *part, uint64_t packet_offset, CtfBit bit)
{
	return ((part->base + packet_offset) * 8 + bit) * TW_POSITIONS_PER_BIT;
}
