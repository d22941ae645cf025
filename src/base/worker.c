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
	/* A job that had caught up shows its progress again once it has run for this many reports. */
	BEATS_BEHIND = 5,
};

static struct {
	GMutex lock;
	GCond rung;
	_Atomic uint64_t wakings;
} bell;

struct TwWorker {
	GSource source; /* Ready only when the thread has something to report. */
	TwJob *job;
	TwListener *listener;
	GThread *thread;
	atomic_bool is_done;
	_Atomic uint64_t awaited; /* The count of wakings that will give it more to do; 0 until it catches up. */
	atomic_bool keeps_up;
	TwDeadline beat; /* The thread's: when the next report is due. */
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

/* All workers report on the same beat, so that one painting of the screen serves them all. */
static TwDeadline report_at_next_beat(TwWorker *worker)
{
	const TwDeadline beat = (g_get_monotonic_time() / REPORT_INTERVAL_US + 1) * REPORT_INTERVAL_US;
	/* Setting it wakes the main loop. */
	if (beat != worker->beat)
		g_source_set_ready_time(&worker->source, beat);
	return worker->beat = beat;
}

static void sleep_until_woken(TwWorker *worker, uint64_t wakings)
{
	worker->keeps_up = true;
	worker->awaited = wakings + 1;
	report_at_next_beat(worker);
	g_mutex_lock(&bell.lock);
	while (bell.wakings == wakings && !worker->job->cancelled)
		g_cond_wait(&bell.rung, &bell.lock);
	g_mutex_unlock(&bell.lock);
}

static gpointer work(gpointer data)
{
	TwWorker *worker = data;
	lower_priority();
	tw_give_way_until(&worker->job->cancelled);
	TwJobStatus status = TW_JOB_RUNNING;
	uint64_t wakings = bell.wakings;
	for (unsigned beats = 0; status == TW_JOB_RUNNING;) {
		status = tw_job_step(worker->job, report_at_next_beat(worker) + REPORT_INTERVAL_US / 2);
		if (worker->job->is_caught_up) {
			sleep_until_woken(worker, wakings);
			wakings = bell.wakings;
			beats = 0;
		} else if (++beats == BEATS_BEHIND) {
			worker->keeps_up = false;
		}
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
	g_mutex_lock(&bell.lock);
	g_cond_broadcast(&bell.rung);
	g_mutex_unlock(&bell.lock);
	g_thread_join(worker->thread);
	tw_job_free(worker->job);
	g_source_destroy(&worker->source);
	g_source_unref(&worker->source);
}

double tw_worker_progress(const TwWorker *worker)
{
	return worker->keeps_up ? 1 : tw_job_progress(worker->job);
}

bool tw_worker_is_done(const TwWorker *worker)
{
	return worker->is_done;
}

void tw_workers_wake(void)
{
	g_mutex_lock(&bell.lock);
	bell.wakings++;
	g_mutex_unlock(&bell.lock);
	g_cond_broadcast(&bell.rung);
}

uint64_t tw_workers_wakings(void)
{
	return bell.wakings;
}

bool tw_worker_keeps_up(const TwWorker *worker)
{
	return worker->is_done || worker->keeps_up;
}

bool tw_worker_is_busy(const TwWorker *worker)
{
	return !worker->is_done && worker->awaited <= bell.wakings;
}
