tracewalk-limits(7)

# NAME

tracewalk-limits - what tracewalk cannot do, and how much it takes

# WHAT IT DOES NOT DO

- It runs only on 64-bit Linux.
- It does not read compressed or encrypted CTF packets, drafts of CTF, perf.data
  that has not been converted, the graphs of *function_graph*, a trace.dat of version
  7 that is cut short, or a log whose times have no date unless you describe it.
- It has states for Linux, Zephyr, ROS 2 and instrumented functions. Other traces
  show their spans and activity until you write a provider (*tracewalk-providers*(5)).
- *why* needs a Linux kernel trace. It names the thread that ended a wait, which
  may not have held the lock throughout.
- *--sync* aligns machines only by TCP segments in LTTng kernel traces, and assumes
  a steady drift.
- Inlined functions and source lines are not shown. In perf traces, only the
  kernel and programs at fixed addresses are named.
- It records only through LTTng.

Archives, ELF symbols, trace.dat and tracing control each need a library when
tracewalk is built. *tracewalk --version* says which it has.

# WHAT IS NOT INSTANT

Opening and jumping take about the same time at any size, with these exceptions.
*tracewalk-performance*(7) has the figures.

- States are built by reading the whole traceset, once, and then cached. Until then
  the timeline is provisional, and *why* and *state* wait.
- *slowest* and *stats* read the traceset, or the range, each time.
- A capture with no packets shows its start at once, but is read through once
  before a jump. A compressed trace.dat is passed over once, in the background, to
  find its blocks. ftrace's text is read through once on opening.
- An archive or a compressed file is unpacked first, and a pipe is read to its end
  unless it is followed.

# WHAT CAN GO UNSEEN

- CTF has no checksums in practice, so garbled bytes that still decode pass for
  true ones.
- In a CTF file of over 32 MiB, or a log of over 4 MiB, steps back in time are
  looked for by sampling. Around one that is missed every event is still shown,
  but a jump or a range may pass some by.
- A stream that was cut between two packets, or deleted, looks idle, so threads
  that ran on its CPU seem to wait. Only LTTng's index gives it away, with a remark.
- In a snapshot, CPUs begin at different times and no loss is recorded, so the
  earliest states and spans may be wrong.

*tracewalk-ctf*(7), *tracewalk-logs*(5) and *tracewalk-linux*(7) say more.

# FOLLOWING

A silent stream is passed over up to the newest event of any other. If that one's clock
is ahead, the first stream's events then count as late, and as old for *--keep*, until
it catches up. Align such clocks with *--offset*.

A pipe is stored whole, and *--keep* refuses one.

When streams, traces or event types come or go, and each time events are dropped,
the traces are opened again, and counts and states are built again from what is
kept. States then know nothing of what came before.

A reader that is slower than the tracer makes the spool grow. The tracer is never
slowed down.

With per-process buffers, a relay of LTTng 2.13 can withhold a program's last
events. A relay's protocol has no authentication or encryption. See *tracewalk-live*(7).

# RECORDING

The domains of LTTng's Java and Python agents, rotation, triggers and process
trackers are left to *lttng*(1). Rules that it made with a log level keep it, but
the level is not listed. LTTng does not tell which probes a channel has. If the
daemon is suspended, commands wait for it.

The tests cover user space with LTTng 2.13.9. *tracewalk-control*(1) says how far the
kernel was tried.

# SIZES

## Times

Times and durations are 64-bit counts of nanoseconds, so they reach 292 years
either side of the origin.

## CTF

What passes one of these is refused at once, with a message that names it. The
metadata of a whole Linux kernel is 430 KB and has 12,000 fields.

[[ Metadata
:< 64 MiB, with 1,048,576 declarations
|  Fields, with every alias expanded
:  524,288
|  Nesting of fields
:  128
|  A fragment of CTF 2 metadata
:  524,288 JSON values, nested 416 deep
|  A name
:  1024 bytes
|  An integer or a float
:  8192 bits; a float is shown as the nearest double
|  A variable-length integer, a length or a tag
:  64 bits
|  Lengths and tags that one event can refer to
:  2048
|  A packet's header and context
:  1 MiB
|  An event
:  32 MiB, and 2,097,152 fields and array elements. Beyond 16,384, at most 16 of those to a bit

## Logs

An entry is cut, with a notice, after 128 MiB. UTF-16 is read up to 256 MiB. About
500 keys of JSON Lines become fields. A log begins a new stream at up to 63 steps
back in time.

## Archives

An archive is refused, and must be unpacked by hand, if it:

- holds more than 256 GiB, counting the holes in sparse files;
- has more than 1,000,000 entries, or 64 MiB of names in symbolic links;
- or would leave less than 1 GiB free (on a disk under 20 GiB, less than 5%).

## Filters

An expression may be 64 KiB long and nested 100 deep, and a number may have 4096
digits. A regular expression that backtracks beyond PCRE's limit does not match.

## Spans

With no limit given, the library keeps a kind's 250,000 longest spans.
Summaries count them all.

At most 200,000 spans are open at once. Beyond that, the oldest of the kind that
has most becomes unmatched. An end looks at the latest 1,024 open spans of its
thread or id. Names and ids are shown up to 79 bytes.

The browser lists a kind's 10,000 longest. Over 100,000 spans, the median and p99
are within 1%.

## Others

[[ Faults that *check* lists
:< 100,000 of each kind
|  An answer of *why*
:  20 waits, each with a chain of up to 32 links
|  A provider's stack
:  1024 frames
|  The timeline
:  16 graphs of fields, and 16 of your own states
|  Jumps that can be gone back through
:  200
|  Logs that the browser adds by itself
:  32, from among a folder's first 200 files
|  The cache
:  32 GiB unless you say otherwise, and 1,000 entries

# SEE ALSO

*tracewalk*(1), *tracewalk-performance*(7)
