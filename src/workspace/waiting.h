/* Holding a job back until a worker has built the states. */
#pragma once

#include "base/worker.h"

/* Takes `job`. The worker must outlive the result. */
TwJob *tw_job_after(const TwWorker *worker, TwJob *job);
