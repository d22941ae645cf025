/*
 * Every sighting of a segment, in pages that each hold all those of their keys. Beyond a limit they wait in a
 * temporary file, so that only a page need be in memory.
 */
#pragma once

#include "tracewalk/time.h"

#define TW_LEDGER_PAGES 1024U
#define TW_LEDGER_USUAL_LIMIT ((size_t)256 * 1024)

typedef struct {
	uint64_t numbers; /* The sequence and acknowledgement numbers. */
	uint32_t ports;   /* 0 unless every machine recorded them. */
	uint16_t flags;
	bool is_sent;
	uint32_t clock;
	uint32_t tap; /* Stands for the event type and the device. */
	TwTime time;  /* On the clock's lead. */
} TwSighting;

static inline bool tw_is_same_segment(const TwSighting *a, const TwSighting *b)
{
	return a->numbers == b->numbers && a->ports == b->ports && a->flags == b->flags;
}

typedef struct TwLedger TwLedger;

/* `limit` is the most sightings to hold in memory while they are added. */
TwLedger *tw_ledger_new(size_t limit);
void tw_ledger_free(TwLedger *ledger);
/* Any thread may call this. */
void tw_ledger_add(TwLedger *ledger, const TwSighting *sightings, size_t count);
/* Once all is added: the page's TwSighting, in order of segment, clock and time. */
GArray *tw_ledger_take_page(TwLedger *ledger, guint page);

/* If the file fails, whole pages are given up, which leaves a fair sample. This is then the errno, else 0. */
int tw_ledger_failure(const TwLedger *ledger);
/* How many sightings are in memory, so that the limit can be checked. */
size_t tw_ledger_held(const TwLedger *ledger);
