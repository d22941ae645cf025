/*
 * Long work, done in slices on whichever thread calls tw_job_step(). Progress and cancelling are safe from
 * any thread. A scan may also start threads of its own (see tw_open_options_set_jobs()), which work on
 * between steps until the job is done, cancelled or freed. A job must be freed before the objects that it
 * works on.
 *
 * Unless it is said to follow, a job on a live traceset covers the events up to the horizon at its first
 * step.
 */
#pragma once

#include "tracewalk/api.h"

G_BEGIN_DECLS

typedef struct TwJob TwJob;

/* A moment as g_get_monotonic_time() gives it, in microseconds. */
typedef int64_t TwDeadline;
#define TW_NO_DEADLINE INT64_MAX

typedef enum {
	TW_JOB_RUNNING,
	TW_JOB_DONE,
	TW_JOB_CANCELLED,
} TwJobStatus;

/*
 * Hears how some work that cannot be sliced is going: on the thread that does it, ten times a second at most.
 * `activity` is borrowed, and `fraction` is 1 at the end.
 */
typedef void (*TwProgressFunc)(const char *activity, double fraction, void *data);

/* Works until about `deadline`, and always a little. Once it has ended, a job only repeats its status. */
TW_API TwJobStatus tw_job_step(TwJob *job, TwDeadline deadline);
/* Steps until the job ends, or has caught up. */
TW_API TwJobStatus tw_job_run(TwJob *job);
/*
 * A job that follows a live traceset goes on running until that ends. This is true if its last step stopped
 * early, having done all that there was: step it again after the next poll.
 */
TW_API bool tw_job_is_caught_up(const TwJob *job);
/* From 0 to 1. */
TW_API double tw_job_progress(const TwJob *job);
/* Its next step gives TW_JOB_CANCELLED, unless it has ended. Any thread may call it, and it does not wait. */
TW_API void tw_job_cancel(TwJob *job);
/* Stops it, ended or not, and waits for its threads. No step may be under way. */
TW_API void tw_job_free(TwJob *job);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwJob, tw_job_free)

G_END_DECLS
