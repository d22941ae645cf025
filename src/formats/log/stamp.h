/* A time as a line writes it, read by a layout such as "%b %d %T". tracewalk-logs(5) lists the directives. */
#pragma once

#include "formats/log/level.h"

typedef enum {
	LOG_STAMP_CALENDAR,
	LOG_STAMP_EPOCH,
	LOG_STAMP_UPTIME,
} LogStampKind;

typedef enum {
	LOG_ZONE_MISSING,
	LOG_ZONE_UTC,   /* Which says nothing of where the machine is. */
	LOG_ZONE_LOCAL, /* An offset or an abbreviation. */
} LogZoneKind;

/* The years whose every moment fits a TwTime. */
#define LOG_FIRST_YEAR 1700
#define LOG_LAST_YEAR 2250

typedef struct {
	LogStampKind kind;
	int year; /* 0 if it is missing. */
	int month;
	int day;
	int64_t seconds; /* Since midnight, the epoch or boot. */
	int nanoseconds;
	int places; /* The decimals of a second that are written, up to 9. */
	LogZoneKind zone_kind;
	int zone; /* Seconds east of Greenwich. */
	LogLevel level;
} LogStamp;

/* Reads the start of `text`, and moves it past what was read. */
bool log_stamp_read(const char *layout, TwBytes *text, LogStamp *stamp);
/* What is wrong with the layout, or NULL. */
char *log_layout_fault(const char *layout);
