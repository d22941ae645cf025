tracewalk-clocks(7)

# NAME

tracewalk-clocks - putting traces from several machines on one clock

# DESCRIPTION

Each trace has an _alignment_, which turns its own times into those shown:

	shown = own + offset + (own - pivot) × drift

*--offset* and *--drift* set it by hand. *--sync* works it out. Both the browser
and the subcommands take these options; *tracewalk-browser*(7) has the keys that
do the same. No trace is changed. Here the second machine's clock was 3 seconds fast:

```
$ tracewalk info --sync host-a/ host-b/ | grep Offset
Offset       0 ns
Offset       -3 s
```

# WHICH TRACES SHARE A CLOCK

*--sync* first sorts the traces by machine. The traces of a machine move
together.

Same boot
	LTTng names its clock by the boot id, but measures the clock's offset from
	1970 again for each trace, and the results can be seconds apart. Traces with
	one clock UUID all get the offset of the kernel trace, or else of the first.
	Different UUIDs are different machines, whatever their host names. So are
	kernel traces with one UUID and different host names, as clones of a running
	virtual machine have.

Same host
	A trace with no clock UUID and no TCP events, such as a log, follows the
	machine that has its host name. If several have, it follows the one whose
	traces are in the nearest folder. A trace that names no host follows a
	machine if it lies in a folder that holds that machine's traces and no
	other's.

Since the boot
	A trace of that host which counts from the boot, as ftrace and dmesg do, is
	put on the LTTng trace's clock if the two then overlap, give or take a second.
	The kernel does not steer that clock, so 500 ppm of the uptime is added to
	the uncertainty.

# ALIGNING MACHINES

Machines are aligned by the TCP segments that one sent and another received.
Record them on each machine, with LTTng 2.9 or later:

; example: elsewhere
```
lttng enable-event --kernel net_dev_queue,net_if_receive_skb
```

The *inet_sock_local_out* and *inet_sock_local_in* events of the add-on module
for older versions serve too, and the two kinds may be mixed.

A segment is known by its sequence number, acknowledgement number and flags, and
by its ports if every machine recorded them. One that passed the same device
twice, as a retransmission does, is left out. Address translation that changes
ports, and segmentation offload, cost some matches.

No segment arrives before it is sent, so each one bounds the line between the
two clocks. What follows depends on the traffic:

Both directions, interleaved
	Offset and drift are the middle of what the segments allow.

Too brief to bound the drift
	Only the offset is set, unless the segments demand some drift. The clocks are
	assumed to drift by at most 500 ppm more.

One direction
	The quickest segment is assumed to have taken from 0 to 100 ms. Clocks that
	agree with that are left alone; otherwise it is made to take no time. There
	is a warning.

No line fits
	Up to six segments, and one in eight at most, are set aside as false matches.
	If that is not enough, a clock has jumped or changed pace. The line that errs
	least is used, and a warning says how early a segment may still arrive.

More machines are joined through the most accurate pairs, so two that never
talked are aligned through a third. Offsets are then adjusted to suit the
remaining pairs too; if none can, there is a warning.

The first machine that tells the date and was not moved by hand is the
reference, and keeps its times. *--sync* thus undoes an *--offset* on one side.
To move everything, give every machine the offset. A log keeps the distance from
its machine that *--offset* gave it.

Traces that cannot be aligned keep their times. A warning names them and says
why, and the exit status is still 0.

# COST

Events are read only if two machines have TCP events, and then only those
machines' kernel traces, once. Where an earlier run left an index, stretches with
no segments are skipped. Beyond 262,144 segments, the rest wait in a file in
*$TMPDIR*, at 32 bytes each. If that cannot be written, a sample is used, with a
warning.

# WARNINGS WITHOUT --sync

Two mistakes show without reading any events. A subcommand warns of each once,
with the options that mend it, and the browser offers a key.

- Traces of one boot, recorded together, whose offsets differ by more than 1 ms.
  *--sync* mends that.
- Traces that count from a boot beside traces that count from 1970. The *--offset*
  in the warning aligns their starts, which is only a guess.

# UNCERTAINTY

A trace's uncertainty is how far any of its times may be off against the
reference, either way: its clock's declared precision plus its alignment's error.

For traffic, the error is the distance to the furthest line that the segments
allow, at the worse end of the machine's traces, summed along the way to the
reference. It assumes a steady drift. It is about half the quickest round trip
amid the traffic, and grows away from it, so record traffic throughout. An offset
given by hand adds none.

*tracewalk info* shows for each trace:

*offset_ns*, *drift_ppm*, *pivot_ns*
	The alignment. The pivot is on the trace's own clock, and *null* with no
	drift.

*uncertainty_ns*
	As above.

*aligned_by*
	*none*, *hand*, *boot* or *traffic*. The browser also has *events* and *starts*, from
	*same-moment* and *align*.

*alignment*
	How it was aligned, or why it was not, in words.

*assumed*
	What had to be assumed to read its times, such as a log's year and zone. Each
	is also in *env*, under a name that begins *assumed\_*.

# SEE ALSO

*tracewalk*(1), *tracewalk-browser*(7), *tracewalk-files*(5), *tracewalk-times*(7)
