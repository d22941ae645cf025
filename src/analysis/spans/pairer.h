/* Matches ends to begins, an event at a time, and gives the spans to their kinds' tallies. */
#pragma once

#include "analysis/spans/kind.h"
#include "analysis/spans/schedule.h"

/* Beyond so many open spans, the oldest of the kind that has most counts as unmatched. */
#define TW_MOST_OPEN_SPANS 200000

typedef struct TwPairer TwPairer;

/* Borrows all. `filter` may be NULL, and so may `states` if no edge has naming rows. */
TwPairer *tw_pairer_new(const TwTraceset *traceset, const GPtrArray *kinds, const TwSchedule *schedule,
                        const TwStates *states, TwPicker *filter);
void tw_pairer_free(TwPairer *pairer);

/* Before the schedule hears of the event. */
void tw_pairer_take(TwPairer *pairer, const TwEvent *event);
/* Counts the spans still open as unmatched. */
void tw_pairer_finish(TwPairer *pairer);
