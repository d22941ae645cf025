/* The levels of a log's entries, in the many ways that programs spell them. */
#pragma once

#include "trace/type.h"

/* Up to LOG_LEVEL_DEBUG, in the order of syslog's numbers. */
typedef enum {
	LOG_LEVEL_EMERGENCY,
	LOG_LEVEL_ALERT,
	LOG_LEVEL_CRITICAL,
	LOG_LEVEL_ERROR,
	LOG_LEVEL_WARNING,
	LOG_LEVEL_NOTICE,
	LOG_LEVEL_INFO,
	LOG_LEVEL_DEBUG,
	LOG_LEVEL_TRACE,
	LOG_LEVEL_NONE,
} LogLevel;
#define LOG_LEVEL_COUNT (LOG_LEVEL_NONE + 1)

/* The name and the `loglevel` of the event type for entries of a level. */
const char *log_level_event_name(LogLevel level);
TwLogLevel log_level_number(LogLevel level);

/* Of a word in any case, a capital initial, or a number of syslog's or Bunyan's. */
LogLevel log_level_parse(TwBytes text);
/*
 * Looks among the first words of `rest`, and moves `rest` past a level that leads it. A bare word such as
 * "error" may just begin a sentence, so it counts only in a log that `has_column` of them.
 */
LogLevel log_level_find(TwBytes *rest, bool has_column);
