tracewalk(1)

# NAME

tracewalk - browse and query traces in the terminal

# SYNOPSIS

*tracewalk* [_OPTION_...] _TRACE_...

*tracewalk* _COMMAND_ [_OPTION_...] _TRACE_...

# DESCRIPTION

With no command, *tracewalk* opens the traces in its browser; see
*tracewalk-browser*(7). If standard output is not a terminal, it runs *print*
instead. If you are new to it, start with *tracewalk-tutorial*(7); *THE MANUAL*, below,
lists the other pages.

All traces found are merged in time order; *INPUTS* says what a _TRACE_ can be.
Traces are never written to.

Options may come before or after the traces, and *--* ends them. Write a
directory that has a command's name as _./print_.

A command's output depends only on its arguments and on the bookmarks that they
name. Data goes to standard output. Warnings and, on a terminal, progress go to
standard error. A command stops when its output is a pipe that has lost its
reader, even if it has nothing to write yet; a *check* that is cut short so
gives status 1.

# INPUTS

Formats are told by content, never by a file's name; *tracewalk formats* lists them.

A directory
	Gives the CTF traces (*tracewalk-ctf*(7)) and trace.dat files
	(*tracewalk-ftrace*(7)) in and below it. Inside a CTF trace, only files with a
	dot in their name are tried as trace.dat. Logs, ftrace's text and packed files
	open only when they are named.

A file
	A trace.dat, ftrace's text or a log (*tracewalk-logs*(5)) opens as that,
	wherever it lies. Any other file inside a CTF trace opens that whole trace. For a
	perf.data file, the error gives the command that converts it to CTF.

An archive
	A tar or zip file opens as the directory that it holds. If that has no trace,
	all its logs open. See *tracewalk-files*(5).

A compressed file
	A log, a trace.dat or, with *--metadata*, a capture may be compressed with gzip,
	xz, zstd or bzip2. It is unpacked into the cache, as an archive is.

A pipe, or *-* for standard input
	May hold any of these files. Without *--follow* it is read to its end first,
	into a copy in the
	cache that is removed when tracewalk ends, also by a signal. The browser then
	reads keys from _/dev/tty_. A file that the kernel makes as it is read, such as
	_/sys/kernel/tracing/trace_, is read as a pipe is.

A URL, *net://*_RELAY_[:_PORT_]*/host/*_HOST_*/*_SESSION_
	A live session of an LTTng relay. With no session, it lists the relay's. See
	*tracewalk-live*(7).

A trace's name is its path from the argument's last component down, such as
_demo/kernel_; standard input's is _stdin_. Traces that would share a name take in
the directories above, as _a/kernel_ and _b/kernel_ do.

The browser also shows the logs that lie directly in a named directory and overlap
a trace in time: up to 32, from among the first 200 files. It passes over hidden
and compressed files, READMEs, _\*.md_ and _\*~_. It adds none with *--no-logs*,
*--input-format* or *--metadata*. The command lines that it shows name these logs,
since a command reads a log only when it is named.

# OPTIONS

*tracewalk* _COMMAND_ *--help* lists those that a command takes. The forms of
_TIME_ and _DURATION_ are in *tracewalk-times*(7).

*--begin* _TIME_, *--end* _TIME_
	Only this range, with both ends. Where a clock steps backwards, an event is
	selected by its place in the order, not by the time that it shows. For
	*--end*, a bookmark stands for its end.

*--filter* _EXPR_
	Only the events that match; see *tracewalk-filters*(7). Losses and damage are
	reported all the same. If it is repeated, events must match each. The browser
	starts with this filter.

*--limit* _N_
	Stop after _N_ events or rows.

*--format* *text*|*json*|*csv*
	See *OUTPUT FORMATS*. The default is *text*.

*--follow*
	Go on reading as the traces grow. *print* writes events as they come; other
	commands answer when the sources end, or at Ctrl-C. See *tracewalk-live*(7).

*--keep* _LIMIT_, *--save* _DIR_
	Of a live trace, keep only so much, as in _10min_, _2GB_ or _10min,2GB_; and leave
	what came from a relay or a pipe in _DIR_.

*--offset* _NAME_=_DURATION_
	Add _DURATION_ to the times of the traces that _NAME_, any part of a trace's
	name, picks out. May be repeated. An argument that holds several traces is a
	traceset with an offset of its own, which a _NAME_ that picks all of them
	sets. So with *--offset host-a=1s --offset host-a/ust=2ms*, _host-a/ust_ moves
	by 1.002 s.

