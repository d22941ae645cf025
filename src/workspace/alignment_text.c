#include "workspace/alignment_text.h"

#include <inttypes.h>
#include <string.h>

#include "base/time_scan.h"
#include "traceset/traceset.h"
#include "tracewalk/error.h"

#define DRIFT_PER_PPM (TW_DRIFT_SCALE / 1000000)

/* The NAME of "NAME=VALUE", or NULL. A trace's name may hold an equals sign; a value cannot. */
static char *split_setting(const char *setting, char **value)
{
	const char *equals = strrchr(setting, '=');
	if (!equals || equals == setting)
		return NULL;
	*value = tw_scan_normalize(equals + 1);
	return g_strndup(setting, (size_t)(equals - setting));
}

static const char *example_name(const TwTraceset *traceset)
{
	return traceset->traces->len > 0 ? tw_traceset_trace(traceset, 0)->name : "kernel";
}

bool tw_offset_setting_is_early(const TwTraceset *traceset, const char *setting)
{
	g_autofree char *duration = NULL;
	g_autofree char *name = split_setting(setting, &duration);
	TwDuration offset = 0;
	if (!name || !tw_scan_duration(duration, &offset, NULL))
		return false;
	g_autoptr(GPtrArray) traces = tw_traceset_find_traces(traceset, name, NULL);
	return !traces;
}

bool tw_offset_setting_apply(TwTraceset *traceset, const char *setting, GPtrArray *given, GError **error)
{
	g_autofree char *duration = NULL;
	g_autofree char *name = split_setting(setting, &duration);
	if (!name)
		return tw_fail(error, TW_ERROR_USAGE, "bad offset '%s': write NAME=DURATION, as in %s=-1.5ms",
		               setting, example_name(traceset));
	TwDuration offset = 0;
	if (!tw_scan_duration(duration, &offset, error))
		return tw_scan_blame(error, "offset", setting);
	g_autoptr(GPtrArray) members = tw_traceset_find_members(traceset, name, error);
	if (!members)
		return tw_blame_usage(error);
	if (!tw_traceset_set_member_offsets(traceset, members, offset, error))
		return false;
	for (guint i = 0; i < members->len; i++)
		g_ptr_array_extend_and_steal(given, tw_member_list_traces(g_ptr_array_index(members, i)));
	return true;
}

/* A decimal with or without a sign, in `unit`s, and as near as can be represented. */
static bool scan_signed(const char **at, uint64_t unit, TwDecimal *number, int64_t *value)
{
	const bool is_negative = tw_scan_literal(at, "-");
	if (!is_negative)
		tw_scan_literal(at, "+");
	if (!tw_scan_decimal(at, number))
		return false;
	const int64_t size = (int64_t)MIN(tw_decimal_times(number, unit), TW_TIME_MAX - 1);
	*value = is_negative ? -size : size;
	return true;
}

/* `*pivot` is then the text after the "@", or NULL. */
static bool scan_drift(const char *text, int64_t *drift, const char **pivot)
{
	TwDecimal number;
	if (!scan_signed(&text, DRIFT_PER_PPM, &number, drift))
		return false;
	tw_scan_spaces(&text);
	tw_scan_literal(&text, "ppm");
	tw_scan_spaces(&text);
	*pivot = *text == '@' ? text + 1 : NULL;
	return *pivot || !*text;
}

static bool scan_seconds(const char *text, TwTime *time)
{
	TwDecimal number;
	return scan_signed(&text, TW_SECOND, &number, time) && number.has_point && !*text;
}

/* The traces get one pivot, so that those of one clock stay together. TW_TIME_MAX if they have no events. */
static TwTime first_own_time(const TwTraceset *traceset, const GPtrArray *traces)
{
	TwTime first = TW_TIME_MAX;
	TwRange own;
	for (guint i = 0; i < traces->len; i++)
		if (tw_traceset_own_ready_range(traceset, g_ptr_array_index(traces, i), &own))
			first = MIN(first, own.begin);
	return first;
}

