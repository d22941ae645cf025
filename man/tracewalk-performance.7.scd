tracewalk-performance(7)

# NAME

tracewalk-performance - how fast tracewalk is, and how that is measured

# SYNOPSIS

*./dev bench* [_GROUP_...] [*--size* _SIZE_] [*--shape* _NAME_] [*--threads* _N_] [*--index*]
\[*--runs* _N_] [*--traces* _FOLDER_]

# DESCRIPTION

In the source tree, *./dev bench* generates a trace, measures tracewalk on it,
and prints each result beside its target. It exits with 1 if a target is missed,
or if tracewalk, *babeltrace2*(1) and the generator disagree on the number of
events. It measures the groups that are named, or all:

[[ *walk*
:[ Reading every event, beside babeltrace2
|  *browser*
:  The first screen, and a far jump
|  *states*
:  Building states, drawing them, and reopening
|  *many-threads*
:  The same with 100,000 threads

Traces are kept for the next run, in _build/bench-traces_ or *--traces*.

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

# THE TRACE

The *kernel* shape has the layout of lttng-modules 2.13: 8 streams, large event
headers, and packetized metadata that declares about 1,200 event types. Half of
its packets are 256 KiB; the rest have any size from 4 KiB up, padded to 4 KiB.

Its events come from a simulated scheduler with 500 threads (*--threads*): a
state dump, then switches, wake-ups, system calls, interrupts and timers that
agree with each other. No thread is created or ends, and no event is lost. The
same options always give the same bytes.

# METHOD

Every run of tracewalk has new, empty XDG folders, so it has no cache of its
own. The trace has just been read, so it is in the page cache if it fits.
Times are wall-clock medians of three runs (*--runs*).

*Walk*
	The two programs run in turn, from start to exit. Both merge all streams
	and print nothing, but their work differs: babeltrace2 decodes every field,
	and tracewalk skips fields that nobody asks for.

*First screen*
	The browser starts on a 160x45 pseudo-terminal. The time runs from starting
	the process to the last byte of the first frame that lists the first event.

*Jump*
	As soon as that frame is there, *:goto 73%* is typed. The time runs from
	the keys to the last byte of the first frame that lists the event at 73%,
	known by its name and its time to the nanosecond. The background work is
	running meanwhile.

*Background work*
	From the jump until the browser stops using the processor. Measured once.

*Build*
	The library builds all states, with nothing else running, on two
	processors.

*Bytes a change*
	The size of the cache after a build, over the changes of all keys.

*Slices of the densest rows*
	The 50 statuses with most changes are each cut into 200 cells, at zooms from
	the whole trace down to a nanosecond a cell. The slowest zoom counts.

*Frame*
	From a key that zooms to the last byte of the frame, with the timeline
	maximised on a 200x50 pseudo-terminal. The slowest zoom counts.

*Timeline at 73%*
	With a window of about 10 ms and the build just begun: from *:goto 73%* to
	the first frame that shows states there.

*Reopening*
	From starting the process with a full cache to the whole trace's timeline.

*Peak memory*
	The highest resident set size: of *print* at its exit, and of the browser
	once its background work is done.

# SEE ALSO

*tracewalk*(1)
