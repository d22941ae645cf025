/* When each stream lost data, to tell which spans cannot be trusted. */
#pragma once

#include "traceset/traceset.h"

typedef struct TwLosses TwLosses;

/* Where and when the events that would have ended a span sooner could have been. */
typedef struct {
	TwRange range;
	const char *host; /* NULL for any. */
	uint32_t cpu;     /* TW_NO_CPU for any. */
} TwReach;

TwLosses *tw_losses_new(const TwTraceset *traceset);
void tw_losses_free(TwLosses *losses);

/* Hears every event and notice of a pass. */
void tw_losses_take(TwLosses *losses, const TwEvent *event);
/* Finds the losses about `time` whose notices lie outside a pass that begins or ends then. */
void tw_losses_look_around(TwLosses *losses, TwStream *stream, TwTime time);

/* Whether a loss heard of so far is in reach. `traces` tells, by index, which traces count. */
bool tw_losses_touch(const TwLosses *losses, const bool *traces, TwReach reach);
