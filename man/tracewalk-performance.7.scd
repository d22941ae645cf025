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

For the default trace: 1 GiB and 40 million events, with no _.idx_ files. The
machine has two AMD EPYC cores and runs Debian 12, with Babeltrace 2.0.4.

[[ *Work*
:[ *Measured*
:[ *Target*
|  *babeltrace2 -o dummy*
:  37.2 s
:  -
|  *print --format none*
:  2.07 s, 17.9 times as fast
:  10 times
|  First screen
:  65 ms
:  Under 100 ms
|  Jump to 73%
:  23 ms
:  Under 100 ms
|  Background work
:  12.6 s
:  -
|  Peak memory of *print*
:  12 MB
:  Under 128 MB
|  Peak memory of the browser
:  21 MB
:  Under 128 MB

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

# SEE ALSO

*tracewalk*(1)
