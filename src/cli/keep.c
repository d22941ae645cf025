#include "cli/keep.h"

#include "base/time_parse.h"
#include "cli/options.h"

/* Packets are dropped whole, so less could not be kept to. */
#define LEAST_SPAN TW_SECOND
#define LEAST_BYTES 1e6
#define MOST_BYTES 1e18

/* The bytes in a unit such as "GB", "GiB" or "G"; 0 if it is none. */
static double unit_size(const char *unit)
{
	static const char prefixes[] = "KMGT";
	if (g_ascii_strcasecmp(unit, "B") == 0)
		return 1;
	const char *prefix = *unit ? strchr(prefixes, g_ascii_toupper(*unit)) : NULL;
	if (!prefix)
		return 0;
	const bool is_decimal = g_ascii_strcasecmp(unit + 1, "B") == 0;
	if (!is_decimal && unit[1] && g_ascii_strcasecmp(unit + 1, "iB") != 0)
		return 0;
	double size = 1;
	for (const char *at = prefixes; at <= prefix; at++)
		size *= is_decimal ? 1000 : 1024;
	return size;
}

static bool set_bytes(const char *text, double bytes, KeepLimits *limits, GError **error)
{
	if (limits->bytes)
		return fail_usage(error, "--keep: '%s' is a second size; give only one", text);
	if (bytes < LEAST_BYTES || bytes > MOST_BYTES)
		return fail_usage(error, "--keep: '%s' is too %s", text,
		                  bytes < LEAST_BYTES ? "small; keep at least 1MB" : "large");
	limits->bytes = (uint64_t)bytes;
	return true;
}

static bool set_span(const char *text, TwDuration span, KeepLimits *limits, GError **error)
{
	if (limits->span)
		return fail_usage(error, "--keep: '%s' is a second duration; give only one", text);
	if (span < LEAST_SPAN)
		return fail_usage(error, "--keep: '%s' is too short; keep at least 1s", text);
	limits->span = span;
	return true;
}

static bool parse_limit(const char *text, KeepLimits *limits, GError **error)
{
	g_autofree char *number = g_strndup(text, strspn(text, "0123456789."));
	char *unread = NULL;
	const double amount = g_ascii_strtod(number, &unread);
	const bool has_number = *number && !*unread;
	const char *unit = text + strlen(number);
	unit += strspn(unit, " ");
	if (has_number && g_ascii_strcasecmp(unit, "m") == 0)
		return fail_usage(error, "--keep: '%s' could be a duration or a size; write %smin or %sMB", text,
		                  number, number);
	if (has_number && unit_size(unit) > 0)
		return set_bytes(text, amount * unit_size(unit), limits, error);
	TwDuration span = 0;
	if (tw_duration_from_string(text, &span, NULL))
		return set_span(text, span, limits, error);
	return fail_usage(error, "--keep: '%s' is neither a duration, such as 10min, nor a size, such as 2GB",
	                  text);
}

bool keep_parse(const char *const *texts, KeepLimits *limits, GError **error)
{
	for (; texts && *texts; texts++) {
		g_auto(GStrv) parts = g_strsplit(*texts, ",", 0);
		if (!*parts)
			return parse_limit("", limits, error);
		for (GStrv part = parts; *part; part++)
			if (!parse_limit(g_strstrip(*part), limits, error))
				return false;
	}
	return true;
}
