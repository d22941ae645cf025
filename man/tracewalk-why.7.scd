tracewalk-why(7)

# NAME

tracewalk-why - how tracewalk explains a wait

# DESCRIPTION

*tracewalk why*, and the key *y* in the browser, tell what a thread was waiting
for and who ended the wait. They need a Linux kernel trace, from LTTng, perf or ftrace.
What a Zephyr thread waited for is written on its row of the timeline.

```
$ tracewalk why --demo --thread 203 --at +1.7s
worker-2 waited 310.1 ms on a futex until logrotate woke it.

Thread       TID  Status   In               ...  Cause
worker-2     203  blocked  futex            ...  woken by logro...
  logrotate  205  blocked  clock_nanosleep  ...  woken by a timer...
```

The answer is a chain of links, nearest first. The first is the wait that holds
at that time, or says that the thread was running. If a thread ended the wait,
that thread is the next link, and so on.

In the demo, worker-2 is blocked in *futex* until logrotate wakes it. The second
link shows that logrotate spent that time in four sleeps, each ended by a timer.

Over a span, the answer gives the thread's time on a CPU, runnable and blocked,
and its 20 longest waits, each with its chain.

# LINKS

A link has a thread, its status and system call, an interval and a cause. The
interval is the whole wait, even where that reaches beyond the span. A link
jumps to the wake-up if there is one, else to where it begins.

A waker may have done many things during the wait. They are added up by kind:
running, runnable, or blocked in each system call. Its link lists the totals, and
follows the longest stretch of the kind that took most time.

A chain ends at anything but a thread, at a thread that was running or is
already in the chain, or after 32 links. A waker is the last thread to act, which
is not always the one that held a lock throughout.

# CAUSES

These are the values of *cause_kind*. A wake-up belongs to the innermost interrupt that is open on the CPU that emits
it, and to the running thread only if there is none.

*thread*
	Another thread woke it.

*fork*
	It did not exist yet. The chain goes on in its parent.

*timer*
	A sleep or a time-out ran out.

*disk*
	The block softirq woke it, or any interrupt in which a block request
	completed. The request gives the device, as _major_:_minor_, and the sector.

*network*
	A network softirq woke it, or any interrupt that received a packet.

*irq*, *softirq*, *ipi*
	Another interrupt, by name. An IPI hides the thread that sent it.

*cpu*
	It was runnable. The link names the thread that ran longest in its place, and
	the CPU; or says that the CPU was idle.

*running*
	It was not waiting.

*unended*
	The trace ends first.

*lost*, *unknown*
	The events that would tell were lost, or are not in the trace.

A link also says if its wait began before the trace shows it, or if any CPU of
the host lost events meanwhile. Such a wait may really have been several.

# WHAT TO RECORD

; example: elsewhere
```
lttng enable-event --kernel 'sched_*,irq_handler_*,irq_softirq_*'
lttng enable-event --kernel 'timer_hrtimer_*,x86_irq_vectors_*'
lttng enable-event --kernel 'block_rq_*'
lttng enable-event --kernel --syscall --all
```

*tracewalk record --kernel* records what is needed. Only *sched_switch* is required. An answer that lacked other events names them,
with the command.

Without irq, softirq and timer events, the thread that ran may have been a
bystander, so the link reads "probably woken by". The same holds for a
*sched_wakeup* on the woken thread's own CPU, which may only finish what another
CPU began. *sched_waking*, from Linux 4.3 and LTTng 2.7, removes that doubt.

# SEE ALSO

*tracewalk*(1), *tracewalk-tables*(7), *tracewalk-linux*(7), *tracewalk-record*(1)
