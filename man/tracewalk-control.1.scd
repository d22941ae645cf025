tracewalk-control(1)

# NAME

tracewalk-control - decide what LTTng records, and when

# SYNOPSIS

*tracewalk control* _VERB_ [_OPTION_...] [_SESSION_ ...]

# DESCRIPTION

A *session* is one recording. It has *channels*, each a ring of buffers for
every CPU, and *rules*, which say what *tracepoints* a channel records. A
*probe*, which LTTng calls a context, adds a value such as the thread's id to
every event of a channel. Each of these belongs to a *domain*: user space, or
with *--kernel* the kernel.

A session is changed only by a command that names it. There is no current
session. Those made by *lttng*(1) can be controlled here, and the reverse.

LTTng's session daemon must be running; these commands never start it. To record
one program with no setting up, see *tracewalk-record*(1).

# EXAMPLE

; example: lttng
```
lttng-sessiond --daemonize
./shop &
tracewalk control tracepoints

# Record all of the shop's tracepoints, with each event's thread.
tracewalk control create demo 'shop:*' --probe vtid,procname \\
    --output demo-trace --start

# While it runs: one is too noisy, and of another only some matter.
tracewalk control disable demo shop:poll
tracewalk control enable demo shop:query --filter 'rows > 1000'
tracewalk control tracepoints demo

tracewalk control destroy demo
tracewalk demo-trace
```

To watch instead, run *lttng-relayd --daemonize*, create the session with
*--live* in place of *--output*, and open the URL that is printed.

# LISTING

These take *--format* _text_, _json_ or _csv_. The first three list every
session unless one is named.

*control list* [_SESSION_]
	Each session's state (_recording_ or _stopped_), kind, lost events,
	destination, and *source*: the path or URL to open it by. LTTng does not know
	a relay's viewer port, so the URL has the one after the data port, as is usual.
	This is what *control* alone does.

	JSON and CSV have *session*, *state*, *kind* (directory, network, live or snapshot),
	*lost_events*, *live_period_ns*, *destination* and *source*.

*control channels* [_SESSION_]
	Buffers, and the events or packets lost because they were full.

	JSON and CSV have *session*, *domain* (user or kernel), *channel*, *enabled*, *buffers*,
	*buffer_bytes*, *scope* (per-user, per-process or global), *when_full* (discard or
	overwrite), *flush_period_ns*, *lost_events* and *lost_packets*.

*control rules* [*--all*] [_SESSION_]
	The rules that are on. LTTng never forgets a rule; *--all* adds the others.

	JSON and CSV have *session*, *domain*, *channel*, *kind* (static, syscall, kprobe,
	function, uprobe or sdt), *pattern*, *enabled*, *except* (patterns with spaces between
	them), *filter* and *location*.

*control tracepoints* [*--kernel*] [_SESSION_]
	The tracepoints of the programs that are running, with their levels and fields;
	or the kernel's tracepoints and system calls. With a session, it says which are
	on, and adds dynamic ones and any others that the rules name.

	JSON and CSV have *name*, *kind*, *enabled*, *loglevel*, *processes* (how many have it)
	and *fields*, an array whose entries have *name* and *type*.

*control probes* [*--kernel*]
	What *control attach* accepts. JSON and CSV have *name* and *summary*.

# CREATING

*control create* _SESSION_ [_PATTERN_...]
	Makes a session that records the tracepoints that match, and lists it. If any
	step fails, no session is left. It takes *--format*, *--filter*, the options of a
	channel, and these:

	*--output* _DIR_
		Write the trace here, not under _~/lttng-traces_.

	*--relay* _HOST_[:_CONTROL_PORT_:_DATA_PORT_]
		Send it to *lttng-relayd*(8), which must be running. The usual ports are
		5342 and 5343.

	*--live*, *--live-period* _PERIOD_
		Send what there is every second, or every _PERIOD_, so that it can be
		viewed as it runs. Without *--relay*, the relay is on this machine.

	*--snapshot*
		Write nothing until *control snapshot*.

	*--channel* _NAME_
		Name the first channel, which is otherwise _channel0_.

	*--start*
		Start recording.

*control add-channel* _SESSION_ _CHANNEL_
	A channel of its own keeps rare events from being crowded out. Its options:

	*--buffer-size* _SIZE_, *--buffers* _N_
		Both are powers of two. K, M and G are multiples of 1024.

	*--per-process*
		Each process has buffers of its own, not each user. This goes for all
		the user channels of a session.

	*--discard*, *--overwrite*
		When the buffers are full, lose new events, or the oldest packet. Only a
		snapshot session overwrites by default.

	*--flush-period* _PERIOD_
		Write buffers this often, full or not, so that the folder can be followed.

	*--probe* _LIST_
		Attach these probes, separated by commas.

