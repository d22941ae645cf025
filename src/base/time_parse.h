/* Reading the times and durations that users type or paste; tracewalk-times(7) lists the forms. */
#pragma once

#include "base/time_format.h"

/* What a time may refer to. Put it first in a struct of your own. It is asked only for what a form needs. */
typedef struct TwTimeContext TwTimeContext;
struct TwTimeContext {
	TwZone zone;
	/* What + and - count from. If NULL, + counts from the start and - from the end. */
	const TwTime *cursor;
	/* The first and last events. False if there are none. */
	bool (*range)(const TwTimeContext *context, TwRange *range);
	/* As `range`, but false rather than slow. It serves only to catch a number in the wrong unit. */
	bool (*known_range)(const TwTimeContext *context, TwRange *range);
	bool (*bookmark)(const TwTimeContext *context, const char *name, TwTime *time, GError **error);
};

/* The time may lie outside the range. Errors are TW_ERROR_USAGE, but for those of `bookmark`. */
bool tw_time_parse(const char *text, const TwTimeContext *context, TwTime *time, GError **error);
/* True if parsing it with no cursor would ask for the range, which can be slow to find. */
bool tw_time_needs_range(const char *text);
