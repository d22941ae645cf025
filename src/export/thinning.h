/* Finding out whether a query keeps some of the scheduler's switches and drops others. */
#pragma once

#include "tracewalk/query.h"

typedef struct TwThinning TwThinning;

/* NULL if the query picks every event. */
TwThinning *tw_thinning_new(const TwQuery *query, TwRange range);
void tw_thinning_free(TwThinning *thinning);

/* For each event that the query picks. */
void tw_thinning_note(TwThinning *thinning, const TwEvent *event);
/* After the last of them: reads on a little, and returns false once the answer is known. */
bool tw_thinning_advance(TwThinning *thinning, TwDeadline deadline);
/* The name of the switch event if it was thinned; else NULL. */
const char *tw_thinning_name(const TwThinning *thinning);
