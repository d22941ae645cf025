/* The pieces from which the parsers of times, dates and durations are made. */
#pragma once

#include "base/text.h"
#include "base/time_parse.h"
#include "base/wide_time.h"

typedef struct {
	uint64_t whole;    /* UINT64_MAX if it is any larger. */
	uint64_t fraction; /* Its first 18 digits, in units of 1e-18. */
	size_t digits;     /* Of the whole part. */
	size_t places;     /* Of the fraction. */
	bool has_point;
} TwDecimal;

/* `text` without outer space, and with typographic spaces and minus signs made plain. */
char *tw_scan_normalize(const char *text);

/* These move `*at` past what they match, and leave it alone otherwise. */
void tw_scan_spaces(const char **at);
/* Ignores case. */
bool tw_scan_literal(const char **at, const char *literal);
/* "12", "12.5", ".5", "12.500 000 001". */
bool tw_scan_decimal(const char **at, TwDecimal *number);
/* The digits that follow a decimal mark. */
void tw_scan_fraction(const char **at, TwDecimal *number);
/* Whether `rest` is nothing, or the rest of a row that was pasted after a time given as `number`. */
bool tw_scan_is_finished(const char *rest, const TwDecimal *number);

/* `number * unit`, less any part of a nanosecond. */
TwWideTime tw_decimal_times(const TwDecimal *number, uint64_t unit);
/* Fails unless the value is a finite time or duration. */
bool tw_time_narrow(TwWideTime wide, TwTime *time, GError **error);
/* How far `time` lies outside `range`. */
TwWideTime tw_range_distance(TwRange range, TwWideTime time);

/* The context's range; fails if it has none. */
bool tw_time_context_range(const TwTimeContext *context, TwRange *range, GError **error);
/* Puts "bad WHAT 'TEXT': " before the message, and returns false. */
bool tw_scan_blame(GError **error, const char *what, const char *text);

/* In duration.c: all of a normalized text. */
bool tw_scan_duration(const char *text, TwDuration *duration, GError **error);
/* In calendar.c: whether a normalized text begins like a date or a time of day, and reading all of it. */
bool tw_calendar_matches(const char *text);
bool tw_calendar_parse(const char *text, const TwTimeContext *context, TwTime *time, GError **error);
