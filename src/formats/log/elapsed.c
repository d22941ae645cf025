/* Reading times that are counted from 1970 or from boot, and so need no calendar. */
#include "formats/log/scan.h"

/* From 2001 to 2100: a number outside that is more likely a count or an id. */
#define EARLIEST_EPOCH INT64_C(1000000000)
#define LATEST_EPOCH INT64_C(4102444800)

/* Go and Java write a float as 1.772373727151e+09. */
static bool take_scientific_epoch(Scan *scan)
{
	LogStamp *stamp = scan->stamp;
	int64_t seconds = *scan->at - '0';
	scan->at += 2;
	for (int i = 0; i < 9; i++)
		seconds = seconds * 10 + (is_digit(peek(scan, 0)) ? *scan->at++ - '0' : 0);
	stamp->seconds = seconds;
	take_decimals(scan);
	if (!take(scan, 'e') && !take(scan, 'E'))
		return false;
	take(scan, '+');
	int exponent = 0;
	return take_number(scan, 1, 2, &exponent) && exponent >= 9 && exponent <= 18 && exponent % 3 == 0 &&
	       seconds >= EARLIEST_EPOCH && seconds < LATEST_EPOCH;
}

/* Ten digits are seconds, and each three more a finer unit. */
bool log_take_epoch(Scan *scan)
{
	LogStamp *stamp = scan->stamp;
	int digits = 0;
	while (digits < 20 && is_digit(peek(scan, digits)))
		digits++;
	stamp->kind = LOG_STAMP_EPOCH;
	if (digits == 1 && peek(scan, 1) == '.')
		return take_scientific_epoch(scan);
	if (digits < 10 || digits % 3 != 1)
		return false;
	for (int i = 0; i < 10; i++)
		stamp->seconds = stamp->seconds * 10 + (*scan->at++ - '0');
	take_decimals(scan);
	take_fraction(scan, digits == 10 ? ".," : ".");
	return stamp->seconds >= EARLIEST_EPOCH && stamp->seconds < LATEST_EPOCH;
}

bool log_take_uptime(Scan *scan)
{
	int seconds = 0;
	if (!take_number(scan, 1, 9, &seconds))
		return false;
	scan->stamp->kind = LOG_STAMP_UPTIME;
	scan->stamp->seconds = seconds;
	return take_fraction(scan, ".,");
}

/* Zephyr puts a comma between the milliseconds and the microseconds. */
bool log_take_hours_since_boot(Scan *scan)
{
	int hours = 0;
	if (!take_number(scan, 1, 5, &hours) || !take(scan, ':') || !take_number(scan, 2, 2, &scan->minute) ||
	    !take(scan, ':') || !take_number(scan, 2, 2, &scan->second))
		return false;
	scan->stamp->kind = LOG_STAMP_UPTIME;
	scan->stamp->seconds = hours * 3600 + scan->minute * 60 + scan->second;
	if (take_fraction(scan, ".,"))
		take_fraction(scan, ",");
	return true;
}

bool log_take_milliseconds_since_boot(Scan *scan)
{
	int64_t count = 0;
	int digits = 0;
	for (; digits < 12 && is_digit(peek(scan, 0)); digits++)
		count = count * 10 + (*scan->at++ - '0');
	scan->stamp->kind = LOG_STAMP_UPTIME;
	scan->stamp->seconds = count / 1000;
	scan->stamp->nanoseconds = (int)(count % 1000) * 1000000;
	scan->stamp->places = 3;
	return digits > 0;
}
