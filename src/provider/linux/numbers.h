/* Linux's names for its numbers, as on x86, Arm, RISC-V and PowerPC. Each gives NULL for one that has none.
 */
#pragma once

#include "tracewalk/trace.h"

const char *tw_linux_error_name(uint64_t number);
const char *tw_linux_softirq_name(uint64_t number);
char *tw_linux_signal_name(uint64_t number);
/* For the `prev_state` of a switch, whose numbers vary with the trace's kernel and tracer. */
const char *tw_linux_task_state_name(const TwTrace *trace, uint64_t state);
