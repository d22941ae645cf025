tracewalk(1)

# NAME

tracewalk - browse and query traces in the terminal

# SYNOPSIS

*tracewalk* [_OPTION_...] _TRACE_...

*tracewalk* _COMMAND_ [_OPTION_...] _TRACE_...

# DESCRIPTION

With no command, *tracewalk* opens the traces in its browser; see
*tracewalk-browser*(7). If standard output is not a terminal, it runs *print*
instead.

_TRACE_ is a CTF trace's directory, a directory above several, a file inside
one, or an archive of any of these; see *tracewalk-ctf*(7). All traces found are merged in time order. A trace's name is its path from
the argument's last component down, such as _demo/kernel_. Traces are never
written to.

Options may come before or after the traces, and *--* ends them. Write a
directory that has a command's name as _./print_.

A command's output depends only on its arguments and on the bookmarks that they
name. Data goes to standard output. Warnings and, on a terminal, progress go to
standard error.

# OPTIONS

*tracewalk* _COMMAND_ *--help* lists those that a command takes. The forms of
_TIME_ and _DURATION_ are in *tracewalk-times*(7).

*--begin* _TIME_, *--end* _TIME_
	Only this range, with both ends. Where a clock steps backwards, an event is
	selected by its place in the order, not by the time that it shows. For
	*--end*, a bookmark stands for its end.

*--limit* _N_
	Stop after _N_ events or rows.

*--format* *text*|*json*|*csv*
	See *OUTPUT FORMATS*. The default is *text*.

*--offset* _NAME_=_DURATION_
	Add _DURATION_ to the times of the traces that _NAME_, any part of a trace's
	name, picks out. May be repeated.

*--metadata* _FILE_
	Read bare CTF streams with this metadata. A _TRACE_ that is a file is then a
	trace of that one stream, and the files of a directory are the streams of one.

*--clock-gmt*
	Show and read times of day in UTC, not in the local zone.

*--clock-date*, *--clock-seconds*
	In text, show times with their date, or as seconds since the clock's origin.

*-h*, *--help*, *-V*, *--version*
	Show help, or the version.

## The browser's

*--goto* _TIME_
	Start at the first event at or after _TIME_, not at the last position. Into
	a pipe or a file, it acts as *--begin*.

*--keymap* _NAME_, *--theme* _NAME_
	Use this keymap or theme, or the YAML file at this path; see
	*tracewalk-config*(5).

# COMMANDS

## print

Prints the events in time order, a line each.

*--reverse*
	From the last event to the first.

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
*streams*, *size_bytes*, *begin_ns*, *end_ns*, *offset_ns*, *uncertainty_ns* and
*env*. CSV has a row for each trace.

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

## state --key GLOB (--at TIME | --begin TIME --end TIME)

Prints the intervals that hold the time or overlap the range, whole, by key and
then by time. Either end of the range may be left out. It reads the whole
traceset, which needs a Linux kernel's scheduler events.

JSON and CSV have *key*, *value*, *begin_ns* and *end_ns*. A value holds up to,
but not at, its end, which is null for a key's last value. Where a key has no
value, as before a thread is born, there is no row. In _GLOB_, *\** matches any
text, and *?* and *[0-3]* one character. It is an error if no key matches.

[[ *threads/*_TID_*/name*
:< The thread's name
|  *threads/*_TID_*/status*
:  user, syscall, interrupted, runnable, blocked or unknown
|  *threads/*_TID_*/syscall*
:  The system call that it is in
|  *threads/*_TID_*/pid*
:  Its process
|  *threads/*_TID_*/cpu*
:  Its CPU
|  *cpus/*_N_*/status*
:  idle, user, syscall, irq, softirq or unknown
|  *cpus/*_N_*/thread*
:  The thread on it
|  *processes/*_PID_*/kind*
:  kernel, or instrumented if it has user-space events

These mean the keys of every host. *hosts/*_NAME_*/* in front picks one.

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
up. *state*, and *count* of a whole traceset, give only the sums.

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

# EXAMPLES

Print the last ten events, newest first:

	tracewalk print --reverse --limit 10 data/demo

See what a thread was doing:

	tracewalk state data/demo --key 'threads/203/\*' --at +1.7s

Bookmark a stall, and browse from it:

	tracewalk bookmark add data/demo --name stall --at +1.562s++
tracewalk --goto @stall data/demo

# SEE ALSO

*tracewalk-browser*(7), *tracewalk-times*(7), *tracewalk-config*(5),
*tracewalk-ctf*(7), *tracewalk-files*(5), *tracewalk-performance*(7), *babeltrace2*(1)
