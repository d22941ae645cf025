/* Running a job on a thread of its own. Use a worker only from the thread that started it. */
#pragma once

#include "tracewalk/job.h"

typedef struct TwWorker TwWorker;

/* Who wants to hear of background work. Put it first in a struct of your own. */
typedef struct TwListener TwListener;
struct TwListener {
	/* It may free the worker. */
	void (*changed)(TwListener *listener);
};

/*
 * Takes the job. The listener is called from the starting thread's default main context: about ten times a
 * second while the job runs, and once when it is done or has caught up.
 */
TwWorker *tw_worker_start(TwJob *job, TwListener *listener);
/* Cancels the job, waits for the thread, and frees both. The listener is not called again. */
void tw_worker_free(TwWorker *worker);

/* From 0 to 1. A job that has caught up stays at 1 unless it falls well behind. */
double tw_worker_progress(const TwWorker *worker);
bool tw_worker_is_done(const TwWorker *worker);

/* A worker whose job has caught up (base/job.h) sleeps until this is called. It wakes all such workers. */
void tw_workers_wake(void);
/* How often that has been called. */
uint64_t tw_workers_wakings(void);
/* True if it is done, or has caught up and not fallen well behind since. */
bool tw_worker_keeps_up(const TwWorker *worker);
/* False if it is done, or has caught up since it was last woken. */
bool tw_worker_is_busy(const TwWorker *worker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwWorker, tw_worker_free)
