#include "cli/options.h"

#include "filter/spell.h"
#include "tracewalk/error.h"

enum {
	MOST_JOBS = 1024
};

/* Of the options that every subcommand takes, all but two say how to open traces. */
static bool opens_traces(const GOptionEntry *entry)
{
	return *entry->long_name && !g_str_equal(entry->long_name, "help");
}

GOptionEntry *options_entries(Options *options, OptionSet set, const GOptionEntry *own)
{
	const struct {
		OptionSet set; /* 0 for always. */
		GOptionEntry entry;
	} shared[] = {
		{ OPTIONS_BROWSER, TEXT_OPTION("goto", &options->go_to, "Start at this time", "TIME") },
		{ OPTIONS_BROWSER, TEXT_OPTION("keymap", &options->keymap, "Use this keymap, or YAML file", "NAME") },
		{ OPTIONS_BROWSER, TEXT_OPTION("theme", &options->theme, "Use this theme, or YAML file", "NAME") },
		{ OPTIONS_BROWSER,
		  FLAG_OPTION("no-logs", &options->no_logs, "Leave out the logs that lie beside the traces") },
		{ OPTIONS_FORMAT,
		  TEXT_OPTION("format", &options->format_name, "text (default), json or csv", "FORMAT") },
		{ OPTIONS_EVENT_FORMAT,
		  TEXT_OPTION("format", &options->format_name, "text (default), json, csv or none", "FORMAT") },
		{ OPTIONS_RANGE, TEXT_OPTION("begin", &options->begin, "From this time on, inclusive", "TIME") },
		{ OPTIONS_RANGE, TEXT_OPTION("end", &options->end, "Up to this time, inclusive", "TIME") },
		{ OPTIONS_FILTER,
		  { "filter", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->filters,
		    "Only the events that match, as in 'tid == 203'", "EXPR" } },
		{ OPTIONS_LIMIT, TEXT_OPTION("limit", &options->limit_text, "Stop after this many", "N") },
		{ OPTIONS_LIVE, FLAG_OPTION("follow", &options->follow, "Go on reading as the traces grow") },
		{ OPTIONS_LIVE,
		  { "keep", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->keeps,
		    "Drop older live events, as in 10min, 2GB or 10min,2GB", "LIMIT" } },
		{ OPTIONS_LIVE,
		  TEXT_OPTION("save", &options->save, "Keep what a relay or a pipe sends here", "DIR") },
		{ OPTIONS_OFFSET,
		  { "offset", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->offsets,
		    "Shift a trace's times, as in ust=-1.5ms", "NAME=DURATION" } },
		{ OPTIONS_OFFSET,
		  { "drift", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->drifts,
		    "Stretch a trace's times, as in board=12.5", "NAME=PPM[@TIME]" } },
		{ OPTIONS_OFFSET,
		  FLAG_OPTION("sync", &options->sync, "Align clocks by their boots and TCP traffic") },
		{ OPTIONS_STATES | OPTIONS_FILTER,
		  { "provider", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->providers,
		    "Make states by the rules in this YAML file", "FILE" } },
		{ OPTIONS_ZONE, FLAG_OPTION("clock-gmt", &options->clock_gmt, "Show and read times of day in UTC") },
		{ OPTIONS_TIME_STYLE, FLAG_OPTION("clock-date", &options->clock_date, "Show times with their date") },
		{ OPTIONS_TIME_STYLE, FLAG_OPTION("clock-seconds", &options->clock_seconds,
		                                  "Show times as seconds since the clock's origin") },
		/* A subcommand's help has it among the kinds of TRACE. */
		{ 0,
		  { "demo", 0, set & OPTIONS_BROWSER ? 0 : G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &options->demo,
		    "Open the sample trace: a server whose request stalls", NULL } },
		{ 0, TEXT_OPTION("input-format", &options->input_format,
		                 "Read files as this; see 'tracewalk formats'", "NAME") },
		{ 0,
		  { "without", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->without,
		    "Leave out the traces at or under this path", "PATH" } },
		{ 0, TEXT_OPTION("log-year", &options->log_year, "The year of logs that have none", "YEAR") },
		{ 0, TEXT_OPTION("log-zone", &options->log_zone, "Their zone, as in UTC, +01:00 or Europe/Paris",
		                 "ZONE") },
		{ 0,
		  TEXT_OPTION("metadata", &options->metadata, "Read bare CTF streams with this metadata", "FILE") },
		{ 0,
		  { "symbols", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->symbols,
		    "Name addresses from this nm, kallsyms or ELF file", "FILE" } },
		{ 0,
		  TEXT_OPTION("jobs", &options->jobs_text, "Scan on N threads (default: one to a processor)", "N") },
		{ 0, { "help", 'h', 0, G_OPTION_ARG_NONE, &options->help, "Show this help", NULL } },
		{ OPTIONS_BROWSER,
		  { "version", 'V', 0, G_OPTION_ARG_NONE, &options->version, "Show the version", NULL } },
		{ 0,
		  { G_OPTION_REMAINING, 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME_ARRAY, &options->paths, NULL,
		    NULL } },
	};
	GArray *entries = g_array_new(true, true, sizeof(GOptionEntry));
	for (; own && own->long_name; own++)
		g_array_append_vals(entries, own, 1);
	for (size_t i = 0; i < G_N_ELEMENTS(shared); i++)
		if (shared[i].set ? shared[i].set & set
		                  : !(set & OPTIONS_NO_TRACE) || !opens_traces(&shared[i].entry))
			g_array_append_vals(entries, &shared[i].entry, 1);
	return (GOptionEntry *)g_array_free(entries, false);
}

