/* Writing times. tw_time_parse() reads every style back. */
#pragma once

#include "base/quantity.h"
#include "tracewalk/time_text.h"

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