bool tw_drift_setting_is_early(const TwTraceset *traceset, const char *setting)
{
	g_autofree char *value = NULL;
	g_autofree char *name = split_setting(setting, &value);
	int64_t drift = 0;
	const char *pivot_text = NULL;
	if (!name || !scan_drift(value, &drift, &pivot_text))
		return false;
	g_autoptr(GPtrArray) traces = tw_traceset_find_traces(traceset, name, NULL);
	TwTime pivot = 0;
	TwRange range;
	if (!traces || (pivot_text && scan_seconds(pivot_text, &pivot)))
		return !traces;
	return pivot_text ? !tw_traceset_ready_range(traceset, &range)
	                  : first_own_time(traceset, traces) == TW_TIME_MAX;
}

bool tw_drift_setting_apply(TwTraceset *traceset, const char *setting, const TwTimeContext *times,
                            GPtrArray *given, GError **error)
{
	g_autofree char *value = NULL;
	g_autofree char *name = split_setting(setting, &value);
	int64_t drift = 0;
	const char *pivot_text = NULL;
	if (!name || !scan_drift(value, &drift, &pivot_text))
		return tw_fail(error, TW_ERROR_USAGE,
		               "bad drift '%s': write NAME=PPM or NAME=PPM@TIME, as in %s=-12.5", setting,
		               example_name(traceset));
	g_autoptr(GPtrArray) traces = tw_traceset_find_traces(traceset, name, error);
	if (!traces)
		return tw_blame_usage(error);
	TwTime pivot = 0;
	if (!pivot_text) {
		const TwTime first = first_own_time(traceset, traces);
		pivot = first == TW_TIME_MAX ? 0 : first;
	} else if (!scan_seconds(pivot_text, &pivot)) {
		if (!tw_time_parse(pivot_text, times, &pivot, error))
			return tw_scan_blame(error, "drift", setting);
		pivot = tw_clock_to_own(tw_traceset_clock(traceset, g_ptr_array_index(traces, 0)), pivot);
	}

	g_autofree TwAlignment *by_trace = tw_traceset_list_alignments(traceset);
	for (guint i = 0; i < traces->len; i++) {
		TwAlignment *alignment = &by_trace[((const TwTrace *)g_ptr_array_index(traces, i))->index];
		*alignment = (TwAlignment){ alignment->offset, pivot, drift, 0, TW_ALIGNED_BY_HAND };
	}
	g_ptr_array_extend(given, traces, NULL, NULL);
	return tw_traceset_set_alignments(traceset, by_trace, error);
}

char *tw_drift_spell(int64_t drift)
{
	char *text = g_strdup_printf("%s%" PRId64 ".%06" PRId64, drift < 0 ? "-" : "", ABS(drift / DRIFT_PER_PPM),
	                             ABS(drift % DRIFT_PER_PPM));
	char *last = text + strlen(text) - 1;
	while (*last == '0')
		*last-- = '\0';
	if (*last == '.')
		*last = '\0';
	return text;
}

/* Its name, unless another trace has that too. */
static char *word_that_picks(const TwTraceset *traceset, const TwTrace *trace)
{
	g_autoptr(GPtrArray) namesakes = tw_traceset_find_traces(traceset, trace->name, NULL);
	return namesakes && namesakes->len == 1 ? g_strdup(trace->name)
	                                        : g_canonicalize_filename(trace->path, NULL);
}

GStrv tw_alignment_flags(const TwTraceset *traceset)
{
	g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
	for (guint i = 0; i < traceset->traces->len; i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		const TwAlignment alignment = tw_traceset_alignment(traceset, trace);
		if (!alignment.offset && !alignment.drift)
			continue;
		g_autofree char *name = word_that_picks(traceset, trace);
		g_autofree char *offset =
			g_strconcat(name, "=", tw_format_duration_exact(alignment.offset).text, NULL);
		g_autofree char *ppm = tw_drift_spell(alignment.drift);
		g_autofree char *drift = g_strconcat(
			name, "=", ppm, "@", tw_format_time(alignment.pivot, TW_TIME_SECONDS, TW_ZONE_UTC).text, NULL);
		if (alignment.offset)
			g_strv_builder_add_many(flags, "--offset", offset, NULL);
		if (alignment.drift)
			g_strv_builder_add_many(flags, "--drift", drift, NULL);
	}
	return g_strv_builder_end(flags);
}
