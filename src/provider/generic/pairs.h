/* Pairs that names suggest: a stem, such as shop:request, with a word that begins and a word that ends. */
#pragma once

#include "tracewalk/traceset.h"

typedef struct {
	const TwEventType *type;
	bool begins;
	/* Only words of one family pair, so that x_start is not ended by x_exit. */
	unsigned family;
} TwPairEdge;

typedef struct {
	char *stem;
	GArray *edges;  /* Of TwPairEdge. Each family here has both a begin and an end. */
	const char *id; /* The payload's field that tells one span from another; NULL if they nest. */
	bool runs_in_interrupts;
	bool is_tracers_own;
} TwPair;

/* The pairs (TwPair *) among the event types, but for those whose index is marked in `is_left_out`. */
GPtrArray *tw_pairs_suggested(const TwTraceset *traceset, const bool *is_left_out);

static inline const TwPairEdge *tw_pair_edge(const TwPair *pair, size_t index)
{
	return &g_array_index(pair->edges, TwPairEdge, index);
}
