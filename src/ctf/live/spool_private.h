/* What writing a spool and trimming it share. */
#pragma once

#include <stdatomic.h>

#include "ctf/live/spool.h"

typedef struct {
	uint64_t size;
	TwRange span;
} CtfSpooledPacket;

/* One file of a stream. */
typedef struct {
	char *path;
	uint64_t size;
	TwTime end;
	GArray *packets; /* Of CtfSpooledPacket; empty if the spool has no limit. */
	uint64_t era;    /* The spool's when it was begun; 0 if it takes no more packets. */
} CtfSegment;

struct CtfSpoolStream {
	CtfSpoolTrace *trace;
	char *channel;
	char *file_name;
	GPtrArray *segments; /* Of CtfSegment, oldest first. */
	uint64_t next_number;
	bool is_claimed;
	/* Offsets start over and packets have no names, so the newest is known by its times. */
	uint64_t last_begin;
	uint64_t last_end;
	uint64_t tied_packets;   /* How many have had just those times. */
	uint64_t tied_to_replay; /* How many of them have yet to come again. */
};

struct CtfSpoolTrace {
	CtfSpool *spool;
	char *path;
	char *relay_path;
	char *uid;
	uint64_t metadata_size;
	GPtrArray *streams; /* Of CtfSpoolStream. */
	bool is_claimed;
	bool has_ended;
};

struct CtfSpool {
	char *folder;
	TwDuration kept_span;
	uint64_t kept_bytes;
	_Atomic uint64_t version;
	_Atomic uint64_t size;
	_Atomic uint64_t trimmed_size; /* As the last trim left it. */

	GMutex mutex;       /* Guards the rest, and all that trimming reads in traces and streams. */
	GHashTable *traces; /* From path to CtfSpoolTrace. */
	/* All streams begin new files together, so that their number does not make trimming coarser. */
	uint64_t era;
	uint64_t era_size;
};

/* With the stream's next file name, and no file yet. */
CtfSegment *ctf_segment_new(const CtfSpoolStream *stream);
void ctf_segment_free(CtfSegment *segment);
void ctf_segment_note_packet(CtfSegment *segment, const CtfSpool *spool, CtfSpooledPacket packet);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CtfSegment, ctf_segment_free)
