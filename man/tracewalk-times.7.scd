tracewalk-times(7)

# NAME

tracewalk-times - how to write times and durations for tracewalk

# DESCRIPTION

The browser's prompt and every option that takes a _TIME_ accept the same forms.
A jump lands on the first event at or after the time. Arithmetic is exact to the
nanosecond, and finer digits are dropped.

# TIMES

*14:02*, *14:02:07.1512*, *14:02:07.151 204 117*
	A time of day on the trace's date, in the local zone, or in UTC with
	*--clock-gmt*. A trace that spans midnight picks the day that contains the
	time. If the trace contains it more than once, because it is long or the
	clocks were put back, the browser picks the one nearest the cursor and the
	command line picks the first.

*2026-03-01T14:02:07.15Z*, *2026-03-01 14:02:07,15+01:00*, *2026-03-01*
	A date and time. The zone is *Z*, *UTC*, *GMT* or an offset, and may follow a
	time of day too. A local time that daylight saving skips is an error.

*1772373727.151209530*, *1772373727151209530*
	Time since the clock's origin: seconds with a point, nanoseconds without. A
	number that is outside the trace, but fits it when read the other way, is an
	error that gives the right spelling. A time before the origin is negative,
	and is always printed in seconds: *-1.500000000*.

*+1.5ms*, *-2s*, *+250 µs*
	A duration from the cursor. On the command line, *+* counts from the first
	event and *-* from the last.

*start*, *end*, *end-2s*
	The first or last event, with or without a duration.

*50%*
	A fraction of the time from the first event to the last.

*@stall*
	Where a bookmark begins.

*[14:02:07.151209530] (+0.000005413) host sched_switch: ...*
	A pasted line stands for its timestamp. It may be text, JSON or CSV from
	*tracewalk print*, a row of the browser, or a line from *babeltrace2*. Clock
	cycles are not accepted. Use *--clock-gmt* if the line was printed with it.

A capture with no packets is read once in the background. Until that is done,
*end* and percentages in the browser refer to the part that has been read.

# DURATIONS

A duration is an optional sign and one or more numbers with units: *-1.5ms*,
*250 µs*, *1h30min*. The units are *ns*, *us* or *µs*, *ms*, *s*, *min* or *m*,
*h* and *d*. Only *0* needs none. The decimal mark is a point.

# EXAMPLES

```
tracewalk --demo --goto 73%
tracewalk print --demo --begin +1s --end +1.01s
tracewalk count --demo --begin -500ms --offset ust=-1.5ms
```

# SEE ALSO

*tracewalk*(1), *tracewalk-files*(5),
*tracewalk-limits*(7)
