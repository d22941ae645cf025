tracewalk-linux(7)

# NAME

tracewalk-linux - the states that tracewalk finds in a Linux kernel trace

# DESCRIPTION

A kernel trace from LTTng 2, perf or ftrace has states if it has *sched_switch*
events, or system calls with a *tid* context. Other events add to them:

; example: elsewhere
```
lttng enable-event --kernel 'sched_*,irq_*,x86_irq_*'
lttng enable-event --kernel 'timer_hrtimer_expire_*'
lttng enable-event --kernel 'lttng_statedump_*,power_cpu_frequency'
lttng enable-event --kernel --syscall --all
```

Keys belong to a host; see *tracewalk-states*(7).

# THREADS AND PROCESSES

*threads/*_TID_*/status*
	*user* or *syscall* on a CPU, *interrupted* by an IRQ or softirq, *runnable*,
	*blocked*, or *unknown*. A kernel thread, known by the state dump, its parent
	or a name such as _kworker/0:1_, is in *syscall* while it runs. Another is
	in *user* unless the trace shows it in a call, so a call that began before
	the trace is not seen. There is no value before a thread's birth or after
	its death.

*threads/*_TID_*/wait*
	Why it is runnable: *preempted*, *woken* or *new*. Or how it is blocked:
	*sleeping*, *uninterruptible*, *stopped*, *parked* or *idle*.

*threads/*_TID_*/waker*
	From a wake-up or fork until it runs: the id of the thread that did it, or
	*timer*, or an interrupt such as *irq 27* or *softirq NET_RX*. If interrupts
	were not recorded, LTTng traces name the thread that was interrupted.

*threads/*_TID_*/syscall*
	The system call that it is in. Where the trace has only a number, that is
	named for x86, Arm, 64-bit RISC-V and LoongArch, by the kernel's
	architecture if the trace gives that: the calls of a 32-bit program under a 64-bit perf get the
	wrong names.

*threads/*_TID_*/name*, *pid*, *cpu*
	Its name, its process, and the CPU where it runs, waits or last ran.

*processes/*_PID_*/name*, *parent*, *kind*
	The name of its first thread, the process that made it, and *kernel*, or
	*instrumented* if it has user-space events.

When an id is used again, the new thread goes on in the same keys. A state dump
fills in only what is still unknown.

# CPUS AND INTERRUPTS

*cpus/*_N_*/status*
	*idle*, *user*, *syscall*, *irq*, *softirq* or *unknown*.

*cpus/*_N_*/thread*
	The thread on it; 0 when it is idle.

*cpus/*_N_*/frequency*
	In hertz, from its first change on.

*irqs/*_ID_*/status*, *name*, *cpu*
	*active* while a CPU is in the handler, the handler's name, and that CPU.
	_ID_ is a number, or a word such as *local_timer* or *ipi*.

*softirqs/*_N_*/status*, *name*, *cpu*
	The same. The status is *raised* while it is pending and runs nowhere.

# LOST EVENTS

While a CPU's events are lost or damaged, it may wake and run any thread that no
other CPU is running. So:

- The CPU is *unknown* until its next switch.
- Its thread, and every waiting thread, is *unknown* until an event after the
  loss tells of it. It has no *syscall*, *wait*, *waker* or *cpu* meanwhile.
- When such a thread runs again it has a *cpu*, but stays *unknown* until it
  enters or leaves a system call, or emits a user-space event with its *vtid*.
- Interrupts are *unknown* during the loss, and frequencies until they change.
- The other CPUs and the threads on them stay known.

A loss is taken to begin after the last event of the packet that counts it. A
nearly full buffer can drop large events and still take a small one, so the
states just before that event may be stale.

In a snapshot, and in a trace whose files were overwritten, CPUs begin at
different times. That is not counted as a loss: until all have begun, a thread
that is shown waiting may have run on one that has not.

Between two recordings of one host, the CPUs are *unknown* and there are no
threads. The same holds after a host's last event while other hosts' traces go on,
unless they are live.

Where an event contradicts a state, the event wins, and the thread that it
displaces becomes *unknown*.

# SEE ALSO

*tracewalk*(1), *tracewalk-ftrace*(7), *tracewalk-why*(7)
