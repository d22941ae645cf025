/* Telling apart traces that would have one name. */
#pragma once

#include "trace/trace.h"

/* Of TwTrace. A name that is shared takes in the folders above it, or failing that a number. */
void tw_traces_make_names_distinct(const GPtrArray *traces);
