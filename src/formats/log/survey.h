/*
 * Finding, at opening, where a log's times step far back: at a new year, at the end of summer time, at a
 * reboot, or for no known reason. A small log is read whole. A large one is sampled, and bisected between
 * samples that disagree.
 */
#pragma once

#include "formats/log/clock.h"
#include "formats/log/entry.h"

/* A step back that nothing explains. A new stream begins there. */
typedef struct {
	uint64_t offset;
	TwDuration size;
} LogStep;

typedef struct LogSurveyor LogSurveyor;

typedef struct {
	LogSurveyor *surveyor; /* As it stood at the end. */
	LogClock clock;
	GArray *steps; /* Of LogStep. */
	bool has_too_many_steps;
	bool is_newest_first;
	/* The rest is of the entries that were seen. */
	TwRange times;
	TwRange yearless_times;
	TwTime dated_time; /* Of the first that has a year, or TW_TIME_MAX. */
	int places;
	bool is_since_boot;
	bool lacks_year;
	bool lacks_zone;
	bool has_false_leap_day; /* 29 February, in a year that was wrongly assumed. */
	bool has_local_zone;
	int local_zone; /* The last offset written, in seconds. */
} LogSurvey;

/* `year` is that of the first entry, should it have none. Replaces what `survey`, which may be zeroed, held.
 */
void log_survey(LogSurvey *survey, const LogText *text, const LogSyntax *syntax, GTimeZone *zone, int year);
/*
 * Goes on through the entries from `from`, and sets `last_entry` to the offset of each. False if they step
 * back, or must be read in another way than those before.
 */
bool log_survey_extend(LogSurvey *survey, const LogText *text, const LogSyntax *syntax, uint64_t from,
                       uint64_t *last_entry);
void log_survey_clear(LogSurvey *survey);
