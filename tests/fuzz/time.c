/* A libFuzzer harness for times and durations. Whatever is read as a time must print and read back the same.
 */
#include <stdlib.h>
#include <time.h>

#include "base/text.h"
#include "base/time_parse.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
	TwTimeContext context;
	TwRange range;
} Setting;

static bool give_range(const TwTimeContext *context, TwRange *range)
{
	*range = ((const Setting *)context)->range;
	return range->begin <= range->end;
}

static bool give_bookmark(const TwTimeContext *context, const char *name, TwTime *time, GError **error)
{
	*time = ((const Setting *)context)->range.begin;
	return g_str_equal(name, "stall") || tw_fail(error, TW_ERROR_NOT_FOUND, "no such bookmark");
}

static void check_outcome(bool is_read, const GError *error)
{
	g_assert(is_read == (error == NULL));
	g_autofree char *safe = error ? tw_text_safe(error->message) : NULL;
	g_assert(!error || g_str_equal(safe, error->message));
}

static void check_time(const char *text, TwRange range, bool is_browser)
{
	Setting setting = {
		{ is_browser ? TW_ZONE_LOCAL : TW_ZONE_UTC, is_browser ? &range.end : NULL, give_range, give_range,
		  give_bookmark },
		range,
	};
	g_autoptr(GError) error = NULL;
	TwTime time = 0;
	const bool is_read = tw_time_parse(text, &setting.context, &time, &error);
	check_outcome(is_read, error);
	if (!is_read)
		return;
	g_assert(time != TW_TIME_MIN && time != TW_TIME_MAX);
	setting.range = (TwRange){ time, time };
	for (TwTimeStyle style = TW_TIME_OF_DAY; style <= TW_TIME_SECONDS; style++) {
		const TwShortText printed = tw_format_time(time, style, setting.context.zone);
		TwTime again = 0;
		setting.context.cursor = &time;
		if (!tw_time_parse(printed.text, &setting.context, &again, &error) || again != time)
			g_error("%s does not read back: %s", printed.text, error ? error->message : "another time");
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	/* An ordinary trace, one over a night when clocks go back, one from boot, the widest, and an empty one.
	 */
	static const TwRange ranges[] = {
		{ 1772373727 * TW_SECOND, 1772373730 * TW_SECOND },
		{ 1792875600 * TW_SECOND, 1792904400 * TW_SECOND },
		{ -5, 3 * TW_SECOND },
		{ TW_TIME_MIN + 1, TW_TIME_MAX - 1 },
		{ 1, 0 },
	};
	setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", true);
	tzset();
	g_autofree char *text = g_strndup((const char *)data, size);
	/* Parsing is slow, so each input gets one setting. */
	const guint choice = g_str_hash(text);
	check_time(text, ranges[choice / 2 % G_N_ELEMENTS(ranges)], choice % 2);
	g_autoptr(GError) error = NULL;
	TwDuration duration = 0;
	const bool is_read = tw_duration_from_string(text, &duration, &error);
	check_outcome(is_read, error);
	return 0;
}
