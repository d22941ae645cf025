/* The line between two machines' clocks under which no segment arrives before it was sent. */
#pragma once

#include "analysis/sync/links.h"

/* With traffic in one direction, the quickest segment is assumed to have taken no longer than this. */
#define TW_ASSUMED_LATENCY (TW_SECOND / 10)

/* The best first. */
typedef enum {
	TW_FIT_DRIFT,   /* The traffic bounds offset and drift. */
	TW_FIT_OFFSET,  /* It bounds the offset alone. */
	TW_FIT_ONE_WAY, /* It bounds the offset on one side. */
	TW_FIT_NONE,    /* No line fits; this one errs least. */
} TwFitKind;

typedef struct {
	TwFitKind kind;
	TwAlignment line; /* From the near clock to the far. Its uncertainty is that amid the traffic. */
	GArray *out;      /* The hull of the trips from the near machine. */
	GArray *back;
	TwRange traffic; /* On the near clock. */
	int64_t least_drift;
	int64_t most_drift;
	TwDuration overlap; /* How long before it was sent a segment may still arrive. */
} TwFit;

/* Readies a link for fitting. If a few trips alone keep any line from fitting, it sets them aside. */
void tw_link_settle(TwLink *link);
/* `near` is 0 or 1, for one of the link's ends. */
TwFit tw_fit(const TwLink *link, size_t near);
void tw_fit_clear(TwFit *fit);
/* How far the line may be from the truth at `time`, on the near clock. */
TwDuration tw_fit_error(const TwFit *fit, TwTime time);
