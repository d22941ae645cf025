/* Feeds the events of a query to a format's sink, and sees the result into its place. */
#include "export/export.h"

#include <errno.h>
#include <unistd.h>

#include "analysis/query/query.h"
#include "base/job.h"
#include "base/text.h"
#include "export/chrome/chrome.h"
#include "export/ctf/cut.h"
#include "export/thinning.h"
#include "formats/archive.h"
#include "trace/recorded.h"
#include "traceset/traceset.h"
#include "tracewalk/live.h"

enum {
	ENTRIES_PER_STEP = 512,
	STEP_MICROSECONDS = 1000,
};

struct TwExport {
	TwSearch *search;              /* NULL once it has ended. */
	TwRange span;                  /* The part of the range that has events. */
	const TwStates *needed_states; /* By the query; or NULL. */
	TwNoticeFunc on_notice;
	void *data;
	TwDestination *destination; /* One of these two is NULL. */
	TwOutput *standard_output;
	TwSink *sink;
	TwThinning *thinning; /* Only for CTF with a filter. */
	uint64_t events;
	bool is_written;
};

typedef struct {
	TwJob job;
	TwExport *export;
	double found_at; /* The progress at the last event. */
} ExportJob;

static TwDestination *open_destination(const TwTraceset *traceset, const TwExportRequest *request,
                                       GError **error)
{
	g_autoptr(GPtrArray) inputs = g_ptr_array_new();
	for (const char *const *input = request->inputs; input && *input; input++)
		g_ptr_array_add(inputs, (gpointer)*input);
	for (guint i = 0; traceset && i < traceset->traces->len; i++)
		g_ptr_array_add(inputs, tw_traceset_trace(traceset, i)->path);
	for (guint i = 0; traceset && i < traceset->archives->len; i++)
		g_ptr_array_add(inputs, ((const TwArchive *)g_ptr_array_index(traceset->archives, i))->path);
	const TwDestinationKind kind =
		request->format == TW_EXPORT_CTF ? TW_DESTINATION_FOLDER : TW_DESTINATION_FILE;
	return tw_destination_new(request->path, kind, request->may_replace, inputs, error);
}

static bool open_output(TwExport *self, const TwTraceset *traceset, const TwExportRequest *request,
                        GError **error)
{
	if (!*request->path)
		return tw_fail(error, TW_ERROR_USAGE,
		               "the path to write is empty; if it is a shell variable, check that it is set");
	if (!g_str_equal(request->path, "-"))
		self->destination = open_destination(traceset, request, error);
	else if (request->format == TW_EXPORT_CTF)
		tw_fail(error, TW_ERROR_USAGE,
		        "CTF is a folder of files, so it cannot go to standard output; give a path");
	else
		self->standard_output = tw_output_new(STDOUT_FILENO);
	return self->destination || self->standard_output;
}

bool tw_export_check_path(const TwExportRequest *request, GError **error)
{
	g_autoptr(TwExport) trial = g_new0(TwExport, 1);
	return open_output(trial, NULL, request, error);
}

TwExport *tw_export_new_as(const TwQuery *query, const TwExportRequest *request, GError **error)
{
	const TwQuerySetting *setting = tw_query_setting(query);
	g_autoptr(TwExport) self = g_new0(TwExport, 1);
	if (!open_output(self, setting->traceset, request, error))
		return NULL;
	const TwRange range = { request->range.begin,
		                    MIN(request->range.end, tw_traceset_horizon(setting->traceset)) };
	TwRange events = { 0, 0 };
	tw_traceset_range(setting->traceset, &events);
	self->span = (TwRange){ CLAMP(request->range.begin, events.begin, events.end),
		                    MIN(request->range.end, events.end) };
	self->needed_states = tw_query_needs_states(query) ? setting->states : NULL;
	self->search = tw_search_new(query, TW_SEARCH_WITH_NOTICES);
	tw_search_set_bounds(self->search, range);
	if (request->range.begin != TW_TIME_MIN)
		tw_search_seek(self->search, request->range.begin);
	if (request->format == TW_EXPORT_CTF) {
		self->sink = tw_ctf_sink_new(setting->traceset, range, self->destination);
		self->thinning = tw_thinning_new(query, range);
	} else {
		TwOutput *output =
			self->destination ? tw_destination_output(self->destination) : self->standard_output;
		self->sink = tw_chrome_sink_new(setting->traceset, setting->states, self->span, output);
	}
	return g_steal_pointer(&self);
}

