/*
 * The threads, CPUs and interrupts of Linux machines, from the events of LTTng and perf. The keys of a host,
 * which tracewalk-linux(7) explains; a key is made when it first has a value, and numbers are signed:
 *
 *   threads/TID/status      user, syscall, interrupted, runnable, blocked, unknown. Summarised.
 *   threads/TID/wait        While runnable: preempted, woken, new. While blocked: sleeping, uninterruptible,
 *                           stopped, parked, idle. None where the trace does not say.
 *   threads/TID/waker       From a wake-up until the thread runs: the waker's tid, or a string for an
 *                           interrupt ("timer", "irq 27", "softirq NET_RX"). None if that cannot be told.
 *   threads/TID/syscall     "futex"
 *   threads/TID/name, pid, cpu
 *   processes/PID/name      That of its first thread.
 *   processes/PID/parent    A pid.
 *   processes/PID/kind      kernel, instrumented.
 *   cpus/N/status           idle, user, syscall, irq, softirq, unknown. Summarised.
 *   cpus/N/thread           A tid; 0 when idle.
 *   cpus/N/frequency        In Hz. Summarised.
 *   irqs/ID/status          active, unknown; else none. Summarised. ID is a number, or a word: "local_timer".
 *   irqs/ID/name, cpu       "virtio0"; the CPU that last entered it, while it is active.
 *   softirqs/N/status       active, raised, unknown; else none. Summarised.
 *   softirqs/N/name, cpu    "NET_RX"; as for an IRQ.
 */
#pragma once

#include "provider/provider.h"

extern const TwProviderType tw_linux_provider;
extern const TwRowGroup *const tw_linux_row_groups[];

/* Whether the traceset has these keys, and not merely states of some kind. */
static inline bool tw_linux_states_available(const TwTraceset *traceset)
{
	return tw_linux_provider.knows(&tw_linux_provider, traceset);
}
