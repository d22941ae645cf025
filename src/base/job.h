/* Implementing a job: put a TwJob first in a struct, and give it operations. */
#pragma once

#include <stdatomic.h>

#include "tracewalk/job.h"

typedef struct {
	/* Does a piece of work of a millisecond or less. Returns false when none is left. */
	bool (*advance)(TwJob *job);
	/* Releases the whole struct. */
	void (*free)(TwJob *job);
} TwJobOps;

/* The `free` of a job that owns nothing but its struct. */
void tw_job_free_plain(TwJob *job);

struct TwJob {
	const TwJobOps *ops;
	TwJobStatus status;
	_Atomic double progress; /* Set by `advance`. */
	atomic_bool cancelled;
	bool is_caught_up; /* The last step ended with tw_job_rest(). */
};

/*
 * What `advance` returns in a job that follows a live traceset, when it has done all that it can for now. The
 * step ends at once, and a worker sleeps until it is woken.
 */
static inline bool tw_job_rest(TwJob *job)
{
	job->is_caught_up = true;
	return true;
}

/* Steps `following`, which it borrows, and is done once that has ended or caught up. */
TwJob *tw_job_catch_up(TwJob *following);
