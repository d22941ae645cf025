/* What a user may say about how traces are to be opened. */
#include "trace/format.h"

#include "base/text.h"
#include "tracewalk/live.h"

/* The whole years that a TwTime can hold, from the epoch on. */
enum {
	FIRST_YEAR = 1970,
	LAST_YEAR = 2261,
};

TwOpenOptions *tw_open_options_new(void)
{
	return g_new0(TwOpenOptions, 1);
}

void tw_open_options_free(TwOpenOptions *options)
{
	if (!options)
		return;
	g_free(options->metadata_path);
	g_free(options->input_format);
	g_strfreev(options->left_out);
	g_clear_pointer(&options->log_zone, g_time_zone_unref);
	g_free(options->log_zone_name);
	g_free(options->save_folder);
	g_free(options->progress);
	g_free(options);
}

TwOpenOptions *tw_open_options_copy(const TwOpenOptions *options)
{
	TwOpenOptions *copy = g_memdup2(options, sizeof *options);
	copy->metadata_path = g_strdup(options->metadata_path);
	copy->input_format = g_strdup(options->input_format);
	copy->log_zone = options->log_zone ? g_time_zone_ref(options->log_zone) : NULL;
	copy->log_zone_name = g_strdup(options->log_zone_name);
	copy->left_out = g_strdupv(options->left_out);
	copy->save_folder = g_strdup(options->save_folder);
	copy->progress = NULL;
	return copy;
}

void tw_open_options_set_follow(TwOpenOptions *options, bool follows)
{
	options->follows = follows;
}

void tw_open_options_set_save(TwOpenOptions *options, const char *folder)
{
	g_free(options->save_folder);
	options->save_folder = g_strdup(folder);
}

void tw_open_options_set_keep(TwOpenOptions *options, TwDuration span, uint64_t bytes)
{
	options->kept_span = MAX(span, 0);
	options->kept_bytes = bytes;
}

void tw_open_options_set_metadata(TwOpenOptions *options, const char *path)
{
	g_free(options->metadata_path);
	options->metadata_path = g_strdup(path);
}

void tw_open_options_set_input_format(TwOpenOptions *options, const char *name)
{
	g_free(options->input_format);
	options->input_format = g_strdup(name);
}

bool tw_open_options_set_log_year(TwOpenOptions *options, int year, GError **error)
{
	if (year < FIRST_YEAR || year > LAST_YEAR)
		return tw_fail(error, TW_ERROR_USAGE, "give a year from %d to %d, with all four digits", FIRST_YEAR,
		               LAST_YEAR);
	options->log_year = year;
	return true;
}

static GTimeZone *find_zone(const char *name)
{
	if (g_ascii_strcasecmp(name, "local") == 0)
		return g_time_zone_new_local();
	if (g_ascii_strcasecmp(name, "utc") == 0 || g_ascii_strcasecmp(name, "z") == 0)
		return g_time_zone_new_utc();
	/* As a POSIX rule, "UTC+2" would lie west of Greenwich, which nobody who types it means. */
	g_autoptr(GRegex) offset = g_regex_new("^(?:UTC|GMT)?([+-])([0-9]{1,2})(?::?([0-5][0-9]))?$",
	                                       G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
	g_auto(GStrv) parts = g_regex_split(offset, name, 0);
	if (g_strv_length(parts) < 3)
		return *name ? g_time_zone_new_identifier(name) : NULL;
	g_autofree char *plain = g_strdup_printf("%s%s%s:%s", parts[1], parts[2][1] ? "" : "0", parts[2],
	                                         parts[3] && *parts[3] ? parts[3] : "00");
	return g_time_zone_new_identifier(plain);
}

bool tw_open_options_set_log_zone(TwOpenOptions *options, const char *name, GError **error)
{
	GTimeZone *zone = find_zone(name);
	if (!zone)
		return tw_fail(error, TW_ERROR_USAGE,
		               "'%s' is not a time zone that this machine knows; give UTC, local, an offset such as "
		               "+01:00, or a name such as Europe/Paris",
		               name);
	g_clear_pointer(&options->log_zone, g_time_zone_unref);
	g_free(options->log_zone_name);
	options->log_zone = zone;
	options->log_zone_name = g_strdup(name);
	return true;
}

void tw_open_options_set_left_out(TwOpenOptions *options, const char *const *paths)
{
	g_strfreev(options->left_out);
	options->left_out = g_strdupv((GStrv)paths);
}

void tw_open_options_set_progress(TwOpenOptions *options, TwProgressFunc func, void *data)
{
	g_free(options->progress);
	options->progress = func ? g_memdup2(&(TwProgress){ func, data }, sizeof(TwProgress)) : NULL;
}

void tw_open_options_set_jobs(TwOpenOptions *options, unsigned jobs)
{
	options->jobs = jobs;
}
