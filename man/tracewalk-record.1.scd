tracewalk-record(1)

# NAME

tracewalk-record - record a program with LTTng, and browse it as it runs

# SYNOPSIS

*tracewalk record* [_OPTION_...] [*--* _COMMAND_...]

# DESCRIPTION

*record* starts LTTng's session daemon if none runs, a relay of its own, and a
live session. Then it runs _COMMAND_, whose first events are caught. Without a
command it records until Ctrl-C. It needs the package lttng-tools.

Put *--* before a command that has options, or they are taken for *record*'s own.

On a terminal the browser opens at once, and says when the command has ended.
The command reads nothing, and its output goes to _output.txt_ in the trace's
folder. Quitting stops the command.

Otherwise, or with *--no-browser*, the command keeps its input and output, and
recording ends when it does.

At the end *record* tells how the command ended and whether events were lost.
Its last line says how to open the trace.

Every event has *vpid*, *vtid* and *procname*. The trace holds all of the
user's programs that are linked with lttng-ust, not only the command; for root,
those of all users. Buffers take up to 32 MiB for each CPU and domain, and less
where there are many CPUs or _/dev/shm_ is small.

# OPTIONS

*--events* _GLOB_
	Record only these user-space events. It can be repeated, or be a list with
	commas.

*--kernel*
	Add what the timeline and *why* need: scheduling, system calls, interrupts,
	timers, block requests, CPU frequency and the state dump. It needs LTTng's
	kernel modules, and either root or the group *tracing* with root's daemon
	running. The trace also holds the work of recording and viewing it. This was
	tried once, in the QEMU guest that *tracewalk-control*(1) describes.

*--kernel-events* _GLOB_
	As *--kernel*, with these kernel tracepoints too.

*--output* _DIR_
	A new or empty folder. The default is _COMMAND_-_DATE_-_TIME_ in the current
	one. If nothing is recorded, the folders made for it are removed.

*--keep* _LIMIT_
	Drop older events, as in *10min* or *2GB*; see *tracewalk-live*(7). _DIR_
	then holds what was kept. Meanwhile the relay has up to 64 MiB for each CPU
	and domain in *$TMPDIR*.

*--no-browser*
	Leave the terminal to the command.

*--keymap* _NAME_, *--theme* _NAME_
	As in *tracewalk*(1).

# TIDYING UP

A second process, _record-keeper_, ends the command, the session and the relay
however *record* ends, even by SIGKILL, and the trace is complete. A command that
is stopped gets 3 seconds after each signal before a harsher one.

A session daemon that *record* started is ended too, unless another session has
appeared in it. No other session is ever changed.

The relay listens on free ports of 127.0.0.1. It asks for no password, so other
users of the machine can reach it while it runs.

# THE TRACING VIEW

*Ctrl-t* (*tracing*) shows this machine's sessions beside the events, in any
browser. It opens on the session that is being viewed, and keeps itself up to
date. Under a session are its channels, each with its rules, and then the
tracepoints of the kernel and of the programs that are running. *Enter*, *Left*
and *Right* fold and unfold.

*Space*, *x* (*toggle-tracepoint*)
	Turn the tracepoint, group or rule on or off.

*f* (*filter-tracepoint* _CONDITION_)
	Record it only if _CONDITION_, in LTTng's language, holds. Turning it off and
	on drops the filter.

*e*, *E* (*enable-tracepoints*, *disable-tracepoints* _PATTERN_)
	Turn tracepoints on or off by name, also for programs yet to run. They are
	the kernel's if the current row is.

*a* (*add-tracepoint* _KIND_ _NAME_ _PLACE_)
	Add a *kprobe*, *function*, *uprobe* or *sdt* tracepoint. See
	*tracewalk-control*(1) for places.

*c* (*attach-probe* _NAME_)
	Record a value, such as _vtid_, with every event. Only before the first start.

*n* (*create-session* _NAME_ [_HOST_:_CONTROL_PORT_:_DATA_PORT_])
	Create a live session. A relay must be running, by default on this machine.
	The session outlives the browser.

*w* (*watch-session* [_PORT_])
	Add the session's events to those that are open. _PORT_ is the relay's port
	for viewers, if it is not the one after its data port.

*s*, *p*, *S* (*start-session*, *pause-session*, *stop-session*)
	Stopping also waits until the trace is complete.

*o* (*snapshot-session*)
	Write out the buffers of a snapshot session.

*D* (*destroy-session* [_NAME_])
	End it for good; its files stay. *Enter* confirms.

The first change to a session that was not made in this browser, or by its
*record*, offers *allow-changes* _NAME_. *Enter* makes that change and allows
later ones; *Esc* leaves the session alone.

# EXAMPLE

Record only the queries of one run, and count them:

; example: lttng
```
$ tracewalk record --events shop:query --output run --no-browser \\
    -- ./shop
...
Recorded ... events. To open the trace: tracewalk run
$ tracewalk stats run --format json
{"key": "shop:query", "events": ...}
```

*tracewalk-tutorial*(7) starts from a program's source.

# EXIT STATUS

As in *tracewalk*(1). It is 0 if the recording was made, whatever the command's
own status, and also after Ctrl-C or when no events came.

# SEE ALSO

*tracewalk*(1), *tracewalk-control*(1), *tracewalk-live*(7), *lttng-ust*(3)
