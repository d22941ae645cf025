/* Reading dates and times of day, and finding the moment that they name in a zone and a trace. */
#include "base/time_scan.h"

#include <string.h>
#include <time.h>

#define DAY_SECONDS INT64_C(86400)

/* What a wall clock shows. */
typedef struct {
	bool has_day;
	int64_t day; /* Since 1970-01-01. */
	int64_t second_of_day;
	TwDecimal fraction;
	bool is_local;
	int64_t utc_offset; /* In seconds, unless it is local. */
} Reading;

/* The moments at which the clock shows that: on up to four days, twice where the clocks were put back. */
typedef struct {
	TwWideTime times[8];
	size_t count;
} Moments;

/* Exactly `digits` digits. */
static bool scan_digits(const char **at, size_t digits, int *value)
{
	if (strspn(*at, G_CSET_DIGITS) < digits)
		return false;
	for (*value = 0; digits > 0; digits--)
		*value = *value * 10 + g_ascii_digit_value(*(*at)++);
	return true;
}

static bool scan_short_number(const char **at, int *value)
{
	return scan_digits(at, 2, value) || scan_digits(at, 1, value);
}

static bool begins_with_date(const char *text)
{
	return strspn(text, G_CSET_DIGITS) == 4 && text[4] == '-';
}

bool tw_calendar_matches(const char *text)
{
	const size_t digits = strspn(text, G_CSET_DIGITS);
	return begins_with_date(text) || (digits > 0 && text[digits] == ':');
}

static bool scan_date(const char **at, Reading *reading, GError **error)
{
	int year = 0;
	int month = 0;
	int day = 0;
	if (!scan_digits(at, 4, &year) || !tw_scan_literal(at, "-") || !scan_short_number(at, &month) ||
	    !tw_scan_literal(at, "-") || !scan_short_number(at, &day) || g_ascii_isdigit(**at))
		return tw_fail(error, TW_ERROR_USAGE, "write a date as in 2026-03-01 14:02:07");
	g_autoptr(GDateTime) midnight = g_date_valid_dmy((GDateDay)day, (GDateMonth)month, (GDateYear)year)
	                                    ? g_date_time_new_utc(year, month, day, 0, 0, 0)
	                                    : NULL;
	if (!midnight)
		return tw_fail(error, TW_ERROR_USAGE, "there is no such date; the order is year-month-day");
	reading->has_day = true;
	reading->day = g_date_time_to_unix(midnight) / DAY_SECONDS;
	if (!tw_scan_literal(at, "T"))
		tw_scan_spaces(at);
	return true;
}

static bool scan_time_of_day(const char **at, Reading *reading, GError **error)
{
	int hour = 0;
	int minute = 0;
	int second = 0;
	const bool has_minute =
		scan_short_number(at, &hour) && tw_scan_literal(at, ":") && scan_digits(at, 2, &minute);
	const bool has_second = has_minute && tw_scan_literal(at, ":");
	if (!has_minute || (has_second && !scan_digits(at, 2, &second)))
		return tw_fail(error, TW_ERROR_USAGE, "write a time of day as in 14:02, 14:02:07 or 14:02:07.1512");
	if (hour > 23 || minute > 59 || second > 59)
		return tw_fail(error, TW_ERROR_USAGE, "hours go up to 23, and minutes and seconds up to 59");
	if (has_second && (tw_scan_literal(at, ".") || tw_scan_literal(at, ",")))
		tw_scan_fraction(at, &reading->fraction);
	reading->second_of_day = (hour * 60 + minute) * 60 + second;
	return true;
}

/* "+01:00", "-0530" or "+01". */
static bool scan_utc_offset(const char **at, int64_t *offset)
{
	const bool is_west = tw_scan_literal(at, "-");
	int hours = 0;
	int minutes = 0;
	if (!(is_west || tw_scan_literal(at, "+")) || !scan_digits(at, 2, &hours))
		return false;
	if ((tw_scan_literal(at, ":") || **at != '\0') && !scan_digits(at, 2, &minutes))
		return false;
	*offset = (int64_t)(hours * 60 + minutes) * (is_west ? -60 : 60);
	return hours < 24 && minutes < 60;
}

