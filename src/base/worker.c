/* A thread that steps a job, and a main-loop source through which it reports. */
#include "base/worker.h"

#include <stdatomic.h>
#include <sys/resource.h>

#include "base/job.h"
#include "base/right_of_way.h"
#include "base/thread.h"

enum {
	REPORT_INTERVAL_US = G_USEC_PER_SEC / 10,
	NICENESS = 7,
};

struct TwWorker {
	GSource source; /* Ready only when the thread has something to report. */
	TwJob *job;
	TwListener *listener;
	GThread *thread;
	atomic_bool is_done;
};

static gboolean report(GSource *source, G_GNUC_UNUSED GSourceFunc callback, G_GNUC_UNUSED gpointer unused)
{
	TwListener *listener = ((TwWorker *)source)->listener;
	g_source_set_ready_time(source, -1);
	listener->changed(listener);
	return G_SOURCE_CONTINUE;
}

/*
 * So that a key, and the terminal, get a processor at once. Much less would starve a thread that holds a
 * lock. Only Linux keeps a nice value for each thread; those that this one starts inherit it.
 */
static void lower_priority(void)
{
#ifdef __linux__
	setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
#endif
}

static gpointer work(gpointer data)
{
	TwWorker *worker = data;
	lower_priority();
	tw_give_way_until(&worker->job->cancelled);
	TwJobStatus status = TW_JOB_RUNNING;
	while (status == TW_JOB_RUNNING) {
		/* All workers report on the same beat, so that one painting of the screen serves them all. */
		const TwDeadline beat = (g_get_monotonic_time() / REPORT_INTERVAL_US + 1) * REPORT_INTERVAL_US;
		g_source_set_ready_time(&worker->source, beat);
		status = tw_job_step(worker->job, beat + REPORT_INTERVAL_US / 2);
	}
	worker->is_done = status == TW_JOB_DONE;
	g_source_set_ready_time(&worker->source, 0);
	return NULL;
}

TwWorker *tw_worker_start(TwJob *job, TwListener *listener)
{
	static GSourceFuncs functions = { .dispatch = report };
	TwWorker *worker = (TwWorker *)g_source_new(&functions, sizeof(TwWorker));
	worker->job = job;
	worker->listener = listener;
	g_source_attach(&worker->source, g_main_context_get_thread_default());
	worker->thread = tw_thread_try_start("worker", work, worker);
	if (!worker->thread)
		g_error("the system refuses to start a thread");
	return worker;
}

void tw_worker_free(TwWorker *worker)
{
	if (!worker)
		return;
	tw_job_cancel(worker->job);
	g_thread_join(worker->thread);
	tw_job_free(worker->job);
	g_source_destroy(&worker->source);
	g_source_unref(&worker->source);
}

double tw_worker_progress(const TwWorker *worker)
{
	return tw_job_progress(worker->job);
}

bool tw_worker_is_done(const TwWorker *worker)
{
	return worker->is_done;
}
