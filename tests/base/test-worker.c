/* Jobs on background threads. */
#include <criterion/criterion.h>

#include "base/job.h"
#include "base/right_of_way.h"
#include "base/worker.h"

static atomic_bool may_finish;
static bool is_job_freed;
static TwWorker *worker;
static unsigned reports;
static atomic_uint steps;

static bool advance(TwJob *job)
{
	job->progress = 0.5;
	steps++;
	g_usleep(100);
	return !may_finish;
}

static void free_job(TwJob *job)
{
	is_job_freed = true;
	g_free(job);
}

static void start(TwListener *listener)
{
	static const TwJobOps ops = { advance, free_job };
	TwJob *job = g_new0(TwJob, 1);
	job->ops = &ops;
	worker = tw_worker_start(job, listener);
}

static void count_report(G_GNUC_UNUSED TwListener *listener)
{
	reports++;
}

static void free_when_done(G_GNUC_UNUSED TwListener *listener)
{
	if (tw_worker_is_done(worker))
		g_clear_pointer(&worker, tw_worker_free);
}

Test(worker, reports_progress_and_is_silent_once_cancelled)
{
	TwListener listener = { count_report };
	start(&listener);
	while (reports == 0)
		g_main_context_iteration(NULL, TRUE);
	cr_expect_eq(tw_worker_progress(worker), 0.5);
	cr_expect_not(tw_worker_is_done(worker));
	tw_worker_free(worker);
	cr_expect(is_job_freed);
	cr_expect_not(g_main_context_pending(NULL));
}

Test(worker, stands_still_while_another_thread_has_the_right_of_way)
{
	TwListener listener = { count_report };
	start(&listener);
	while (steps == 0)
		g_usleep(100);
	/* On a busy machine, a claim can lapse before this thread looks again. */
	unsigned fewest = UINT_MAX;
	for (int i = 0; i < 20 && fewest > 1; i++) {
		tw_way_claim();
		const unsigned before = steps;
		g_usleep(10000);
		const unsigned taken = steps - before;
		tw_way_release();
		fewest = MIN(fewest, taken);
	}
	cr_expect_leq(fewest, 1);
	tw_worker_free(worker);
}

Test(worker, goes_on_when_a_claim_is_never_released)
{
	TwListener listener = { free_when_done };
	tw_way_claim();
	may_finish = true;
	start(&listener);
	while (worker)
		g_main_context_iteration(NULL, TRUE);
	cr_expect_eq(steps, 1);
}

Test(worker, a_listener_may_free_the_worker_that_is_done)
{
	TwListener listener = { free_when_done };
	start(&listener);
	may_finish = true;
	while (worker)
		g_main_context_iteration(NULL, TRUE);
	cr_expect(is_job_freed);
	cr_expect_not(g_main_context_pending(NULL));
}
