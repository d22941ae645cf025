/* Aligning clocks without being told how: by traffic, by boot or by starts. */
#include "ui/internal.h"

#include "analysis/sync/segments.h"
#include "tracewalk/sync.h"

typedef struct {
	Wait wait;
	TwSync *sync;
	TwJob *job;
} Syncing;

static void free_syncing(Wait *wait)
{
	Syncing *syncing = (Syncing *)wait;
	tw_job_free(syncing->job);
	tw_sync_free(syncing->sync);
	g_free(syncing);
}

static bool changes_any(const TwTraceset *traceset, const TwAlignment *by_trace)
{
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		if (!tw_alignment_equal(by_trace[i], tw_traceset_alignment(traceset, tw_traceset_trace(traceset, i))))
			return true;
	}
	return false;
}

static bool poll_syncing(Wait *wait, Browser *browser)
{
	Syncing *syncing = (Syncing *)wait;
	const TwJobStatus status = tw_job_step(syncing->job, slice_deadline());
	wait->progress = tw_job_progress(syncing->job);
	if (status == TW_JOB_RUNNING)
		return false;
	g_clear_pointer(&syncing->job, tw_job_free);
	g_autoptr(GError) error = NULL;
	const TwAlignment *alignments = tw_sync_alignments(syncing->sync);
	if (changes_any(browser_traceset(browser), alignments) && !browser_align(browser, alignments, &error)) {
		browser_say(browser, MESSAGE_ERROR, "%s", error->message);
		return true;
	}
	browser_say(browser, MESSAGE_INFO, "Sync: %s", tw_sync_summary(syncing->sync));
	for (const char *const *warning = tw_sync_warnings(syncing->sync); *warning; warning++)
		browser_say(browser, MESSAGE_WARNING, "%s", *warning);
	return true;
}

static bool run_sync(const Call *call, G_GNUC_UNUSED GError **error)
{
	Syncing *syncing = g_new(Syncing, 1);
	*syncing = (Syncing){
		.wait = { .activity = "Aligning clocks",
		          .is_working = true,
		          .poll = poll_syncing,
		          .free = free_syncing },
		.sync = tw_workspace_sync(call->browser->workspace),
	};
	syncing->job = tw_sync_job(syncing->sync);
	browser_wait(call->browser, &syncing->wait);
	return true;
}

/* The named machines about whose clocks nothing has been done. One of them is the reference. */
static guint count_unaligned_hosts(const TwTraceset *traceset)
{
	g_autoptr(GHashTable) hosts = g_hash_table_new(g_str_hash, g_str_equal);
	g_autoptr(GHashTable) aligned = g_hash_table_new(g_str_hash, g_str_equal);
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		const TwAlignedBy by = tw_traceset_alignment(traceset, trace).by;
		if (!*tw_trace_host(trace) || !tw_trace_has_clock(trace))
			continue;
		g_hash_table_add(hosts, (gpointer)tw_trace_host(trace));
		if (by != TW_ALIGNED_NOT && by != TW_ALIGNED_BY_BOOT)
			g_hash_table_add(aligned, (gpointer)tw_trace_host(trace));
	}
	return g_hash_table_size(hosts) - g_hash_table_size(aligned);
}

/* Whether two traces that may hold TCP segments have not been aligned by them. */
static bool has_unused_traffic(const TwTraceset *traceset)
{
	size_t unused = 0;
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		unused +=
			tw_trace_dialects(trace) && tw_traceset_alignment(traceset, trace).by != TW_ALIGNED_BY_TRAFFIC;
	}
	return unused > 1;
}

/* One at a time, since the key mends the first. */
void clocks_report_doubts(Browser *browser, bool was_synced)
{
	g_autoptr(GPtrArray) doubts = tw_traceset_list_clock_doubts(browser_traceset(browser));
	g_autofree char *key = browser_key_for(browser, browser_focused_view(browser), "align");
	g_autofree char *by_events = browser_key_for(browser, browser_focused_view(browser), "same-moment");
	const TwClockDoubt *doubt = doubts->len > 0 ? doubts->pdata[0] : NULL;
	if (!doubt && count_unaligned_hosts(browser_traceset(browser)) < 2)
		return;
	if (doubt)
		browser_say(browser, MESSAGE_WARNING, "%s; %s %s", doubt->words, key,
		            doubt->kind == TW_DOUBT_BOOT ? "gives them one offset" : "aligns their starts");
	else if (was_synced || !has_unused_traffic(browser_traceset(browser)))
		browser_say(browser, MESSAGE_INFO, "The hosts' clocks may disagree: %s aligns them by two events",
		            by_events);
	else
		browser_say(browser, MESSAGE_INFO,
		            "The hosts' clocks may disagree: %s aligns them by traffic, %s by two events", key,
		            by_events);
}

static bool run_align(const Call *call, GError **error)
{
	Browser *browser = call->browser;
	g_autoptr(GPtrArray) doubts = tw_traceset_list_clock_doubts(browser_traceset(browser));
	if (doubts->len == 0)
		return run_sync(call, error);
	const TwClockDoubt *doubt = doubts->pdata[0];
	if (!browser_align(browser, doubt->alignments, error))
		return false;
	browser_say(browser, MESSAGE_INFO, "%s, as %s would",
	            doubt->kind == TW_DOUBT_BOOT ? "Gave the traces of each boot one offset"
	                                         : "Aligned the starts",
	            doubt->flags);
	clocks_report_doubts(browser, false);
	return true;
}

const Command sync_commands[] = {
	{ "sync", NULL, "Align hosts by their TCP traffic, and traces by their boot", run_sync, NULL },
	{ "align", NULL, "Mend what the notice about clocks says; with none, sync", run_align, NULL },
	{ 0 },
};
