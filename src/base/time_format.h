/* Writing times. tw_time_parse() reads every style back. */
#pragma once

#include "base/quantity.h"

typedef enum {
	TW_ZONE_LOCAL,
	TW_ZONE_UTC,
} TwZone;

/* As in Babeltrace, a time before the clock's origin is written in seconds in every style: "-1.500000000". */
typedef enum {
	TW_TIME_OF_DAY,  /* 14:02:07.151204117 */
	TW_TIME_GROUPED, /* 14:02:07.151 204 117 */
	TW_TIME_DATE,    /* 2026-03-01 14:02:07.151204117 */
	TW_TIME_SECONDS, /* 1772373727.151204117 */
} TwTimeStyle;

/* For many times in a row: it remembers the last second. Set `style` and `zone`, and zero the rest. */
typedef struct {
	TwTimeStyle style;
	TwZone zone;
	TwTime second_begin;
	size_t second_length; /* 0 until a second is remembered. */
	char second_text[24];
} TwTimeFormatter;

/* The room that tw_time_write() needs. */
#define TW_TIME_TEXT_SIZE 40

/* Writes the time and a NUL, and returns the length. */
size_t tw_time_write(TwTimeFormatter *formatter, TwTime time, char *buffer);

/* For a single time. */
TwShortText tw_format_time(TwTime time, TwTimeStyle style, TwZone zone);
