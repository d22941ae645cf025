/* Telling the forms of a time apart, and reading those that need no calendar. */
#include "base/time_scan.h"

#include <inttypes.h>
#include <string.h>

static bool fail_unknown_form(GError **error)
{
	return tw_fail(error, TW_ERROR_USAGE,
	               "try 14:02:07.15, 2026-03-01T14:02:07Z, 1772373727.15, +1.5ms, 50%%, start, end or "
	               "@BOOKMARK");
}

/* Whether `other` fits the range so much better than `given` that it must be what was meant. */
static bool fits_better(TwRange range, TwWideTime other, TwWideTime given)
{
	return tw_range_distance(range, other) < tw_range_distance(range, given) / 1000;
}

static bool check_unit(const TwDecimal *number, TwWideTime given, TwRange range, GError **error)
{
	const TwWideTime whole = given < 0 ? -(TwWideTime)number->whole : number->whole;
	if (given < 0 && range.begin >= 0 && number->digits + number->places < 9)
		return tw_fail(error, TW_ERROR_USAGE, "to count back, add a unit, as in -2s or -1.5ms");
	if (number->has_point) {
		if (number->fraction != 0 || !fits_better(range, whole, given))
			return true;
		return tw_fail(error, TW_ERROR_USAGE,
		               "with a point it is seconds, and outside the trace; for nanoseconds write %s%" PRIu64,
		               given < 0 ? "-" : "", number->whole);
	}
	/* Milliseconds or microseconds are a fair guess only for a number that is wildly off. */
	const TwDuration day = 86400 * TW_SECOND;
	const int64_t least_unit = tw_range_distance(range, given) > day ? 1000 : TW_SECOND;
	for (int64_t unit = TW_SECOND; unit >= least_unit; unit /= 1000) {
		TwTime other = 0;
		if (tw_time_narrow(whole * unit, &other, NULL) && fits_better(range, other, given))
			return tw_fail(error, TW_ERROR_USAGE,
			               "without a point it is nanoseconds, and outside the trace; for seconds write %s",
			               tw_format_time(other, TW_TIME_SECONDS, TW_ZONE_UTC).text);
	}
	return true;
}

/* Matches a text that is a number with no unit. */
static bool scan_bare_number(const char *at, TwDecimal *number)
{
	tw_scan_literal(&at, "-");
	return tw_scan_decimal(&at, number) && tw_scan_is_finished(at, number);
}

static bool parse_absolute(const char *text, const TwTimeContext *context, TwTime *time, GError **error)
{
	if (tw_calendar_matches(text))
		return tw_calendar_parse(text, context, time, error);
	TwDecimal number;
	if (!scan_bare_number(text, &number))
		return fail_unknown_form(error);

	const TwWideTime magnitude = tw_decimal_times(&number, number.has_point ? TW_SECOND : 1);
	const TwWideTime given = text[0] == '-' ? -magnitude : magnitude;
	TwRange range;
	if (context->known_range(context, &range) && !check_unit(&number, given, range, error))
		return false;
	return tw_time_narrow(given, time, error);
}

static bool parse_shift(const char *text, TwTime origin, TwTime *time, GError **error)
{
	TwDuration shift = 0;
	return tw_scan_duration(text, &shift, error) && tw_time_narrow((TwWideTime)origin + shift, time, error);
}

static bool parse_relative(const char *text, const TwTimeContext *context, TwTime *time, GError **error)
{
	/* A delta copied from `print` is in seconds, with nine places. */
	const char *at = text + 1;
	TwDecimal number;
	const bool is_delta = tw_scan_decimal(&at, &number) && *at == '\0' && number.places == 9;
	g_autofree char *shift = g_strconcat(text, is_delta ? "s" : "", NULL);
	if (context->cursor)
		return parse_shift(shift, *context->cursor, time, error);
	TwRange range;
	return tw_time_context_range(context, &range, error) &&
	       parse_shift(shift, text[0] == '+' ? range.begin : range.end, time, error);
}

static bool parse_percentage(const char *at, const TwTimeContext *context, TwTime *time, GError **error)
{
	TwDecimal percent;
	const bool is_number = tw_scan_decimal(&at, &percent);
	tw_scan_spaces(&at);
	const TwWideTime whole_range = (TwWideTime)100 * TW_SECOND * 1000;
	const TwWideTime share = tw_decimal_times(&percent, TW_SECOND * 1000);
	if (!is_number || !g_str_equal(at, "%") || share > whole_range)
		return tw_fail(error, TW_ERROR_USAGE, "a percentage goes from 0%% to 100%%, as in 73%% or 99.5%%");
	TwRange range;
	return tw_time_context_range(context, &range, error) &&
	       tw_time_narrow(range.begin + ((TwWideTime)range.end - range.begin) * share / whole_range, time,
	                      error);
}

