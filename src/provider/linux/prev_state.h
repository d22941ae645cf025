/* What becomes of a thread that is switched out. The numbers in `prev_state` vary with kernel and tracer. */
#pragma once

#include "provider/linux/machine.h"

typedef struct {
	uint64_t dead;        /* The values that mean so, each a bit. */
	bool has_new_numbers; /* Those of Linux 4.14, in which 64 is parked and 128 idle. */
	uint64_t parked;      /* A value that would otherwise read as the mark of preemption; or 0. */
} PrevStates;

/* Each of the versions may be missing: NULL. */
PrevStates prev_states_for(const char *kernel_release, const char *lttng_version);
PrevStates prev_states_of_trace(const TwTrace *trace);
/* STATUS_RUNNABLE, STATUS_BLOCKED or STATUS_GONE. */
Status prev_state_status(PrevStates meanings, uint64_t prev_state, bool is_exiting);
/* For a state that is STATUS_BLOCKED. */
WaitReason prev_state_reason(PrevStates meanings, uint64_t prev_state);
