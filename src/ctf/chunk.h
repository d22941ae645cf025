/* Making a chunk of the events that a scan lists: their times and keys, and the notices among them. */
#pragma once

#include "ctf/passage.h"

struct CtfChunk {
	TwChunk chunk;
	uint32_t capacity;
	CtfPassage *passage; /* NULL in a stream's prelude. */
	CtfBit origin;       /* Where the chunk's data starts in the packet. */
	uint64_t *cycles;    /* One to a record; NULL if each is its key less the clock's origin. */
	bool starts_packet;
	bool is_last;
	bool ends_within_event; /* What follows it is only half written. */
	uint32_t growths;       /* The stream's, when it was read. */
	CtfMark next;
	CtfStop next_stop; /* The packet that `next` is in, if that is another one. */
};

/* The notices before a stream's first event. Unlike other chunks it may be empty. */
CtfChunk *ctf_chunk_prelude(CtfStream *stream);
CtfChunk *ctf_chunk_load(CtfStream *stream, CtfPassage *passage, const CtfMark *mark);
/* The mark before the first event of a packet that stands alone. */
CtfMark ctf_mark_packet(const CtfStream *stream, CtfStop stop);
void ctf_chunk_free(TwChunk *chunk);
