/* Names that only a provider's states can give a span, as when an address stands for a ROS 2 callback. */
#pragma once

#include "analysis/spans/kind.h"

/* Gives the edges of `kinds` their naming rows. True if any has some, so that states are needed. */
bool tw_row_names_bind(const TwTraceset *traceset, const GPtrArray *kinds);
/* NULL if its edge has no naming rows, or they had nothing to say when it began. */
char *tw_row_names_find(const TwStates *states, const TwOpenSpan *span);