static void scan_zone(const char **at, Reading *reading)
{
	const char *next = *at;
	int64_t offset = 0;
	tw_scan_spaces(&next);
	const bool has_zone = tw_scan_literal(&next, "Z") || tw_scan_literal(&next, "UTC") ||
	                      tw_scan_literal(&next, "GMT") || scan_utc_offset(&next, &offset);
	if (has_zone && (*next == '\0' || g_ascii_isspace(*next))) {
		reading->is_local = false;
		reading->utc_offset = offset;
		*at = next;
	}
}

static bool scan_reading(const char *at, Reading *reading, GError **error)
{
	if (begins_with_date(at) && !scan_date(&at, reading, error))
		return false;
	if (*at != '\0' && !scan_time_of_day(&at, reading, error))
		return false;
	scan_zone(&at, reading);
	return tw_scan_is_finished(at, &reading->fraction) ||
	       tw_fail(error, TW_ERROR_USAGE, "write a 24-hour time, then nothing or a zone such as Z or +01:00");
}

/* Asks the C library, as formatting does, so that the two always agree. */
static int64_t utc_offset_at(const Reading *reading, time_t second)
{
	struct tm parts;
	return reading->is_local && localtime_r(&second, &parts) ? parts.tm_gmtoff : reading->utc_offset;
}

static int64_t day_of(const Reading *reading, TwTime time)
{
	const int64_t second = (int64_t)tw_divide_down(time, TW_SECOND);
	return (int64_t)tw_divide_down(second + utc_offset_at(reading, second), DAY_SECONDS);
}

static void add_moments_of_day(Moments *moments, const Reading *reading, int64_t day)
{
	const int64_t wall = day * DAY_SECONDS + reading->second_of_day;
	const int64_t offsets[] = { utc_offset_at(reading, wall - DAY_SECONDS),
		                        utc_offset_at(reading, wall + DAY_SECONDS) };
	for (size_t i = 0; i < (offsets[0] == offsets[1] ? 1 : 2); i++) {
		const int64_t second = wall - offsets[i];
		if (utc_offset_at(reading, second) == offsets[i])
			moments->times[moments->count++] =
				(TwWideTime)second * TW_SECOND + tw_decimal_times(&reading->fraction, TW_SECOND);
	}
}

static void add_moments_of_range(Moments *moments, const Reading *reading, TwRange range,
                                 const TwTime *cursor)
{
	const int64_t first = day_of(reading, range.begin);
	const int64_t last = day_of(reading, range.end);
	add_moments_of_day(moments, reading, first);
	add_moments_of_day(moments, reading, MIN(first + 1, last));
	add_moments_of_day(moments, reading, last);
	if (cursor)
		add_moments_of_day(moments, reading, day_of(reading, *cursor));
}

/* The one nearest to the range, and of several within it, the nearest to the cursor or else the first. */
static TwWideTime best_moment(const Moments *moments, TwRange range, const TwTime *cursor)
{
	const TwRange here = cursor ? (TwRange){ *cursor, *cursor } : (TwRange){ range.begin, range.begin };
	TwWideTime best = moments->times[0];
	for (size_t i = 1; i < moments->count; i++) {
		const TwWideTime time = moments->times[i];
		const TwWideTime gain = tw_range_distance(range, best) - tw_range_distance(range, time);
		if (gain > 0 || (gain == 0 && tw_range_distance(here, time) < tw_range_distance(here, best)))
			best = time;
	}
	return best;
}

bool tw_calendar_parse(const char *text, const TwTimeContext *context, TwTime *time, GError **error)
{
	Reading reading = { .is_local = context->zone == TW_ZONE_LOCAL };
	if (!scan_reading(text, &reading, error))
		return false;

	Moments moments = { .count = 0 };
	TwRange range = { TW_TIME_MIN, TW_TIME_MAX };
	if (reading.has_day) {
		add_moments_of_day(&moments, &reading, reading.day);
		if (moments.count > 1 && !context->range(context, &range))
			moments.count = 1;
	} else {
		if (!tw_time_context_range(context, &range, error))
			return false;
		add_moments_of_range(&moments, &reading, range, context->cursor);
	}
	if (moments.count == 0)
		return tw_fail(error, TW_ERROR_USAGE,
		               "the local clocks were put forward past it; add a zone such as Z or +01:00");
	return tw_time_narrow(best_moment(&moments, range, context->cursor), time, error);
}
