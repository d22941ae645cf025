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
};
