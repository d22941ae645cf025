tracewalk-spans(7)

# NAME

tracewalk-spans - which events tracewalk pairs to find what was slowest

# DESCRIPTION

A _span_ runs from an event that begins something to the event that ends it.
*tracewalk slowest* and the browser's slowest view summarise each _kind_ of span,
and list its longest. The kinds come from the names of the event types, and one
pass measures them all. Traces with no clock have no spans.

```
tracewalk slowest --demo
tracewalk slowest --demo --spans shop:request --limit 3
tracewalk slowest --demo --spans syscall --filter 'comm == "worker*"'
```

Kinds are listed in this order: your own pair, the application's pairs,
functions, then the kernel's kinds. Among pairs, the one whose maximum is the
most times its median comes first. A kind whose events never occur is left out.

# KINDS

*syscall*
	From a call's entry to the same thread's exit from it, in any version of
	LTTng, in perf and in ftrace. A span is named after the call, or its number if the trace
	has only that. The thread must be known, from a *tid* context or from
	*sched_switch*; a call whose thread is unknown is unmatched.

*wakeup*
	From *sched_wakeup* or *sched_wakeup_new* of a thread that is on no CPU to the
	*sched_switch* that runs it. *sched_waking* serves in a trace with no
	*sched_wakeup*. The span's thread is the one woken.

*irq*, *softirq*
	From a handler's entry to its exit on the same CPU. A span is named after
	the handler or vector: *eth0*, *local_timer*, *NET_RX*. Its thread is the one
	interrupted.

*function*
	Calls recorded by *lttng-ust-cyg-profile*(3) or its fast variant, callees
	included, named as in *tracewalk-symbols*(7), or else by address.
	An exit that is not the innermost function's, as
	after *longjmp*(3), leaves the functions inside it unmatched.

_STEM_
	Any two events named _STEM_ and then *begin* or *start*, and *end* or *stop*;
	or *entry* or *enter*, and *exit* or *leave*. The word follows one of *\_ : . -*
	or starts with a capital, and a version after it is ignored. So *shop:request_begin*
	and *shop:request_end* make *shop:request*, and *GCStart_V2* and *GCEnd_V1* make
	*GC*. If the stem is one of the names above, the kind takes its begin event's
	whole name. Events that are named by the word alone make the kind *span*.
	A provider may name each span, as *ros2* does its callbacks
	(*tracewalk-providers*(5)).

# HOW A STEM'S EVENTS PAIR

The first of these rules that applies is used.

By CPU
	For what runs in an interrupt: kernel timers, tasklets, packet reception,
	and Zephyr's *isr*.

By id
	If both events have an integer or string field named *id*; or ending in
	*\_id*, *Id*, *ID*, *uuid* or *cookie*; or an integer named as the stem's last
	word, like *callback* in *ros2:callback*. Fields that tell where an event
	happened, such as *cpu_id* and *thread_id*, do not count. An end takes the
	latest open begin on its host with that id: one from its own thread if there
	is any, else from another. The span shows the id, and the thread that began
	it.

Nested in each thread
	An end takes its thread's latest open begin. An event with no known thread
	takes the latest in its stream, or else in its trace; in a kernel trace, the
	latest on its CPU.

# YOUR OWN PAIRS

Two filters (*tracewalk-filters*(7)) say which events begin and end a span. With
a key, which is a field or another value, they pair as by id, and across hosts
too. Without one they nest in each thread. An event that matches both filters
ends one span and begins the next, which measures a period.

```
$ tracewalk slowest --demo --key sector \\
    --from 'name == "block_rq_issue"' \\
    --to 'name == "block_rq_complete"'
Kind  Count     Total       Min    Median       p99       Max ...
pair     12  3.218 ms  133.1 µs  243.8 µs  447.2 µs  447.2 µs ...
...
```

# RANGES AND FILTERS

With a range, both events of a span must lie in it.

A filter picks spans, and does not change what pairs with what. A span meets a
simple condition if either of its events does; *!*, *&&* and *||* apply after that.
So *fd == 3 && ret < 0* joins a call's argument to its result, and
*!(ret < 0)* picks just the calls that *ret < 0* leaves out.

- *!=* and *!~* hold if one event meets them and the other does not contradict it.
- *time* is when the span began, wherever it ends.
- For *wakeup*, *tid*, *pid* and *comm* are those of the thread woken.
- An unmatched begin or end is judged alone.

# FIGURES

Median, p99
	The median of an even count is halfway between the middle two. The p99 is
	the least duration that 99% of the spans do not exceed. Both are exact up to
	100,000 spans of a kind; beyond that they are within 1%, and marked. The
	count, total, minimum, maximum and histogram are always exact.

Unmatched
	Begins with no end, and ends with no begin. A few are normal at the edges of
	a trace or range, and *exit*(2) never returns.

On CPU
	How long the span's thread ran, interrupts included; it waited for the rest.
	It is unknown without *sched_switch*, where scheduler events were lost, and
	for a span that ends in another thread.

Across a loss
	The span overlaps lost events, lost packets or damage in a trace that has
	the kind's events (for interrupts, on its CPU). Its true end may be missing,
	and the span too long. A tracer tells only during which packet it lost
	events, so every span in that time is flagged. So is one that reaches from
	one recording of a host into the next.

	In a snapshot, or files that wrapped, streams start at different times and no
	loss is recorded. Until all have started, a span may have missed its true end on
	another CPU, and is not flagged.

# SEE ALSO

*tracewalk*(1), *tracewalk-filters*(7), *tracewalk-why*(7),
*tracewalk-limits*(7)
