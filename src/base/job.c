#include "base/job.h"

#include "base/right_of_way.h"

TwJobStatus tw_job_step(TwJob *job, TwDeadline deadline)
{
	job->is_caught_up = false;
	while (job->status == TW_JOB_RUNNING) {
		tw_give_way();
		if (job->cancelled) {
			job->status = TW_JOB_CANCELLED;
		} else if (!job->ops->advance(job)) {
			job->progress = 1;
			job->status = TW_JOB_DONE;
		} else if (job->is_caught_up || g_get_monotonic_time() >= deadline) {
			break;
		}
	}
	return job->status;
}

TwJobStatus tw_job_run(TwJob *job)
{
	return tw_job_step(job, TW_NO_DEADLINE);
}

bool tw_job_is_caught_up(const TwJob *job)
{
	return job->is_caught_up;
}

double tw_job_progress(const TwJob *job)
{
	return job->progress;
}

void tw_job_cancel(TwJob *job)
{
	job->cancelled = true;
	tw_way_notify();
}

void tw_job_free_plain(TwJob *job)
{
	g_free(job);
}

void tw_job_free(TwJob *job)
{
	if (job)
		job->ops->free(job);
}

typedef struct {
	TwJob job;
	TwJob *following;
} CatchingUp;

static bool catch_up(TwJob *job)
{
	TwJob *following = ((CatchingUp *)job)->following;
	const TwJobStatus status = tw_job_step(following, 0);
	job->progress = tw_job_progress(following);
	return status == TW_JOB_RUNNING && !following->is_caught_up;
}

TwJob *tw_job_catch_up(TwJob *following)
{
	static const TwJobOps ops = { catch_up, tw_job_free_plain };
	CatchingUp *self = g_new0(CatchingUp, 1);
	self->job.ops = &ops;
	self->following = following;
	return &self->job;
}
