/* Reading a piece of a packet and listing its events. This is the loop that every event goes through. */
#pragma once

#include "ctf/passage.h"

/* The largest event, which has to be held in memory whole. */
#define CTF_MAX_EVENT_BYTES ((size_t)32 << 20)

typedef struct {
	uint8_t *data;
	CtfBit origin; /* Where `data` starts in the packet. */
	/* Each record's key is, so far, the clock's value plus `clock_origin`: at 1 GHz, already its time. */
	TwRecord *records;
	uint64_t clock_origin;
	bool has_odd_clock; /* Somewhere the clock steps back, or a timestamp is all zeros. */
	uint32_t count;
	uint32_t capacity;
	CtfBit end;         /* Where the last event listed ends. */
	char *fault;        /* Why what follows cannot be read; NULL if it can, or if nothing follows. */
	bool is_cut;        /* The fault is that the data ends. */
	bool is_undeclared; /* The fault is an event with an id that the metadata lacks; these are its. */
	uint64_t undeclared_id;
	uint64_t undeclared_clock;
} CtfScan;

/* Lists the events from `bit`, where the clock stood at `clock`: at least one, or else it gives a fault. */
CtfScan ctf_scan(const CtfStream *stream, const CtfPassage *passage, CtfBit bit, uint64_t clock);
/* True if the data ends within the event at `bit`. */
bool ctf_event_is_cut(const CtfStream *stream, const CtfPassage *passage, CtfBit bit);
void ctf_scan_clear(CtfScan *scan);

static inline uint64_t ctf_scan_cycles(const CtfScan *scan, uint32_t index)
{
	return (uint64_t)scan->records[index].key - scan->clock_origin;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CtfScan, ctf_scan_clear)
