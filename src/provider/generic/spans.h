/* Begin and end events as spans, stacked in the lanes where they begin. */
#pragma once

#include "provider/generic/lanes.h"
#include "provider/generic/pairs.h"

#define STACK_FOLDER "stack"
/* Beyond these, the oldest is taken to have missed its end. */
#define MOST_OPEN_SPANS 65536

typedef struct LaneSpans LaneSpans;

/* `pairs` are of TwPair, and need not outlive the call. */
LaneSpans *lane_spans_new(TwStates *states, const TwTraceset *traceset, Lanes *lanes, const GPtrArray *pairs);
void lane_spans_free(LaneSpans *spans);

void lane_spans_take(LaneSpans *spans, const TwEvent *event, Lane *lane, TwTime time);
/* Events of the trace are missing, and the end of any of its spans may be among them. */
void lane_spans_lose(LaneSpans *spans, const TwTrace *trace, TwTime time);
