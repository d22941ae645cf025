/* Between times and the columns of a view that spreads a range over its width. */
#pragma once

#include "tracewalk/time.h"

/* The column that holds `time`; -1 before the range and `width` after it. */
int scale_column(TwRange range, int width, TwTime time);
/* The first time in `column`, which is taken to be within the width. */
TwTime scale_time(TwRange range, int width, int column);
