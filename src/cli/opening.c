#include "cli/opening.h"

#include "formats/live/lookout.h"
#include "formats/nearby.h"
#include "traceset/traceset.h"
#include "tracewalk/live.h"

/* How far a trace that has not been read through is taken to go on. */
#define UNREAD_LENGTH (60 * TW_SECOND)

static void show_opening_progress(const char *activity, double fraction, void *report)
{
	if (fraction < 1)
		report_progress(report, activity, fraction);
	else
		report_end_progress(report);
}

static bool add_providers(const Options *options, TwWorkspace *workspace, GError **error)
{
	for (GStrv path = options->providers; path && *path; path++)
		if (!tw_workspace_add_provider(workspace, *path, error))
			return false;
	return !options->may_use_states || tw_traceset_check_providers(tw_workspace_traceset(workspace), error);
}

TwOpenOptions *opening_options(const Options *options, GError **error)
{
	g_autoptr(TwOpenOptions) opening = tw_open_options_new();
	tw_open_options_set_metadata(opening, options->metadata);
	tw_open_options_set_input_format(opening, options->input_format);
	tw_open_options_set_left_out(opening, (const char *const *)options->without);
	tw_open_options_set_jobs(opening, options->jobs);
	tw_open_options_set_follow(opening, options->follow);
	tw_open_options_set_save(opening, options->save);
	tw_open_options_set_keep(opening, options->kept.span, options->kept.bytes);
	/* What is no number stays 0, which is refused as a year. */
	gint64 year = 0;
	if (options->log_year)
		g_ascii_string_to_signed(options->log_year, 10, 0, INT_MAX, &year, NULL);
	if (options->log_year && !tw_open_options_set_log_year(opening, (int)year, error))
		g_prefix_error(error, "--log-year: '%s' is not a year; ", options->log_year);
	else if (options->log_zone && !tw_open_options_set_log_zone(opening, options->log_zone, error))
		g_prefix_error(error, "--log-zone: ");
	else
		return g_steal_pointer(&opening);
	return NULL;
}

bool opening_has_relays(const Options *options)
{
	return tw_paths_are_live((const char *const *)options->paths, NULL);
}

static bool check_keep(const Options *options, GError **error)
{
	if (options->keeps && !options->follow && !opening_has_relays(options))
		return fail_usage(error, "--keep is for live traces; add --follow, or give a net:// URL");
	return true;
}

static TwWorkspace *open_paths(const Options *options, GStrv paths, Report *report, GError **error)
{
	g_autoptr(TwOpenOptions) opening = opening_options(options, error);
	if (!opening || !check_keep(options, error))
		return NULL;
	tw_open_options_set_progress(opening, show_opening_progress, report);
	return tw_workspace_open((const char *const *)paths, opening, (const char *const *)options->offsets,
	                         options->times.zone, error);
}

/* Takes over `opened`, which may be NULL. */
static TwWorkspace *equip(const Options *options, TwWorkspace *opened, GError **error)
{
	g_autoptr(TwWorkspace) workspace = opened;
	for (GStrv drift = options->drifts; workspace && drift && *drift; drift++)
		if (!tw_workspace_add_drift(workspace, *drift, error))
			return NULL;
	for (GStrv path = options->symbols; workspace && path && *path; path++)
		if (!tw_traceset_add_symbols(tw_workspace_own_traceset(workspace), *path, error))
			return NULL;
	return !workspace || !add_providers(options, workspace, error) ? NULL : g_steal_pointer(&workspace);
}

TwWorkspace *opening_workspace(const Options *options, Report *report, GError **error)
{
	return equip(options, open_paths(options, options->paths, report, error), error);
}

/* On the traceset's clock, so that a log counts as overlapping if --offset makes it so. */
static bool known_range(const TwTraceset *traceset, const TwTrace *trace, TwRange *range)
{
	if (!tw_trace_has_clock(trace) || !tw_traceset_own_ready_range(traceset, trace, range))
		return false;
	const TwDuration offset = tw_traceset_offset(traceset, trace);
	*range = (TwRange){ tw_time_add(range->begin, offset), tw_time_add(range->end, offset) };
	return true;
}

static bool overlaps_a_trace(const TwTraceset *traceset, const char *log, const char *const *logs)
{
	TwRange own = { TW_TIME_MAX, TW_TIME_MIN };
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++)
		if (g_str_equal(tw_trace_path(tw_traceset_trace(traceset, i)), log))
			known_range(traceset, tw_traceset_trace(traceset, i), &own);
	const TwDuration unread = tw_traceset_is_ready(traceset) ? 0 : UNREAD_LENGTH;
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		TwRange other;
		if (!g_strv_contains(logs, tw_trace_path(trace)) && known_range(traceset, trace, &other) &&
		    own.begin <= tw_time_add(other.end, unread) && other.begin <= own.end)
			return true;
	}
	return false;
}

/*
 * A log may take its year and zone from the traces, so all are opened together to see which overlap. That is
 * the workspace unless one does not. Pipes are not read twice: their copies last as long as the trial.
 */
TwWorkspace *opening_workspace_with_logs(Options *options, Report *report, GError **error)
{
	g_autoptr(TwOpenOptions) opening = opening_options(options, error);
	if (!opening)
		return NULL;
	const bool may_add = !options->no_logs && !options->input_format && !options->metadata;
	g_auto(GStrv) logs = may_add ? tw_find_nearby_logs((const char *const *)options->paths, opening) : NULL;
	if (!logs || !*logs)
		return opening_workspace(options, report, error);

	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
	g_strv_builder_addv(builder, (const char **)options->paths);
	g_strv_builder_addv(builder, (const char **)logs);
	g_auto(GStrv) all = g_strv_builder_end(builder);
	g_autoptr(TwWorkspace) trial = open_paths(options, all, report, error);
	if (!trial)
		return NULL;
	g_strv_builder_addv(builder, (const char **)options->paths);
	for (GStrv log = logs; *log; log++)
		if (overlaps_a_trace(tw_workspace_traceset(trial), *log, (const char *const *)logs))
			g_strv_builder_add(builder, *log);
	g_strfreev(options->paths);
	options->paths = g_strv_builder_end(builder);
	return g_strv_length(options->paths) == g_strv_length(all)
	           ? equip(options, g_steal_pointer(&trial), error)
	           : opening_workspace(options, report, error);
}
