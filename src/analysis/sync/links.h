/* Pairing the sightings of each segment, and keeping what each two machines exchanged. */
#pragma once

#include "analysis/sync/hull.h"

typedef struct {
	guint ends[2];    /* Clocks, the lower first. */
	GArray *trips[2]; /* TwTrip, by the end that sent them. Those deep inside the hull are forgotten. */
	guint thin_at[2];
	uint64_t count;  /* Of all that were paired. */
	guint set_aside; /* Of those, how many were taken for false. */
} TwLink;

typedef struct {
	GPtrArray *links; /* Of TwLink. */
	GHashTable *by_ends;
} TwLinks;

TwLinks *tw_links_new(void);
void tw_links_free(TwLinks *links);
/* Takes in a page of the ledger. */
void tw_links_pair(TwLinks *links, const GArray *sightings);