static bool interpret_format(Options *options, bool allows_none, GError **error)
{
	static const char *const names[] = {
		[TW_TABLE_TEXT] = "text", [TW_TABLE_JSON] = "json", [TW_TABLE_CSV] = "csv"
	};
	const char *name = options->format_name ? options->format_name : names[TW_TABLE_TEXT];
	for (TwTableFormat format = 0; format < G_N_ELEMENTS(names); format++) {
		if (g_str_equal(name, names[format])) {
			options->format = format;
			return true;
		}
	}
	options->is_silent = allows_none && g_str_equal(name, "none");
	return options->is_silent || fail_usage(error, "--format: '%s' is not a format; use text, json%s", name,
	                                        allows_none ? ", csv or none" : " or csv");
}

static char *join_filters(GStrv filters)
{
	char *all = filters ? g_strdup(filters[0]) : NULL;
	for (size_t i = 1; filters && filters[i]; i++) {
		g_autofree char *earlier = all;
		all = tw_spell_both(earlier, filters[i]);
	}
	return all;
}

bool options_interpret(Options *options, OptionSet set, GError **error)
{
	options->filter = join_filters(options->filters);
	options->may_use_states = options->filter || set & OPTIONS_STATES;
	options->may_align = set & OPTIONS_OFFSET;
	options->times.zone = options->clock_gmt ? TW_ZONE_UTC : TW_ZONE_LOCAL;
	options->times.style = options->clock_date ? TW_TIME_DATE : TW_TIME_OF_DAY;
	if (options->clock_seconds)
		options->times.style = TW_TIME_SECONDS;

	guint64 limit = NO_LIMIT;
	if (options->limit_text &&
	    !g_ascii_string_to_unsigned(options->limit_text, 10, 0, NO_LIMIT, &limit, NULL))
		return fail_usage(error, "--limit: '%s' is not a count; give a whole number, such as 100",
		                  options->limit_text);
	options->limit = limit;

	guint64 jobs = 0;
	if (options->jobs_text && !g_ascii_string_to_unsigned(options->jobs_text, 10, 1, MOST_JOBS, &jobs, NULL))
		return fail_usage(error, "--jobs: '%s' is not a number of threads; give one from 1 to %d",
		                  options->jobs_text, MOST_JOBS);
	options->jobs = (unsigned)jobs;
	return keep_parse((const char *const *)options->keeps, &options->kept, error) &&
	       interpret_format(options, set & OPTIONS_EVENT_FORMAT, error);
}

void options_clear(Options *options)
{
	g_strfreev(options->paths);
	g_strfreev(options->offsets);
	g_strfreev(options->drifts);
	g_strfreev(options->filters);
	g_strfreev(options->symbols);
	g_strfreev(options->providers);
	g_strfreev(options->without);
	g_strfreev(options->keeps);
	g_free(options->save);
	g_free(options->metadata);
	g_free(options->input_format);
	g_free(options->log_year);
	g_free(options->log_zone);
	g_free(options->begin);
	g_free(options->end);
	g_free(options->filter);
	g_free(options->format_name);
	g_free(options->limit_text);
	g_free(options->jobs_text);
	g_free(options->go_to);
	g_free(options->keymap);
	g_free(options->theme);
}

bool fail_usage(GError **error, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_propagate_error(error, g_error_new_valist(TW_ERROR, TW_ERROR_USAGE, format, arguments));
	va_end(arguments);
	return false;
}