/* "start" or "end", perhaps with a shift: "end-2s". */
static bool parse_edge(const char *at, const TwTimeContext *context, TwTime *time, GError **error)
{
	const bool is_end = tw_scan_literal(&at, "end");
	const bool is_start = !is_end && (tw_scan_literal(&at, "start") || tw_scan_literal(&at, "begin"));
	tw_scan_spaces(&at);
	if (!(is_end || is_start) || (*at != '\0' && *at != '+' && *at != '-'))
		return fail_unknown_form(error);
	TwRange range;
	return tw_time_context_range(context, &range, error) &&
	       parse_shift(*at != '\0' ? at : "0", is_end ? range.end : range.begin, time, error);
}

/* The timestamp in a pasted line, or NULL if the text is no such line. */
static char *pasted_timestamp(const char *text)
{
	static const char *const patterns[] = {
		"^\\{.*?\"(?:time|begin)_ns\": ?([^,}]*)",     /* JSON */
		"^(-?\\d+),(?=.*[A-Za-z].*,)",                 /* CSV, and not a number with commas */
		"^(?:\\[[^]]*, )?(-?[\\d,]+) ns from origin",  /* Babeltrace's details */
		"^timestamp = ([^,]*)",                        /* Babeltrace with --names=all */
		"^(?:[A-Za-z][^[]*)?\\[ *([^]]*?) *(?:\\]|$)", /* An event, or a warning about lost ones */
	};
	for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
		g_autoptr(GRegex) regex = g_regex_new(patterns[i], G_REGEX_RAW, 0, NULL);
		g_autoptr(GMatchInfo) match = NULL;
		if (g_regex_match(regex, text, 0, &match))
			return g_match_info_fetch(match, 1);
	}
	return NULL;
}

static bool parse_pasted(const char *timestamp, const TwTimeContext *context, TwTime *time, GError **error)
{
	if (timestamp[0] == '?' || g_str_equal(timestamp, "null"))
		return tw_fail(error, TW_ERROR_USAGE, "that event has no time; go by a percentage, such as 50%%");
	if (strspn(timestamp, G_CSET_DIGITS) == 20)
		return tw_fail(error, TW_ERROR_USAGE,
		               "those are clock cycles; print the line without --clock-cycles");
	g_autoptr(GString) plain = g_string_new(timestamp);
	if (!tw_calendar_matches(timestamp) && !strchr(timestamp, '.'))
		g_string_replace(plain, ",", "", 0);
	return parse_absolute(plain->str, context, time, error);
}

static bool parse_form(const char *text, const TwTimeContext *context, TwTime *time, GError **error)
{
	g_autofree char *timestamp = pasted_timestamp(text);
	if (timestamp)
		return parse_pasted(timestamp, context, time, error);
	/* The browser marks the cursor's row. */
	if (tw_scan_literal(&text, ">"))
		tw_scan_spaces(&text);

	TwDecimal number;
	TwDuration duration = 0;
	if (tw_calendar_matches(text) || scan_bare_number(text, &number))
		return parse_absolute(text, context, time, error);
	if (g_str_has_suffix(text, "%"))
		return parse_percentage(text, context, time, error);
	if (text[0] == '+' || text[0] == '-')
		return parse_relative(text, context, time, error);
	if (tw_scan_duration(text, &duration, NULL))
		return tw_fail(error, TW_ERROR_USAGE, "that is a duration; write +%s to count from the %s", text,
		               context->cursor ? "cursor" : "start");
	return parse_edge(text, context, time, error);
}

bool tw_time_parse(const char *text, const TwTimeContext *context, TwTime *time, GError **error)
{
	const char *name = text;
	tw_scan_spaces(&name);
	if (tw_scan_literal(&name, "@") && *name != '\0') {
		g_autofree char *trimmed = g_strchomp(g_strdup(name));
		return context->bookmark(context, name, time, NULL) ||
		       context->bookmark(context, trimmed, time, error);
	}
	g_autofree char *plain = tw_scan_normalize(text);
	return parse_form(plain, context, time, error) || tw_scan_blame(error, "time", text);
}

/* A context that knows nothing, and notes whether it was asked for the range. */
typedef struct {
	TwTimeContext base;
	bool *was_asked;
} Probe;

static bool note_asking(const TwTimeContext *context, G_GNUC_UNUSED TwRange *range)
{
	*((const Probe *)context)->was_asked = true;
	return false;
}

static bool find_no_bookmark(G_GNUC_UNUSED const TwTimeContext *context, G_GNUC_UNUSED const char *name,
                             G_GNUC_UNUSED TwTime *time, G_GNUC_UNUSED GError **error)
{
	return false;
}

bool tw_time_needs_range(const char *text)
{
	bool was_asked = false;
	const Probe probe = { { TW_ZONE_UTC, NULL, note_asking, note_asking, find_no_bookmark }, &was_asked };
	TwTime time = 0;
	g_autoptr(GError) error = NULL;
	tw_time_parse(text, &probe.base, &time, &error);
	return was_asked;
}
