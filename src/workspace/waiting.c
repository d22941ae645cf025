#include "workspace/waiting.h"

#include "base/job.h"

enum {
	POLL_INTERVAL_US = 2000
};

/* Building states is slower than any job that needs them. */
#define WAITING_SHARE 0.75

typedef struct {
	TwJob job;
	const TwWorker *awaited;
	uint64_t wakings; /* When it was made. */
	TwJob *held;
} Waiting;

static bool advance(TwJob *job)
{
	const Waiting *waiting = (Waiting *)job;
	if (!tw_worker_has_reached(waiting->awaited, waiting->wakings)) {
		job->progress = WAITING_SHARE * tw_worker_progress(waiting->awaited);
		g_usleep(POLL_INTERVAL_US);
		return true;
	}
	const TwJobStatus status = tw_job_step(waiting->held, 0);
	job->progress = WAITING_SHARE + (1 - WAITING_SHARE) * tw_job_progress(waiting->held);
	return waiting->held->is_caught_up ? tw_job_rest(job) : status == TW_JOB_RUNNING;
}

static void free_waiting(TwJob *job)
{
	tw_job_free(((Waiting *)job)->held);
	g_free(job);
}

TwJob *tw_job_after(const TwWorker *worker, TwJob *job)
{
	static const TwJobOps ops = { advance, free_waiting };
	Waiting *waiting = g_new(Waiting, 1);
	*waiting = (Waiting){ .job.ops = &ops, .awaited = worker, .wakings = tw_workers_wakings(), .held = job };
	return &waiting->job;
}
