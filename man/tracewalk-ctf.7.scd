tracewalk-ctf(7)

# NAME

tracewalk-ctf - which CTF traces tracewalk reads, and what it makes of damage

# PRODUCERS

tracewalk reads CTF 1.8 and CTF 2. Real traces of these producers are among its
tests:

[[ LTTng, kernel and user space
:< 2.0 to 2.13, with snapshots, rotated files and rotation archives; so also ROS 2
   and .NET. The CTF 2 that LTTng writes from 2.15 on is tested only on converted
   traces
|  barectf
:  Versions 2 and 3, and converters built on it
|  perf
:  After _perf data convert --to-ctf_
|  Zephyr
:  With its wrapping 32-bit time, or none. Use *--metadata* if that is not
   beside the capture
|  Others
:  DPDK, GstShark, OCaml's memtrace and Mirage, Fiasco, THAPI

Compressed and encrypted packets are refused by name. Checksums are not
verified. Drafts of either version are recognised and refused.

# FINDING TRACES

A trace is a directory with a file named _metadata_. Its other files are
streams, but for hidden and empty ones and those that are plainly something
else, such as a README, which get a remark. Symbolic links are followed, and
each directory is read once. Archives are unpacked into the cache; see
*tracewalk-files*(5).

Directories of one LTTng recording, such as rotation chunks and snapshots, are
joined into one trace, named after the first, unless their clock offsets differ
by over a millisecond. Packets that are repeated are read once, from either
copy, damaged or not; so a copy of an LTTng trace opened beside it adds nothing. Other producers write the same UUID
in every run, and their directories are never joined.

LTTng's _.idx_ files only speed up jumps. Each entry used is checked against the
packet that it names. An index that lists more than its stream has gets a remark,
as it is the only sign of a stream that was cut between packets or deleted.

# TIME

A short timestamp is taken to have wrapped once when it gets smaller; a silence
longer than a whole wrap cannot be seen. A clock offset outside the years 1677
to 2262 is dropped, with a remark. Streams with no clock come whole, one after
another, before all others.

Where time steps back, a row says so and times are shown as recorded. The events
stay in the order of their file, and are found at the latest time reached before
them. If the step is between packets, what follows becomes a stream of its own
and takes its true place. Opening finds every such step in a file of up to 32
MiB, within 16,384 packets for the trace; in a larger file it samples up to 32
packets. Around a step that it misses, all events are still shown, but a jump
into the times that occur twice finds only one of the two places, and the order
between streams can differ by direction. *print --end* stops at the first event
beyond the end, even one of a packet that is out of place.

# DAMAGE

Every event before a fault is kept, and reading resumes at the next sound packet.
Each fault is a row in the list, a mark on the overview and the timeline, a
warning from *print* and an entry in *check*. The same events come forwards,
backwards and after a jump.

[[ *Fault*
:< *What is lost*
|  A file cut short, or shrinking while open
:  The event that was cut, and what followed it; so the damage has no end time
|  A garbled packet header
:  That packet. With no magic number, the next is only found if packets are of one size
|  A garbled packet size
:  Nothing, unless it is a whole number of bytes that cuts into the content: then that packet
|  An unknown event id, a variant with no such option, an event that overruns its packet
:  The rest of that packet; in a capture with no packets, the rest of the file
|  Zeros where an event or a packet should be
:  The same. If events have no timestamp and 0 is an id, zeros cannot be told from events; a capture that ends in them gets a remark
|  A time far beyond its packet's end
:  The rest of that packet, if it does not decode or runs into the next packet's time. Otherwise nothing, and a row casts doubt on it
|  Metadata cut short, or with a bad packet
:  The declarations from there on, and packets from the first event that needs it
|  Metadata that is missing or cannot be read, or a stream of another trace
:  That trace or stream. The others open

CTF has no checksums in practice, so garbled bytes that still decode, such as
those of a value, a begin time or a content size, often cannot be told from true ones. The event just before a fault
is the one to doubt.

Events that the tracer dropped are shown after the last event of the packet that
counts them, which is where its buffer was full. Those counted by the first
packet of a snapshot or a rotated file are from before the trace, and are left
out.

# WHILE IT IS WRITTEN

A trace that is followed (*tracewalk-live*(7)) shows only what is whole: packets,
the events of a capture with no packets, and the declarations of the metadata.
What is half written, and zeros at the end of a file, are waited for. They count
as damage only once a sound packet follows them, or the trace has ended.

A packet with an event that the metadata does not declare yet holds up its
stream until the metadata changes. LTTng writes a packet only when it is full,
unless the channel has a *--switch-timer*. It may leave user-space metadata empty
until a traced program ends or the session stops; a live session has no such wait.

A quiet stream holds the others back for 2 seconds, or a capture with no packets
for a quarter of a second. A rotated file joins its stream at once. After a new
stream, new metadata, or a file that is removed or overwritten, the trace is
opened again. Nothing is cached for a trace while it is followed.

# WHAT CHECK ADDS

Reading lets pass whatever has an evident meaning. *tracewalk check* also counts
as faults: metadata that breaks the specification, time that steps back, a
packet that ends before it begins or was never closed, an event outside its
packet's times, a sequence number that does not rise, a count of discarded events that falls, and a packet with another
UUID or stream than its file's. In CTF 2 it also objects to an integer of over 64
bits, which no other reader takes.

# SEE ALSO

*tracewalk*(1), *tracewalk-files*(5),
*tracewalk-limits*(7)
