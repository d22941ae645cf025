/* Reading durations: a sign, then one or more numbers with units. */
#include "base/time_scan.h"

#include <string.h>

typedef struct {
	const char *names[6];
	uint64_t size;
} Unit;

static const Unit units[] = {
	{ { "ns", "nsec" }, 1 },
	/* The micro sign and the Greek letter look alike. */
	{ { "us", "\u00b5s", "\u03bcs", "usec" }, 1000 },
	{ { "ms", "msec" }, 1000000 },
	{ { "s", "sec", "second", "seconds" }, TW_SECOND },
	{ { "min", "m", "minute", "minutes" }, 60 * TW_SECOND },
	{ { "h", "hr", "hour", "hours" }, 3600 * TW_SECOND },
	{ { "d", "day", "days" }, 86400 * TW_SECOND },
};

#define UNIT_NAMES "ns, us, ms, s, min, h or d"

static bool scan_unit(const char **at, uint64_t *size, GError **error)
{
	g_autofree char *word = g_strndup(*at, strcspn(*at, G_CSET_DIGITS " \t.,+-"));
	if (**at == ',')
		return tw_fail(error, TW_ERROR_USAGE, "write decimals with a point and no separators, as in 1.5ms");
	if (word[0] == '\0')
		return tw_fail(error, TW_ERROR_USAGE, "add a unit: " UNIT_NAMES);
	g_autofree char *name = g_ascii_strdown(word, -1);
	for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
		if (g_strv_contains(units[i].names, name)) {
			*at += strlen(word);
			*size = units[i].size;
			return true;
		}
	}
	return tw_fail(error, TW_ERROR_USAGE, "unknown unit '%s'; use " UNIT_NAMES, word);
}

bool tw_scan_duration(const char *text, TwDuration *duration, GError **error)
{
	const char *at = text;
	const bool is_negative = tw_scan_literal(&at, "-");
	if (!is_negative)
		tw_scan_literal(&at, "+");
	tw_scan_spaces(&at);

	TwDuration sum = 0;
	/* Zero needs no unit. */
	const bool is_zero = g_str_equal(at, "0");
	for (bool has_more = !is_zero; has_more; has_more = *at != '\0') {
		TwDecimal number;
		uint64_t unit = 0;
		if (!tw_scan_decimal(&at, &number))
			return tw_fail(error, TW_ERROR_USAGE, "write a number and a unit, as in 250us, -1.5ms or 2s");
		tw_scan_spaces(&at);
		if (!scan_unit(&at, &unit, error) ||
		    !tw_time_narrow(sum + tw_decimal_times(&number, unit), &sum, error))
			return false;
		tw_scan_spaces(&at);
	}
	*duration = is_negative ? -sum : sum;
	return true;
}

bool tw_duration_from_string(const char *text, TwDuration *duration, GError **error)
{
	g_autofree char *plain = tw_scan_normalize(text);
	return tw_scan_duration(plain, duration, error) || tw_scan_blame(error, "duration", text);
}
