/* The job: read the segments, pair them a page at a time, settle each link, and draw the conclusions. */
#include "analysis/sync/sync.h"

#include "analysis/sync/outcome.h"
#include "analysis/sync/segments.h"
#include "base/job.h"

/* Of the progress. */
#define PREPARING_SHARE 0.1
#define READING_SHARE 0.7
#define PAIRING_SHARE 0.2

struct TwSync {
	const TwTraceset *traceset;
	const TwIndex *index;
	TwOutcome outcome;
};

typedef struct {
	TwJob job;
	TwSync *sync;
	TwJob *preparing; /* Finds the traces' ends. NULL once it is over. */
	TwClocks *clocks; /* NULL until then. */
	TwLedger *ledger;
	TwJob *reading; /* NULL once it is over. */
	TwLinks *links;
	guint paired_pages;
	guint settled_links;
} SyncJob;

TwSync *tw_sync_new(const TwTraceset *traceset)
{
	TwSync *sync = g_new0(TwSync, 1);
	sync->traceset = traceset;
	return sync;
}

void tw_sync_use_index(TwSync *sync, const TwIndex *index)
{
	sync->index = index;
}

void tw_sync_free(TwSync *sync)
{
	if (sync)
		tw_outcome_clear(&sync->outcome);
	g_free(sync);
}

static bool advance(TwJob *job)
{
	SyncJob *self = (SyncJob *)job;
	if (self->preparing) {
		const TwJobStatus status = tw_job_step(self->preparing, 0);
		job->progress = PREPARING_SHARE * tw_job_progress(self->preparing);
		if (status != TW_JOB_RUNNING)
			g_clear_pointer(&self->preparing, tw_job_free);
	} else if (!self->clocks) {
		self->clocks = tw_clocks_new(self->sync->traceset);
		self->reading = tw_segments_job(self->clocks, self->sync->index, self->ledger, job);
		self->paired_pages = self->reading ? 0 : TW_LEDGER_PAGES;
	} else if (self->reading) {
		const TwJobStatus status = tw_job_step(self->reading, 0);
		job->progress = PREPARING_SHARE + READING_SHARE * tw_job_progress(self->reading);
		if (status != TW_JOB_RUNNING)
			g_clear_pointer(&self->reading, tw_job_free);
	} else if (self->paired_pages < TW_LEDGER_PAGES) {
		g_autoptr(GArray) page = tw_ledger_take_page(self->ledger, self->paired_pages++);
		tw_links_pair(self->links, page);
		job->progress =
			PREPARING_SHARE + READING_SHARE + PAIRING_SHARE * self->paired_pages / (TW_LEDGER_PAGES + 1);
	} else if (self->settled_links < self->links->links->len) {
		tw_link_settle(g_ptr_array_index(self->links->links, self->settled_links++));
	} else {
		tw_outcome_clear(&self->sync->outcome);
		self->sync->outcome = tw_outcome(self->clocks, self->links, tw_ledger_failure(self->ledger));
		return false;
	}
	return true;
}

static void free_job(TwJob *job)
{
	SyncJob *self = (SyncJob *)job;
	tw_job_free(self->preparing);
	tw_job_free(self->reading);
	tw_links_free(self->links);
	tw_ledger_free(self->ledger);
	tw_clocks_free(self->clocks);
	g_free(self);
}

TwJob *tw_sync_job(TwSync *sync)
{
	static const TwJobOps ops = { advance, free_job };
	SyncJob *self = g_new(SyncJob, 1);
	*self = (SyncJob){
		.job.ops = &ops,
		.sync = sync,
		.preparing = sync->traceset->traces->len > 1 ? tw_traceset_prepare(sync->traceset) : NULL,
		.ledger = tw_ledger_new(TW_LEDGER_USUAL_LIMIT),
		.links = tw_links_new(),
	};
	return &self->job;
}

const TwAlignment *tw_sync_alignments(const TwSync *sync)
{
	return sync->outcome.alignments;
}

const char *tw_sync_summary(const TwSync *sync)
{
	return sync->outcome.summary;
}

const char *tw_sync_account(const TwSync *sync, const TwTrace *trace)
{
	g_return_val_if_fail(sync->outcome.accounts && tw_traceset_has_trace(sync->traceset, trace), NULL);
	return g_ptr_array_index(sync->outcome.accounts, trace->index);
}

const char *const *tw_sync_warnings(const TwSync *sync)
{
	return (const char *const *)sync->outcome.warnings->pdata;
}
