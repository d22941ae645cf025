/* Going from packet to packet along a stream. */
#pragma once

#include "ctf/stream.h"

/*
 * Tracers close a packet a little before its last event. A garbled timestamp in LTTng's shortest header is
 * late by up to 134 ms.
 */
#define CTF_TOLERATED_OVERSHOOT (TW_SECOND / 100)

/* A packet that has events, and what must be known of its neighbours to read them. Counted references. */
typedef struct {
	CtfStop stop;
	CtfStop next;
	GPtrArray *damage; /* Notices of what lies between the two. */
	/* Where its events must end: earlier than it says, if the file or the packet was cut short. */
	CtfBit limit;
	TwTime cap; /* The highest key for its events: that of the next event. */
	/* An event later than this has probably been garbled. */
	TwTime latest;
	bool is_newest; /* It is the last packet so far of a stream that may grow. */
} CtfPassage;

CtfPassage *ctf_passage_new(const CtfStream *stream, CtfStop stop);
CtfPassage *ctf_passage_ref(CtfPassage *passage);
void ctf_passage_unref(CtfPassage *passage);

CtfStop ctf_stop_copy(CtfStop stop);
void ctf_stop_clear(CtfStop *stop);
/* Moves to the next packet, or to none. Notices of what was passed over go to `damage`, unless it is NULL. */
void ctf_stop_advance(CtfStop *stop, const CtfStream *stream, GPtrArray *damage);
/* Moves to the packet before, or to none. */
void ctf_stop_retreat(CtfStop *stop, const CtfStream *stream);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CtfPassage, ctf_passage_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CtfStop, ctf_stop_clear)