*control attach* [*--channel* _NAME_] _SESSION_ _PROBE_...
	Attaches probes to one channel, or to all that the domain has.

Channels and probes are fixed when a session first starts. So a session that is
to trace the kernel later needs a kernel channel by then.

# CHOOSING TRACEPOINTS

These work at any time. In a _PATTERN_, \* is any text; quote it from the shell.
With *--syscall* it names system calls, such as _openat_.

*control enable* [*--channel* _NAME_] [*--filter* _TEST_] _SESSION_ _PATTERN_...
	Turns tracepoints on, also in programs that start later; a misspelt name is
	therefore no error. No event is recorded twice: *--channel* moves tracepoints
	from any other. Without it they stay where they are or were, and new ones go to
	the first channel.

	_TEST_ replaces the filter that they had, and without *--filter* they have none.
	It is in LTTng's language (*lttng-event-rule*(7)), not tracewalk's, as in
	_size > 4096 && $ctx.procname == "shop\*"_. An event that lacks a field that
	it names is not recorded.

*control disable* [*--channel* _NAME_] _SESSION_ _PATTERN_...
	Turns tracepoints off, even if a wider pattern turned them on. The rest of that
	pattern goes on without a gap. In user space its rule gains an exception. In the
	kernel, and before LTTng 2.13.10, it becomes a rule for each of the other
	tracepoints that exist now (for system calls, a few patterns). Their program must then be running, and tracepoints
	that appear later are not recorded until the pattern is enabled again. The same
	goes for giving part of a pattern its own filter or channel.

*control add-tracepoint* _SESSION_ _NAME_ _OPTION_
	Adds a dynamic tracepoint and turns it on. It belongs to the kernel domain, even
	in a program, and is turned off and on by its name with *--kernel*. LTTng cannot
	filter it. It takes *--channel*, and one of:

	*--kprobe* _SYMBOL_[+_OFFSET_], *--kprobe* 0x_ADDRESS_
		At an instruction of the kernel.

	*--function* _SYMBOL_
		On entry to a kernel function, and on return.

	*--uprobe* _PATH_:_FUNCTION_
		On entry to a function of a program or library. A bare name is also
		looked for in *PATH*.

	*--sdt* _PATH_:_PROVIDER_:_NAME_
		At an SDT marker that has no semaphore.

A few events can be missed while a tracepoint moves to another channel, or while
the filter of a rule for one name, or of a kernel rule, is replaced.

# RUNNING

*control start* _SESSION_
	Starts recording, or goes on.

*control pause* _SESSION_
	Stops recording, and returns at once.

*control stop* [*--wait* _DURATION_] _SESSION_
	Also waits until the trace is complete, and warns of losses. After a minute, or
	_DURATION_, it fails. The session can be started again.

*control snapshot* [*--output* _DIR_] _SESSION_
	Writes what a snapshot session's buffers hold to a new folder, under its
	destination or _DIR_, and prints the path.

*control destroy* [*--wait* _DURATION_] _SESSION_
	Stops the session and removes it, even if the wait runs out. The trace stays.

# THE KERNEL

Tracing the kernel needs LTTng's modules (_lttng-modules-dkms_), a session daemon
run by root, and a user who is root or in the group _tracing_.

The user domain is tested against the daemons of LTTng-tools 2.13.9, by reading the
traces that result. In the tests, kernel requests go as far as the refusal of an
unprivileged daemon, and rules are split on a simulated tracer.

The kernel domain was tried once, outside the tests, as root in an x86-64 QEMU guest with Linux 6.1
and LTTng-modules 2.13.9: listing, turning tracepoints and system calls on and off
while recording, a filter, the probes *tid* and *procname*, *--kprobe*, *--function*,
*--uprobe* and a snapshot. *--sdt* and the other probes were not.

# WITH LTTNG'S OWN COMMANDS

LTTng does not tell truly whether a kernel channel is enabled, so each is taken to
be, even after *lttng disable-channel*.

The daemon of LTTng 2.13.9 crashes if *lttng list* meets a rule with an exception.
With such releases tracewalk makes exceptions only in a session that already has
one. It reads user rules by having the session saved under *TMPDIR*, which is safe.

*lttng list* may show disabled rules with a backslash in their names. They kept
events flowing while a pattern was replaced.

# EXIT STATUS

0 if it was done, or was so already. 2 if the request is wrong, as with a bad
filter, a name that is taken, or a probe that comes too late. 1 otherwise. *--help*
gives a verb's options.

# LIBRARY

All of this is in _tracewalk/control.h_. If tracewalk was built without
liblttng-ctl, every verb says so.

# SEE ALSO

*tracewalk*(1), *tracewalk-record*(1), *tracewalk-live*(7), *lttng-concepts*(7),
*tracewalk-limits*(7)