*--drift* _NAME_=_PPM_[@_TIME_]
	Add to those traces' times _PPM_ microseconds for each second after _TIME_,
	and take them off before it. _PPM_ has up to six decimals, and is at most
	100000 either way. A _TIME_ in seconds with a point is on the traces' own
	clock, without offsets. The default is their first event. May be repeated.

*--sync*
	Give the traces of each boot one offset, and align machines by the TCP
	segments that they exchanged; see *tracewalk-clocks*(7).

*--provider* _FILE_
	Make states and timeline rows by the rules in this YAML file; see
	*tracewalk-providers*(5). May be repeated.

*--input-format* _NAME_
	Read the named files as this format, or this format of log, whatever they look
	like. In a directory that has several formats, read only this one. Among several
	_TRACE_s, directories and files that are plainly of another kind open as usual;
	it is an error if nothing is left for _NAME_.

*--log-year* _YEAR_, *--log-zone* _ZONE_
	For logs whose times lack them, in place of what *info* says was assumed. _ZONE_
	is *UTC*, *local*, an offset east of Greenwich such as _+01:00_, or a name such as
	_Europe/Paris_.

*--demo*
	Open the sample that comes with tracewalk, as if it were a _TRACE_.

*--without* _PATH_
	Leave out the traces at or under this path. It may be repeated.

*--metadata* _FILE_
	Read bare CTF streams with this metadata. A _TRACE_ that is a file is then a
	trace of that one stream, and the files of a directory are the streams of one.

*--symbols* _FILE_
	Name addresses from this *nm* or kallsyms listing, or ELF file. It may be
	repeated. See *tracewalk-symbols*(7).

*--jobs* _N_
	Index, count, check and make statistics on _N_ threads. The default is the
	number of processors that the process may use. Results do not depend on it.

*--clock-gmt*
	Show and read times of day in UTC, not in the local zone.

*--clock-date*, *--clock-seconds*
	In text, show times with their date, or as seconds since the clock's origin.

*-h*, *--help*, *-V*, *--version*
	Show help; or the version, and which optional libraries it was built with.

## The browser's

*--goto* _TIME_
	Start at the first event at or after _TIME_, not at the last position. Into
	a pipe or a file, it acts as *--begin*.

*--keymap* _NAME_, *--theme* _NAME_
	Use this keymap or theme, or the YAML file at this path; see
	*tracewalk-config*(5).

*--no-logs*
	Leave out the logs that lie beside the traces; see *INPUTS*.

# COMMANDS

## print

Prints the events in time order, a line each. It follows a *net://* URL as with
*--follow*.

*--reverse*
	From the last event to the first. Not with *--follow*.

*--no-delta*
	In text, leave out the time since the previous line.

*--clock-cycles*
	In text, show the clock's raw values.

*--format none*
	Walk the merged events without decoding their fields, and print only
	warnings.

Text is that of Babeltrace 2.1, with these differences:

- Times are exact where Babeltrace rounds, and events of equal time may come in
  another order.
- A step back in time has a delta with a minus sign. A time before the clock's
  origin is always in seconds.
- Several labels of one value are sorted.
- Line breaks in names are escaped. On a terminal so are all control codes,
  invalid bytes and characters that reorder a line.

JSON has these keys:

