/* What a time may refer to for a program that has a traceset and no bookmarks. */
#pragma once

#include "base/time_parse.h"

typedef struct {
	TwTimeContext base;
	const TwTraceset *traceset; /* Or NULL. */
} TwTracesetTimes;

TwTracesetTimes tw_traceset_times(const TwTraceset *traceset, TwZone zone, const TwTime *cursor);
