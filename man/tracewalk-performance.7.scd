tracewalk-performance(7)

# NAME

tracewalk-performance - how fast tracewalk is, and how that is measured

# SYNOPSIS

*./dev bench* [_GROUP_...] [*--shapes* _NAME_,...] [*--sizes* _SIZE_,...] [*--runs* _N_]
\[*--peer-runs* _N_] [*--threads* _N_] [*--patience* _SECONDS_] [*--traces* _FOLDER_]

# DESCRIPTION

In the source tree, *./dev bench* generates traces, measures tracewalk on them,
and prints each result beside its target. It exits with 1 if a target is missed,
a measurement fails, or tracewalk and *babeltrace2*(1) give different answers.

By default it runs every group on every shape at 100 MB and 1 GB, and on
*kernel* at 10 GB too. That takes hours and over 20 GB of disk; for a first
look, try *./dev bench walk open --shapes kernel --sizes 100MB*. Traces are kept
for the next run, in _build/bench-traces_ or *--traces*.

# FIGURES

The machine has two AMD EPYC cores and runs Debian 12, with Babeltrace 2.0.4. It
is virtual: from one run to another, times differ by up to a half.

## Reading a kernel trace

1 GB and 37 million events, with no _.idx_ files. *babeltrace2 -o dummy* takes
25.3 s, and its text 72.4 s. The merged walk and the count skip fields that
babeltrace2 decodes; printing does the same work in both. tracewalk's times are
medians of seven runs.

