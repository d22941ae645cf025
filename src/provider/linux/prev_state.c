/* The meanings of `prev_state`, by version. */
#include "provider/linux/prev_state.h"

#include <inttypes.h>

#include "base/value.h"
#include "trace/trace.h"

#define SLEEPING 1U
#define UNINTERRUPTIBLE 2U
#define STOPPED_OR_TRACED (4U | 8U)
#define NEW_PARKED 64U
#define NEW_IDLE 128U
#define NO_LOAD 1024U
#define EXIT_STATES (16U | 32U)
#define OLD_DEAD 64U
#define NEW_DEAD 128U
#define OLD_PARKED 512U
#define LOWEST_PREEMPTION_MARK 256U

static bool is_before(const char *version, const char *other)
{
	return strverscmp(version, other) < 0;
}

/* Since Linux 4.14 the kernel reports states in numbers of their own, which LTTng took a while to adopt. */
static bool writes_internal_states(const char *lttng_version)
{
	if (!lttng_version)
		return false;
	return is_before(lttng_version, "2.9.15") ||
	       (!is_before(lttng_version, "2.10.0") && is_before(lttng_version, "2.10.12"));
}

PrevStates prev_states_for(const char *kernel_release, const char *lttng_version)
{
	PrevStates meanings = { .dead = EXIT_STATES };
	if (!kernel_release)
		return meanings;
	if (is_before(kernel_release, "4.14"))
		meanings.dead |= OLD_DEAD;
	else if (writes_internal_states(lttng_version))
		meanings.dead |= NEW_DEAD;
	meanings.has_new_numbers = !is_before(kernel_release, "4.14");
	if (!is_before(kernel_release, "3.9"))
		meanings.parked = OLD_PARKED;
	return meanings;
}

static uint64_t env_number(const TwTrace *trace, const char *name)
{
	const TwValue *value = tw_trace_env(trace, name);
	return value && tw_value_is_integer(value) ? value->unsigned_int : 0;
}

PrevStates prev_states_of_trace(const TwTrace *trace)
{
	/* Its letters are read as the numbers that kernels have given them since. */
	if (g_strcmp0(trace->format, "ftrace-text") == 0)
		return prev_states_for("4.14", NULL);
	const char *release = tw_trace_env_string(trace, "kernel_release");
	const uint64_t major = env_number(trace, "tracer_major");
	g_autofree char *lttng =
		g_strdup_printf("%" PRIu64 ".%" PRIu64 ".%" PRIu64, major, env_number(trace, "tracer_minor"),
	                    env_number(trace, "tracer_patchlevel"));
	return prev_states_for(release ? release : tw_trace_env_string(trace, "release"), major ? lttng : NULL);
}

Status prev_state_status(PrevStates meanings, uint64_t prev_state, bool is_exiting)
{
	if (prev_state == 0)
		return STATUS_RUNNABLE;
	if ((prev_state & (prev_state - 1)) != 0 || prev_state == meanings.parked)
		return STATUS_BLOCKED;
	/* The mark is whichever bit came after the last state in that kernel. */
	if (prev_state >= LOWEST_PREEMPTION_MARK)
		return STATUS_RUNNABLE;
	const uint64_t dead = meanings.dead | (is_exiting ? OLD_DEAD | NEW_DEAD : 0);
	return prev_state & dead ? STATUS_GONE : STATUS_BLOCKED;
}

WaitReason prev_state_reason(PrevStates meanings, uint64_t prev_state)
{
	if (prev_state & SLEEPING)
		return WAIT_SLEEPING;
	if (prev_state & UNINTERRUPTIBLE)
		return prev_state & NO_LOAD ? WAIT_IDLE : WAIT_UNINTERRUPTIBLE;
	if (prev_state & STOPPED_OR_TRACED)
		return WAIT_STOPPED;
	if (prev_state == meanings.parked || (meanings.has_new_numbers && prev_state == NEW_PARKED))
		return WAIT_PARKED;
	return meanings.has_new_numbers && prev_state == NEW_IDLE ? WAIT_IDLE : WAIT_UNTOLD;
}