TwExport *tw_export_new(const TwQuery *query, TwRange range, TwExportFormat format, const char *path,
                        TwExportFlags flags, GError **error)
{
	g_return_val_if_fail(query && path, NULL);
	g_return_val_if_fail(format == TW_EXPORT_CTF || format == TW_EXPORT_CHROME, NULL);
	const TwExportRequest request = { format, range, path, flags & TW_EXPORT_REPLACE, NULL };
	return tw_export_new_as(query, &request, error);
}

void tw_export_on_notice(TwExport *self, TwNoticeFunc func, void *data)
{
	self->on_notice = func;
	self->data = data;
}

void tw_export_free(TwExport *self)
{
	if (!self)
		return;
	if (self->sink)
		self->sink->ops->free(self->sink);
	g_clear_pointer(&self->search, tw_search_free);
	tw_thinning_free(self->thinning);
	tw_destination_free(self->destination);
	tw_output_free(self->standard_output);
	g_free(self);
}

static void take_entry(TwExport *self, const TwEvent *entry)
{
	const TwNotice *notice = tw_event_notice(entry);
	if (!notice) {
		self->sink->ops->add_event(self->sink, entry);
		self->events++;
		if (self->thinning)
			tw_thinning_note(self->thinning, entry);
		return;
	}
	if (self->on_notice)
		self->on_notice(entry, self->data);
	if (tw_notice_hides_events(notice))
		self->sink->ops->add_gap(self->sink, entry);
}

static double fraction_at(TwRange span, TwTime time)
{
	const double length = (double)MAX(tw_time_between(span.begin, span.end), 1);
	return CLAMP((double)tw_time_between(span.begin, time) / length, 0, 1);
}

static void take_entries(ExportJob *job)
{
	TwExport *self = job->export;
	const TwDeadline deadline = g_get_monotonic_time() + STEP_MICROSECONDS;
	TwSearchStatus status = TW_SEARCH_FOUND;
	for (int i = 0;
	     i < ENTRIES_PER_STEP && (status = tw_search_next(self->search, deadline)) == TW_SEARCH_FOUND; i++) {
		const TwEvent *entry = tw_search_event(self->search);
		take_entry(self, entry);
		job->found_at = fraction_at(self->span, tw_event_sort_time(entry));
	}
	const double beyond = status == TW_SEARCH_NOT_YET ? tw_search_progress(self->search) : 0;
	job->job.progress = MIN(job->found_at + (1 - job->found_at) * beyond, 0.99);
	if (status == TW_SEARCH_END)
		g_clear_pointer(&self->search, tw_search_free);
}

static bool has_failed(const TwExport *self)
{
	return self->destination ? tw_destination_has_failed(self->destination)
	                         : self->standard_output->failure != 0;
}

static bool lacks_states(const TwExport *self)
{
	return self->needed_states && !tw_states_have_caught_up(self->needed_states);
}

static bool advance(TwJob *base)
{
	ExportJob *job = (ExportJob *)base;
	TwExport *self = job->export;
	if (lacks_states(self))
		return false;
	if (self->search)
		take_entries(job);
	else if (!self->thinning ||
	         !tw_thinning_advance(self->thinning, g_get_monotonic_time() + STEP_MICROSECONDS))
		self->is_written = !self->sink->ops->finish(self->sink);
	return !self->is_written && !has_failed(self);
}

TwJob *tw_export_job(TwExport *self)
{
	static const TwJobOps ops = { advance, tw_job_free_plain };
	ExportJob *job = g_new0(ExportJob, 1);
	job->job.ops = &ops;
	job->export = self;
	return &job->job;
}

bool tw_export_commit(TwExport *self, GError **error)
{
	if (lacks_states(self))
		return tw_fail(error, TW_ERROR_USAGE, "cannot export: the states that the query needs are not built");
	if (!self->is_written && !has_failed(self))
		return tw_fail(error, TW_ERROR_CANCELLED, "the export was stopped before its end");
	if (self->destination)
		return tw_destination_commit(self->destination, error);
	/* A reader that has seen enough is no failure. */
	return tw_output_flush(self->standard_output) || self->standard_output->failure == EPIPE ||
	       tw_fail(error, TW_ERROR_IO, "cannot write to standard output: %s",
	               g_strerror(self->standard_output->failure));
}

uint64_t tw_export_events(const TwExport *self)
{
	return self->events;
}

uint64_t tw_export_delayed_events(const TwExport *self)
{
	return self->sink->delayed_events;
}

const char *tw_export_thinned_switch(const TwExport *self)
{
	return self->thinning ? tw_thinning_name(self->thinning) : NULL;
}