[[ *time_ns*
:< Nanoseconds since the clock's origin; null if the stream has no clock
|  *trace*
:  The trace's name
|  *name*
:  The event's name
|  *cpu*
:  Null if the trace does not say
|  *context*
:  The members of the stream's, the event's and the packet's context, without
   the CPU and the format's bookkeeping. A name that is already taken gets
   _specific._ or _packet._ in front
|  *fields*
:  The payload

CSV has the same columns, with *context* and *fields* as JSON.

## count

Prints the number of events, alone on a line. JSON and CSV have *events*,
*lost_events* and *lost_packets*.

## info

Describes the traces without reading them through. Only a stream that has no
packets must be read to find its last event.

JSON is one object with *begin_ns* and *end_ns* (the first and last event),
*event_types* and *traces*. Each trace has *name*, *path*, *format*, *host*,
*streams*, *size_bytes*, *begin_ns*, *end_ns*, *offset_ns*, *uncertainty_ns*,
*drift_ppm*, *pivot_ns*, *aligned_by*, *alignment*, *assumed* and *env*; see
*tracewalk-clocks*(7). CSV has a row for each trace.

## types

Lists the event types, each with its trace, number of events, log level, source
location and fields. With *--filter*, only the types of the events that match.

JSON and CSV have *name*, *trace*, *events*, *loglevel*, *file*, *line*,
*function*, and the arrays *fields* and *context*. Their entries have *name* and
*type*; an enumeration has *labels* too, and a structure or variant *fields*.

## check

Reads everything, strictly, and lists each fault with its file, its byte offset
or line, and its cause; then the numbers of events, lost events, lost packets
and faults. A fault is _damage_ (event data cannot be read) or a _violation_
(the specification is broken, though all could be read). Losses and harmless
_remarks_ are listed too, but are no faults. *tracewalk-ctf*(7) says what is
checked.

JSON is one object with *events*, *lost_events*, *lost_packets*, *fault_count*,
and the arrays *faults*, *losses* and *remarks*. Their entries, like the rows of
CSV, have *kind* (damage, violation, lost_events, lost_packets or remark),
*file*, *offset*, *line*, *cause* and *count* (of bytes, events or packets). Only
the first 100,000 of each kind are listed.

## stats [--by name|thread|cpu|FIELD]

Counts the events by name (the default), owning thread, CPU, or any value that a
filter can name, busiest first. Events that lack _FIELD_ are left out. The
share is of the events that remain or, by thread, of CPU time if that is known.

JSON and CSV have *key* and *events*. By thread, the key is the thread's name,
and *tid*, *cpu_ns* and *host* follow. CPU time is that within the range,
whatever the filter, and null without scheduler events. It runs from a switch to
the next on that CPU, or else to a loss there or the end of the recording.

## state --key GLOB (--at TIME | --begin TIME --end TIME)

Prints the intervals that hold the time or overlap the range, whole, by key and
then by time. Either end of the range may be left out. It reads the whole
traceset, unless *--own* asks only for the states that you have set. *--value*
_VALUE_ keeps only the intervals with that value, of any type that it reads as
unless *--type* _TYPE_ picks one.

*state set* *--key* _KEY_ *--value* _VALUE_ and *state unset* *--key* _KEY_ change
your own states, *--from* _TIME_ *--until* _TIME_ or for all time, of the traceset
or of one *--trace* _NAME_: see *tracewalk-states*(7).

JSON and CSV have *key*, *value*, *begin_ns* and *end_ns*. A value holds up to,
but not at, its end, which is null for a key's last value. Where a key has no
value, as before a thread is born, there is no row. In _GLOB_, *\** matches any
text, and *?* and *[0-3]* one character. It is an error if no key matches.

*tracewalk-linux*(7) lists the keys of a kernel trace. As written there, they
mean the keys of every host. *hosts/*_NAME_*/* in front picks one.

## slowest [--spans NAME] [--from EXPR --to EXPR [--key FIELD]]

Finds the spans that begin and end within the range. *--filter* selects a span if
either of its two events matches, and a wake-up by the thread that is woken.
*tracewalk-spans*(7) describes the kinds.

With no option, it sums up each kind. JSON and CSV have *name*, *count*,
*total_ns*, *min_ns*, *median_ns*, *p99_ns*, *max_ns*, *approximate*,
*across_loss*, *unmatched_begins*, *unmatched_ends*, *description* and
*histogram*, whose buckets have *below_ns* and *count*. Over 100,000 spans, the
median and p99 are within 1%, which text marks with ~. Its histogram is
logarithmic both ways.

*--spans* _NAME_
	List that kind's spans, longest first: without *--limit*, 20 in text and up to
	250,000 otherwise. JSON and CSV have *name*, *id*, *tid*, *comm*, *begin_ns*,
	*duration_ns*, *on_cpu_ns*, *waiting_ns*, *across_loss*, *cpu* and *host*.

*--from* _EXPR_ *--to* _EXPR_ [*--key* _FIELD_]
	List spans from an event that matches one filter to an event that matches the
	other, paired by the value of _FIELD_ or else nested in each thread.
	*--spans* then gives them a name.

## why --thread TID (--at TIME | --begin TIME --end TIME) [--host NAME]

Says what the thread was waiting for and who ended the wait, then what that one
had been waiting for, and so on; see *tracewalk-why*(7). Over a range there is a
chain for each of the longest waits. Text starts with the answer in a sentence.
If the trace lacks events that would tell more, a warning says which to record.

JSON and CSV have *tid*, *comm*, *status*, *syscall*, *begin_ns*, *end_ns*,
*cause* (in words), *cause_kind* (one word), *other_tid*, *depth* (0 starts a
chain), *activity*, *cpu*, *host*, *across_loss* and *uncertain*.

## export --format ctf|chrome --output PATH [--replace]

Writes the events that the range and filter select, with offsets applied.

_PATH_ appears only once the export is whole; after a failure or an interrupt
nothing is left. It may not lie in, or hold, any _TRACE_. If it exists, it takes
*--replace*, and must be a plain file or an earlier export to which nothing has
been added. An exported folder lists its files in _.tracewalk-export_.

*ctf*
	A folder with a CTF 1.8 trace for each trace, under its name and with a new
	UUID. It declares only the event types that it holds. Values, contexts, log
	levels, *env* and the numbers of lost events and packets are kept; a loss
	begins no earlier than the event before it. Damage is only reported.

	A filter such as *tid == 203* keeps the switches away from a thread but not
	those to it, so events' threads, states and *why* are wrong in the cut. A
	warning says so. Add *|| name == "sched_switch"*, and for *why* the wake-ups
	too, as in *EXAMPLES*.

	Clocks count nanoseconds. Where time steps back, events go on in another
	stream, up to 64 for one; after that they get a later time, with a warning.

	A boolean becomes an enumeration, a bit array an integer, a blob an array of
	bytes, an optional field a sequence of one or none, and an integer of over 64
	bits a string of digits. In a field's name, what is no letter or digit becomes
	an underscore. A length or tag that CTF 1.8 cannot refer to is repeated in a
	field of its own, such as *\_items\_length*. Babeltrace 2.0 reads no trace with a
	sequence or variant in an event's own context, exported or not.

*chrome*
	Trace Event JSON for Perfetto, in a file or, for *-*, on standard output. An
	event is an instant on its thread, or else on its CPU or trace, with its fields
	as arguments. So are losses and damage. The states of all threads and CPUs
	within the range are slices.

	Times are microseconds, to three decimals, since *otherData.origin_ns*. Each
	host after the first adds 10,000,000 to its process and thread numbers.

## bookmark

Bookmarks are shared with the browser, and follow a trace that is moved or
copied; see *tracewalk-files*(5). *@*_NAME_ stands for one wherever a time does.

*bookmark add* *--name* _NAME_ *--at* _TIME_ [*--until* _TIME_] [*--note* _TEXT_] [*--replace*]
	Saves a time or a range, and prints it as *list* does. A name that is taken
	is refused without *--replace*.

*bookmark list*
	In time order. JSON and CSV have *name*, *kind* (time, range, event or
	state), *begin_ns*, *end_ns*, *note*, *state_key* and *state_value*. A time
	or an event ends where it begins.

*bookmark remove* *--name* _NAME_
	Removes one.

*bookmark export* [*--output* _FILE_] [*--replace*]
	Writes them all as YAML, by default to standard output. A file that exists
	is overwritten only with *--replace*.

*bookmark import* [*--input* _FILE_] [*--replace*]
	Adds those of an exported file, by default from standard input; or none, if
	any is at fault.

## record, control

*record* runs a program under LTTng and shows its events as they come; see
*tracewalk-record*(1). *control* manages tracing sessions; see *tracewalk-control*(1).

## formats

Lists the formats that *--input-format* takes, with each format of log, yours
included, and says what this build lacks. It takes no trace. JSON and CSV have
*name*, *family* (_log_ for a format of log), *summary*, *available*, *missing*
(why not) and *file* (the YAML file that defines it).

## cache

*cache*, *cache list*
	Lists the indexes, state histories and unpacked archives in the cache, the most
	recently used first. It takes no trace. The status is _kept_, _open_,
	_building_, or _abandoned_ by a program that was killed. See
	*tracewalk-files*(5). JSON and CSV have *kind* (states, index, marks, archive,
	ftrace or pipe), *size_bytes*, *used_ns*, *status*,
	*source* and *folder*.

*cache clear*
	Removes all of them that no running program has open.

# OUTPUT FORMATS

*text*
	For people: aligned, with units.

*json*
	One object to a line. An integer has all its digits, and a float the fewest
	that read back as the same double. NaN, Infinity and -Infinity are strings.
	An enumeration or bit map is _{"value": 1, "labels": ["PUT"]}_, a variant an
	object with its chosen option, and a blob a hexadecimal string. A missing
	time or optional field and an infinite bound are null. A byte that is not
	UTF-8 becomes U+FFFD.

*csv*
	RFC 4180, in UTF-8, with a line of column names. Text that a spreadsheet
	would take for a formula gets an apostrophe in front. Invalid bytes, and
	control codes other than tabs and line breaks, are escaped as in C.

# WARNINGS

*print* reports each gap in which the tracer lost events or packets with
Babeltrace's *WARNING* line, and damage with its file, offset and cause. After
10 warnings of one kind on a terminal, or 1000 elsewhere, the rest are summed
up. So does *export*. Commands that read the whole traceset give only the sums.

# EXIT STATUS

[[ 0
:< Done. This includes events that the tracer lost, a stale index, a stray file
   and a reader that closed the pipe
|  1
:  Could not do it
|  2
:  Wrong usage
|  3
:  Done, but some event data could not be read; or *check* found a fault

# ENVIRONMENT

*XDG_CONFIG_HOME*, *XDG_DATA_HOME*, *XDG_STATE_HOME*, *XDG_CACHE_HOME*, *TRACEWALK_CACHE_SIZE*
	Where tracewalk's files are, and the cache's cap; see *tracewalk-files*(5).

*TMPDIR*
	Takes what the cache cannot.

*TZ*
	The local zone, in which times of day are shown and read.

*LC_ALL*, *LC_CTYPE*, *LANG*
	In a locale without UTF-8, only ASCII is drawn.

*NO_COLOR*
	If it is not empty, the browser has no colours.

# EXAMPLES

Print the last ten events, newest first:

```
tracewalk print --demo --reverse --limit 10
```

See what a thread was doing:

```
$ tracewalk state --demo --key 'threads/203/s*' --at +1.7s
Key                  Value    Begin               ...  Duration
threads/203/status   blocked  08:35:25.536667042  ...  310.1 ms
threads/203/syscall  futex    08:35:25.536644360  ...  310.2 ms
```

Bookmark the stall, and browse from it:

```
tracewalk bookmark add --demo --name stall --at +1.5s --until +1.9s
tracewalk --demo --goto @stall
```

Cut out what that thread did meanwhile, with the switches and wake-ups that
explain it:

```
tracewalk export --demo --begin @stall --end @stall \\
    --filter 'tid == 203 || name in ("sched_switch", "sched_wak*")' \\
    --format ctf --output cut
```

Browse a trace together with the journal:

; example: elsewhere
```
journalctl -o short-iso-precise --since -1h | tracewalk trace/ -
```

Print a log's warnings and errors, from its last second on, as they are written:

; example: shell endless
```
tracewalk print app.log --follow --begin -1s \\
    --filter 'loglevel <= warning'
```

# THE MANUAL

## Starting

*tracewalk-tutorial*(7): a first walk-through, on the demo++
*tracewalk-limits*(7): what it cannot do, and how much it takes++
*tracewalk-performance*(7): measured speed and memory

## The browser

*tracewalk-browser*(7): views, commands and keys++
*tracewalk-timeline*(7): reading the timeline; its rows and graphs++
*tracewalk-tables*(7): the types, statistics, slowest and why views++
*tracewalk-config*(5): settings, keymaps and themes

## Asking

*tracewalk-times*(7): how to write a time or a duration++
*tracewalk-filters*(7): the filter language++
*tracewalk-spans*(7): what *slowest* pairs++
*tracewalk-why*(7): how a wait is explained, and what to record++
*tracewalk-states*(7): keys and values over time; setting your own++
*tracewalk-linux*(7): the states of a Linux kernel trace++
*tracewalk-providers*(5): states from YAML; Zephyr, ROS 2, call stacks++
*tracewalk-symbols*(7): names for addresses, errors and signals

## Traces

*tracewalk-ctf*(7): its producers, damage and what *check* checks++
*tracewalk-ftrace*(7): trace.dat and ftrace's text++
*tracewalk-logs*(5): text logs, and describing your own++
*tracewalk-clocks*(7): offsets, drift, *--sync* and uncertainty++
*tracewalk-files*(5): bookmarks, the cache, archives and stored formats

## Recording

*tracewalk-record*(1): recording a program; the tracing view++
*tracewalk-control*(1): sessions, channels and tracepoints++
*tracewalk-live*(7): following files, pipes and relays

## Programming

*libtracewalk*(3): the library++
*tracewalk-extending*(3): a program's own trace format or state provider

# SEE ALSO

*babeltrace2*(1), *lttng*(1), *trace-cmd*(1)
