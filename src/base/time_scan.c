/* Scanning numbers exactly, and wording errors, for the parsers of times and durations. */
#include "base/time_scan.h"

#include <string.h>

#define FRACTION_SCALE UINT64_C(1000000000000000000)

char *tw_scan_normalize(const char *text)
{
	GString *plain = g_string_new(text);
	g_string_replace(plain, "\u00a0", " ", 0);
	g_string_replace(plain, "\u2009", " ", 0);
	g_string_replace(plain, "\u202f", " ", 0);
	g_string_replace(plain, "\u2212", "-", 0);
	return g_strstrip(g_string_free(plain, FALSE));
}

void tw_scan_spaces(const char **at)
{
	while (g_ascii_isspace(**at))
		(*at)++;
}

bool tw_scan_literal(const char **at, const char *literal)
{
	const size_t length = strlen(literal);
	if (g_ascii_strncasecmp(*at, literal, length) != 0)
		return false;
	*at += length;
	return true;
}

static bool is_next_group(const char *at, size_t places)
{
	return (places == 3 || places == 6) && at[0] == ' ' && strspn(at + 1, G_CSET_DIGITS) == 3;
}

void tw_scan_fraction(const char **at, TwDecimal *number)
{
	number->has_point = true;
	for (uint64_t weight = FRACTION_SCALE / 10; g_ascii_isdigit(**at); weight /= 10) {
		number->fraction += weight * (uint64_t)g_ascii_digit_value(*(*at)++);
		if (is_next_group(*at, ++number->places))
			(*at)++;
	}
}

bool tw_scan_decimal(const char **at, TwDecimal *number)
{
	const char *next = *at;
	*number = (TwDecimal){ .digits = strspn(next, G_CSET_DIGITS) };
	if (number->digits > 0)
		number->whole = g_ascii_strtoull(next, NULL, 10);
	next += number->digits;
	if (tw_scan_literal(&next, "."))
		tw_scan_fraction(&next, number);
	if (number->digits + number->places == 0)
		return false;
	*at = next;
	return true;
}

bool tw_scan_is_finished(const char *rest, const TwDecimal *number)
{
	/* Fewer than three words may be meant as part of the time, as in "PM" or "+5 ms". */
	return rest[0] == '\0' ||
	       (number->places == 9 && g_regex_match_simple("^(\\s+\\S+){3}", rest, G_REGEX_RAW, 0));
}

TwWideTime tw_decimal_times(const TwDecimal *number, uint64_t unit)
{
	const TwWideTime fraction = (TwWideTime)number->fraction * unit / FRACTION_SCALE;
	return (TwWideTime)number->whole * unit + fraction;
}

bool tw_time_narrow(TwWideTime wide, TwTime *time, GError **error)
{
	if (wide <= TW_TIME_MIN || wide >= TW_TIME_MAX)
		return tw_fail(error, TW_ERROR_USAGE,
		               "it is out of range; a clock counts 292 years either side of its origin");
	*time = (TwTime)wide;
	return true;
}

TwWideTime tw_range_distance(TwRange range, TwWideTime time)
{
	if (time < range.begin)
		return range.begin - time;
	return time > range.end ? time - range.end : 0;
}

bool tw_time_context_range(const TwTimeContext *context, TwRange *range, GError **error)
{
	return context->range(context, range) ||
	       tw_fail(error, TW_ERROR_USAGE,
	               "there are no events to place it by; give a date and time, or seconds as in 1.5");
}

bool tw_scan_blame(GError **error, const char *what, const char *text)
{
	enum {
		LONGEST = 60
	};
	g_autofree char *safe = tw_text_safe(text);
	const bool is_long = g_utf8_strlen(safe, -1) > LONGEST;
	if (is_long)
		*g_utf8_offset_to_pointer(safe, LONGEST) = '\0';
	g_prefix_error(error, "bad %s '%s%s': ", what, safe, is_long ? "..." : "");
	return false;
}
