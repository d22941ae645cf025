tracewalk-ftrace(7)

# NAME

tracewalk-ftrace - traces from the Linux kernel's own tracer

# SYNOPSIS

; example: elsewhere
```
trace-cmd record --date -e sched -e irq -e syscalls ./shop
tracewalk trace.dat

ssh board cat /sys/kernel/tracing/trace | tracewalk -
```

# DESCRIPTION

tracewalk reads trace-cmd's _trace.dat_ (the format *ftrace*) and ftrace's text
(*ftrace-text*), and knows each by its contents. Both give the states of
*tracewalk-linux*(7), spans and *why*.

Events and their fields have the kernel's names: *sched_switch* has *prev_pid*
and *next_pid*, and a system call is *sys_enter_futex* and *sys_exit_futex*.
Every event's context has:

*tid*, *procname*
	The thread that was running. The kernel keeps one name for each thread, its
	latest, so the name may be from after an exec; it is empty if the kernel had
	forgotten it.

*common_flags*
	0x08 in an interrupt, 0x10 in a soft interrupt. With them, *why* never blames
	the thread that an interrupt happened to land on. Text has them only with
	the column of flags.

*pid*
	In text with the column of thread groups; -1 where that shows dashes.

Where the kernel says that it dropped events, there is a notice.

# TRACE.DAT

Versions 6 and 7 are read: plain or compressed with zstd (or with zlib, if
libtracecmd has it), in either byte order, from 32-bit and 64-bit kernels. This needs a tracewalk that was built with
libtracecmd; *tracewalk formats* says if it was not.

Each CPU of each buffer instance is a stream. A compressed file is passed over
once, in the background, to find its blocks, and that is remembered. A file's
headers are first tried in a child process, since damage can crash libtracecmd.

*trace_printk*() gives *bprint* or *bputs*, and _trace_marker_ gives *print*; the
message is in *buf*. The file's own kallsyms name addresses.

Times count from boot, unless the file was recorded with *--date*. Its
*--ts-offset* and *--tsc2nsec* apply too, but a guest's corrections towards its
host do not. A clock that only counts, such as *x86-tsc*, is taken at one count to
a nanosecond, and *info* says so.

Damage costs the rest of a page, or a compressed block. A file of version 6 that
is cut short gives the events that it still has. One of version 7 cannot be read,
since its table of contents comes last.

# TEXT

This is what the kernel's _trace_ and _trace_pipe_ give, and *trace-cmd report*
(with *-t* for nanoseconds, and *-l* for flags), and Android's atrace:

; example: file report.txt
```
 shop-390 (384) [002] d..2. 48.608118: sched_waking: comm=db pid=7
```

```
$ tracewalk stats report.txt --by procname --format json
{"key": "shop", "events": 1}
```

Text is read only when it is named, since a report often lies beside its
_trace.dat_. For systrace's web page, add *--input-format ftrace-text*.

Text does not declare its events, so opening reads it all once. For a large file,
what was learnt is remembered. Pairs of *key=value* become fields, which are numbers
where they look like numbers. An event that is written in several ways has a type
for each. Whatever has no keys is one field, *text*. A stack, or a marker of several
lines, is one event. Any other line after the first event is reported as damage, and
so is half a last line. A system call's result from 0xfffff001 to 0xffffffff is
taken for a 32-bit kernel's errno.

*prev_state* becomes the number that kernels have given it since 4.14: 0 for R, 256
for R+, and 1, 2, 4 and so on for S, D, T, t, X, Z, P and I.

In the latency format of *irqsoff*, *wakeup* and their kin, times count from the
start of the text. Text names no host. The graphs of *function_graph* are not read.

With *--follow*, text is read as it grows, a whole line at a time, so _trace_pipe_
can be watched. A _trace.dat_ is opened again whenever it changes.

# SEE ALSO

*tracewalk*(1), *tracewalk-linux*(7), *tracewalk-why*(7), *trace-cmd-record*(1)
