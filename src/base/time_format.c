/* Writing times. Only a new second goes through the calendar and printf; the fraction is made by hand. */
#include "base/time_format.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "base/digits.h"

static void remember_second(TwTimeFormatter *formatter, TwTime time)
{
	char *text = formatter->second_text;
	const size_t size = sizeof formatter->second_text;
	const time_t second = time / TW_SECOND;
	formatter->second_begin = second * TW_SECOND;
	if (formatter->style == TW_TIME_SECONDS) {
		formatter->second_length = (size_t)g_snprintf(text, size, "%" PRId64, time / TW_SECOND);
		return;
	}
	struct tm parts = { 0 };
	if (formatter->zone == TW_ZONE_UTC)
		gmtime_r(&second, &parts);
	else
		localtime_r(&second, &parts);
	formatter->second_length = formatter->style == TW_TIME_DATE ? strftime(text, size, "%F %T", &parts)
	                                                            : strftime(text, size, "%T", &parts);
}

static inline char *write_fraction(char *at, uint32_t nanoseconds, TwTimeStyle style)
{
	char *end = tw_put_nanoseconds(at, nanoseconds);
	if (style == TW_TIME_GROUPED) {
		memmove(at + 9, at + 7, 3);
		memmove(at + 5, at + 4, 3);
		at[4] = at[8] = ' ';
		end += 2;
	}
	*end = '\0';
	return end;
}

size_t tw_time_write(TwTimeFormatter *formatter, TwTime time, char *buffer)
{
	if (time < 0) {
		const uint64_t magnitude = -(uint64_t)time;
		char *point = buffer + g_snprintf(buffer, TW_TIME_TEXT_SIZE, "-%" PRIu64, magnitude / TW_SECOND);
		return (size_t)(write_fraction(point, (uint32_t)(magnitude % TW_SECOND), formatter->style) - buffer);
	}
	if (formatter->second_length == 0 || (uint64_t)(time - formatter->second_begin) >= TW_SECOND)
		remember_second(formatter, time);
	/* A copy of fixed size is a few moves. */
	memcpy(buffer, formatter->second_text, sizeof formatter->second_text);
	const uint32_t fraction = (uint32_t)(time - formatter->second_begin);
	return (size_t)(write_fraction(buffer + formatter->second_length, fraction, formatter->style) - buffer);
}

TwShortText tw_format_time(TwTime time, TwTimeStyle style, TwZone zone)
{
	TwShortText label;
	G_STATIC_ASSERT(sizeof label.text >= TW_TIME_TEXT_SIZE);
	TwTimeFormatter formatter = { .style = style, .zone = zone };
	tw_time_write(&formatter, time, label.text);
	return label;
}

char *tw_time_to_string(TwTime time, TwTimeStyle style, TwZone zone)
{
	if (!tw_time_is_finite(time))
		return g_strdup(time < 0 ? "-inf" : "inf");
	return g_strdup(tw_format_time(time, style, zone).text);
}

char *tw_duration_to_string(TwDuration duration)
{
	return g_strdup(tw_format_duration_exact(duration).text);
}

char *tw_duration_describe(TwDuration duration)
{
	return g_strdup(tw_format_duration(duration, TW_CHARSET_ASCII).text);
}
