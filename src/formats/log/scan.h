/* The pieces from which the readers of times are made. */
#pragma once

#include "base/digits.h"
#include "formats/log/bytes.h"
#include "formats/log/stamp.h"

typedef struct {
	const char *at;
	const char *end;
	LogStamp *stamp;
	int hour;
	int minute;
	int second;
} Scan;

static inline char peek(const Scan *scan, ptrdiff_t ahead)
{
	return (char)(scan->end - scan->at > ahead ? scan->at[ahead] : '\0');
}

static inline bool is_digit(char character)
{
	return character >= '0' && character <= '9';
}

static inline bool take(Scan *scan, char character)
{
	const bool is_there = peek(scan, 0) == character;
	scan->at += is_there;
	return is_there;
}

static inline bool take_number(Scan *scan, int fewest, int most, int *number)
{
	int digits = 0;
	int value = 0;
	for (; digits < most && is_digit(peek(scan, digits)); digits++)
		value = value * 10 + (scan->at[digits] - '0');
	if (digits < fewest)
		return false;
	scan->at += digits;
	*number = value;
	return true;
}

static inline TwBytes take_word(Scan *scan)
{
	const char *word = scan->at;
	while (g_ascii_isalpha(peek(scan, 0)))
		scan->at++;
	return log_span(word, scan->at);
}

/* Adds digits to the fraction of a second. */
static inline void take_decimals(Scan *scan)
{
	LogStamp *stamp = scan->stamp;
	const char *first = scan->at;
	int value = 0;
	take_number(scan, 0, 9 - stamp->places, &value);
	stamp->places += (int)(scan->at - first);
	stamp->nanoseconds += value * (int)tw_powers_of_ten[9 - stamp->places];
	while (is_digit(peek(scan, 0)))
		scan->at++;
}

static inline bool take_fraction(Scan *scan, const char *marks)
{
	if (!log_is_among(peek(scan, 0), marks) || !is_digit(peek(scan, 1)))
		return false;
	scan->at++;
	take_decimals(scan);
	return true;
}

/* In elapsed.c. */
bool log_take_epoch(Scan *scan);
bool log_take_uptime(Scan *scan);
bool log_take_hours_since_boot(Scan *scan);
bool log_take_milliseconds_since_boot(Scan *scan);
