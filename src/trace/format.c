#include "trace/format.h"

TwOpenOptions *tw_open_options_new(void)
{
	return g_new0(TwOpenOptions, 1);
}

void tw_open_options_free(TwOpenOptions *options)
{
	if (!options)
		return;
	g_free(options->metadata_path);
	g_free(options);
}

void tw_open_options_set_metadata(TwOpenOptions *options, const char *path)
{
	g_free(options->metadata_path);
	options->metadata_path = g_strdup(path);
}

void tw_open_options_set_progress(TwOpenOptions *options, TwProgress *progress)
{
	options->progress = progress;
}

void tw_open_options_set_jobs(TwOpenOptions *options, unsigned jobs)
{
	options->jobs = jobs;
}

void tw_opened_fail(TwOpened *opened, const char *path, GError *error)
{
	g_ptr_array_add(opened->notices, tw_notice_from_error(TW_NOTICE_DAMAGE, path, error));
	if (opened->first_error)
		g_error_free(error);
	else
		opened->first_error = error;
}