[[ *Work*
:[ *Measured*
:[ *Target*
|  Merged walk, one core
:  1.01 s, 25 times as fast
:  20 times
|  Printing text
:  4.5 s, 16 times
:  10 times
|  Filtered count, two cores
:  0.35 s, 73 times
:  60 times
|  The same, against one core
:  1.87 times
:  1.7 times

The margins of printing and of the second core are within this machine's variation.
At 100 MB the count takes 62 ms, starting up included, and misses both targets:
51 and 1.5 times.

## Browsing it at 10 GB

372 million events, with no _.idx_ files.

[[ *Work*
:[ *Measured*
:[ *Cold*
:[ *Target*
|  First screen
:  36 ms, 2.7 MB read
:  88 ms
:  100 ms, 16 MB
|  Jump
:  7.2 ms (worst 14)
:  14 ms
:  10 ms
|  End
:  5.7 ms
:  6.3 ms
:  10 ms
|  Page up
:  5.2 ms
:  3.7 ms
:  10 ms
|  Those, against 100 MB
:  0.8 to 1.0 times
:  -
:  2 times
|  List keys during work, p99
:  13 ms
:  -
:  16 ms
|  Zoom and pan, p99
:  13 ms
:  -
:  50 ms
|  Background work
:  93 s
:  -
:  -
|  Reopening
:  46 ms
:  -
:  200 ms
|  Search for a rare type
:  12 ms
:  -
:  100 ms
|  Index on disk
:  0.006%
:  -
:  0.5%
|  Idle
:  No CPU or output
:  -
:  None
|  Memory, any view or command
:  59 MB at most
:  -
:  128 MB
|  Merged walk
:  7.9 s
:  13.7 s
:  -

Counting, walking and browsing it all work with 128 MB allowed. The slowest
commands on it are *slowest* (107 s), the first *why* (65 s), and *stats --by
thread* (29 s).

## States, at 1 GB

[[ *Work*
:[ *500 threads*
:[ *100,000*
:[ *Target*
|  Build, events a second
:  7.4 M
:  6.2 M
:  5 M
|  Bytes a change
:  4.1
:  4.8
:  6
|  A frame, worst zoom
:  20 ms
:  13 ms
:  30 ms
|  Timeline at 73%, unbuilt
:  97 ms
:  121 ms
:  300 ms
|  Reopening
:  57 ms
:  493 ms
:  -
|  Memory of the browser
:  41 MB
:  121 MB
:  128 MB

## Other shapes

One run each. Speeds are in events a second, at 1 GB (*many*: 116 MB). In
brackets is how many times as fast as babeltrace2 that is, at 100 MB (*many*:
25 MB).

|[ *Shape*
:[ *Walk*
:[ *Print*
:[ *Count*
:[ *First screen*
:[ *Jump*
|  kernel-idx
:  49 M
:  7.6 M
:  140 M
:  22 ms
:  4.4 ms
|  ust
:  26 M (27)
:  2.7 M (8.6)
:  37 M (33)
:  21 ms
:  6.7 ms
|  rtos
:  59 M (30)
:  12 M (13)
:  99 M (40)
:  12 ms
:  2.5 ms
|  many
:  1.4 M (116)
:  0.6 M (61)
:  4.8 M (123)
:  220 ms
:  56 ms
|  kernel-busy
:  20 M (12)
:  5.5 M (12)
:  26 M (16)
:  24 ms
:  5.9 ms

*rtos* is first read at 2,000 MB/s (target 500), on one core. *kernel-busy* is so
small that its walk takes 40 ms, starting up included. *many* pays for
each small packet in system calls and cache misses, with no one hot spot, and a
jump must seek in every stream; the browser on it takes 106 MB.

## Other formats

[[ *Input*
:[ *First screen*
:[ *Jump*
:[ *Count*
:[ *Print*
:[ *trace-cmd report*
|  A 1 GB log
:  15 ms
:  3.2 ms
:  0.56 s
:  -
:  -
|  trace.dat, 1 MB
:  153 ms
:  3.9 ms
:  0.18 s
:  0.15 s
:  0.09 s
|  trace.dat, 105 MB
:  176 ms
:  5.3 ms
:  0.18 s
:  1.26 s
:  4.06 s

Searching that log for text takes 3.0 s. A trace.dat misses the first screen's
target of 100 ms at any size: libtracecmd parses all its formats and symbols first.

## Following a relay

An lttng-ust program, the daemons of LTTng 2.13.9 and the reader share the two
cores. The live timer is 100 ms. An event's delay runs from when it was emitted.

[[ *Work*
:[ *Measured*
:[ *Target*
|  *print* at 1 M events a second
:  98 ms behind (worst 193)
:  500 ms
|  babeltrace2, the same
:  19 s behind (worst 34)
:  -
|  The browser, the same
:  39 ms behind (worst 80)
:  500 ms
|  Its cost
:  34% of a core, 22 MB
:  -
|  A lone event on the screen
:  72 ms (worst 165)
:  200 ms
|  10 minutes of *--keep 100MB*: memory
:  24.4 MB early, 18.0 late
:  Flat
|  Its spool
:  87 MB at most
:  100 MB
|  Its disk, with the states
:  123 MB early, 122 late
:  Flat

# SHAPES

The same options always give the same bytes. Most targets are for the first two
shapes; the others are reported.

*kernel*, *kernel-idx*
	The layout of lttng-modules 2.13, without and with _.idx_ files: 8 streams,
	about 1,200 event types, and packets of uneven size up to 256 KiB. The events
	come from a simulated scheduler with 500 threads (*--threads*).

*ust*
	The layout of lttng-ust: 8 streams with contexts, strings and sequences.

*rtos*
	The layout of Zephyr: one packet with no header, and a 32-bit clock that
	wraps every 4.3 s.

*many*
	2,000 streams in 200 user-space traces. tracewalk may open only 256 files.

*kernel-busy*
	A real kernel trace of 20 MB, from _../shared/traces/recorded_. It is skipped
	if that is absent.

# METHOD

Times are wall-clock medians of three runs (*--runs*). babeltrace2 runs once
(*--peer-runs*), on traces of up to 1 GiB (*many*: 100 MB). Unless a group says
otherwise, the trace is in the page cache and tracewalk has no cache of its own.

The browser runs on a 160x45 pseudo-terminal. A time runs from starting it, or
from a key, to the last byte of the first frame that shows the answer: the right
event, or a new cursor, zoom or ruler. A frame that only shows progress does not
count. Memory is the peak resident set.

*answers*
	Both programs must give the same number of events, of matches for the filter,
	and the same text, but for the order of events that share a time. Babeltrace
	2.0 misprints empty strings, so with it, fields that have any are left out of
	the text, and named.

*walk*
	*print --format none* on one core, against *babeltrace2 -o dummy*. Both merge
	all streams and print nothing, but their work differs: tracewalk's merged
	walk skips fields that babeltrace2 decodes.

*print*
	Text to _/dev/null_. Both programs decode and format every field.

*count*
	*count --filter* on a payload field, such as *next_tid == 1003*, on two cores;
	then on one with *--jobs 1*. It needs no merge, and decodes only that field.

*open*
	The first screen, and the bytes read by then. Then, with the background work
	running: five jumps, a page up after each, and End. On *rtos* these wait until
	the capture has been read once.

*indexing*
	From starting the browser until it shows the number of events.

*session*
	For up to 30 s of the background work, keys 10 ms apart move in the list, and
	zoom and pan at 12 scales. When the work is done: 2 s of rest, and the size of
	the index. Then, with that cache: reopening, until the overview and the
	timeline are whole; a search from the end for a type that occurs only at the
	start; and the moves of *open*.

*commands*, *views*
	The memory of each, sharing one cache. Exports and the other forms of *print*
	take 1% of the trace.

*limit*
	Counting, walking and browsing a larger trace with *RLIMIT_DATA* at 128 MB.
	That does not limit the page cache.

*cold*
	*open* and *walk* after *posix_fadvise*(2) has dropped the trace from the page
	cache. A disk or a hypervisor may still have it in its own.

*states*, *many-threads*
	On *kernel*, with 500 and 100,000 threads: the library's build of all states;
	the slowest zoom of the 50 densest rows, and of a 200x50 timeline; a 10 ms
	window at 73% with the build just begun; the cache's bytes for each change; and
	reopening.

*log*
	On the shape *log*, a web server's text log with stack dumps: the rows of *open*,
	the browser's memory, and counting with and without a search.

*ftrace*
	The same on *ftrace*, a recorded trace.dat, and *ftrace-long*, which repeats its
	pages up to the size; and printing, beside *trace-cmd report* up to 100 MB.
	These three shapes have no other groups.

*live-rate*, *live-delay*
	On the shape *live*, with private daemons. For 20 s at 1 M events a second, how old
	the first event of each block of text is, and the newest event of each frame; *print*
	must also give every event. Then the same for each of 3.7 events a second, for 30 s.

*live-keep*
	The browser at 200,000 events a second, with per-process buffers and a new program
	every 5 s. Memory and disk are sampled each second. They are flat if the highest of
	the last two minutes is within 10% of the highest of the third and fourth.

# SEE ALSO

*tracewalk*(1)
