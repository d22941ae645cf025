#include "traceset/times.h"

#include "base/text.h"

static bool find_range(const TwTimeContext *context, TwRange *range)
{
	const TwTraceset *traceset = ((const TwTracesetTimes *)context)->traceset;
	return traceset && tw_traceset_range(traceset, range);
}

static bool find_known_range(const TwTimeContext *context, TwRange *range)
{
	const TwTraceset *traceset = ((const TwTracesetTimes *)context)->traceset;
	return traceset && tw_traceset_is_ready(traceset) && tw_traceset_range(traceset, range);
}

static bool refuse_bookmark(G_GNUC_UNUSED const TwTimeContext *context, const char *name,
                            G_GNUC_UNUSED TwTime *time, GError **error)
{
	return tw_fail(error, TW_ERROR_USAGE, "the bookmark '%s' cannot be used here; give its time", name);
}

TwTracesetTimes tw_traceset_times(const TwTraceset *traceset, TwZone zone, const TwTime *cursor)
{
	return (TwTracesetTimes){ { zone, cursor, find_range, find_known_range, refuse_bookmark }, traceset };
}

bool tw_time_from_string(const char *text, const TwTraceset *traceset, TwZone zone, const TwTime *origin,
                         TwTime *time, GError **error)
{
	g_return_val_if_fail(text && time, false);
	if (g_str_equal(text, "inf") || g_str_equal(text, "-inf")) {
		*time = text[0] == '-' ? TW_TIME_MIN : TW_TIME_MAX;
		return true;
	}
	const TwTracesetTimes times = tw_traceset_times(traceset, zone, origin);
	return tw_time_parse(text, &times.base, time, error);
}
