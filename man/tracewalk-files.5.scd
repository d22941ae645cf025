tracewalk-files(5)

# NAME

tracewalk-files - what tracewalk stores, where, and in what format

# FILES

tracewalk never writes to a trace. Its own files are in a folder _tracewalk_ in each of:

*$XDG_CONFIG_HOME*, or _~/.config_
	What you write: settings, keymaps, themes, providers and formats of log, over the
	installed ones. All are of version 1. See *tracewalk-config*(5).

*$XDG_DATA_HOME*, or _~/.local/share_
	Bookmarks, and the states that you set. These are worth backing up.

*$XDG_STATE_HOME*, or _~/.local/state_
	Positions and histories. One that is missing or damaged starts afresh.

*$XDG_CACHE_HOME*, or _~/.cache_
	What can be made again; see *CACHE*.

Stored files are YAML with a *version*. One of a newer version than tracewalk knows
is never overwritten.

[[ *Folder*
:[ *Version*
:< *Holds*
|  _bookmarks/_
:  1
:  _IDENTITY.yaml_ for each trace
|  _states/_
:  1
:  The same
|  _positions/_
:  2
:  A file for each set of traces. Version 1 is read too
|  _history/_
:  1
:  A file for each prompt, whose *lines* are the last 500 typed
|  _entries-1/_
:  1
:  The cache. What is in it is not for other programs

# BOOKMARKS

A trace's _IDENTITY_ comes from its contents, and bookmarks hold the trace's own
times. They follow it when it is moved, copied, grows, or is opened with other
traces or alignments.

A bookmark is stored with every trace that is open when it is made, so it shows
with any one of them, and once with all of them. Renaming or removing it changes
every copy. When an offset or a drift changes, it moves with the trace of its
event. A time, a range or a state moves with the trace that has an event just
where it begins, or else with the first that covered that time. If two traces
bring different bookmarks of one name, the later is shown as _NAME (2)_.

Each change locks the folder, reads the files again and replaces them
atomically. Programs that share a trace keep each other's bookmarks, and a kill
or a full disk loses none that was saved.

A damaged file is kept as _IDENTITY.yaml.damaged-N_, with a warning, and the
entries in it that are whole stay in use. To recover the others, correct that
file and give it to *tracewalk bookmark import*. While a trace's file is
unreadable or of a newer version, its bookmarks can be neither shown nor changed.

# BOOKMARK FORMAT

*tracewalk bookmark export* writes this form, and *import* reads it:

; example: file stall.yaml
```
version: 1
bookmarks:
- name: "stall"
  note: "waits on a futex"
  begin_ns: 1798187725529407055
  end_ns: 1798187725847314837
```

```
$ tracewalk bookmark import --demo --input stall.yaml
...
$ tracewalk bookmark list --demo
Name   Kind   Begin               Duration  Note
stall  range  08:35:25.529407055  317.9 ms  waits on a futex
```

Each of the *bookmarks* has:

*name*, *begin_ns*
	Required.

*note*
	Any text. Text that is not UTF-8 is written as *!!binary*.

*end_ns*
	Makes it a range. The smallest and largest 64-bit integers are infinite.

*state*
	Makes it a state interval: a map of *key* and *value*.

*event*
	Makes it an event: a map of the *stream*, the event's *time_ns*, and its
	*rank* among that stream's events of the same time.

*trace*
	The identity of the trace whose own times these are. Without it, or (with a
	warning) if that trace is not open, the times are taken as they are shown.

An import adds all of a file's bookmarks or none, and skips those that are there
already. Stored files also give each bookmark a *revision* and an *id*, and end
with *complete* set to true.

# YOUR STATES

The states that you set (*tracewalk-states*(7)) are kept just as bookmarks are: they
follow a trace that moves or is offset, programs can set them at once, and a
damaged file is set aside.

A state of the traceset is stored with each trace that is open. Setting it again
with fewer open leaves the others as they were, and the latest value holds when
they are opened together.

Each of a file's *states* has *key*, *type*, *value*, *trace*, *id*, and *begin_ns* and
*end_ns* in that trace's own time unless they are infinite. *shared* is false for a
key of one trace. Where entries overlap, the highest *revision* holds, and one of
type *none* unsets.

# POSITIONS

A position is how the browser was last closed: *cursor_ns*, the *event* there,
*window* and *selection* (each with *begin_ns* and *end_ns*), and the views' own
*settings*. Each of its *traces* has an *identity*, and one has *clock* set to true:
the times are that trace's own. The other keys of a trace are its alignment, and
one that is left out means 0:

*offset_ns*
	All that is added to the trace's times.

*traceset_offset_ns*
	The part of that which was given to the folder that holds the trace.

*drift_ps_per_s*, *pivot_ns*
	What is added for each second after the pivot, a time on the trace's own
	clock.

*uncertainty_ns*
	How far the alignment may be off, apart from the clock's precision.

*aligned_by*
	*hand*, *events*, *boot*, *traffic* or *starts*.

Only the browser restores alignments. Traces that were never open together take
those that some of them last had without the others. *--offset*
and *--drift* win over what was saved for the traces that they name, and
*--sync* over all of it. An entry that makes no sense leaves its trace as
recorded.

# CACHE

The cache holds only what can be made again. *tracewalk cache* lists it and
*tracewalk cache clear* empties it.

It is capped at 32 GiB, or at *TRACEWALK_CACHE_SIZE* if that is set, as in _500M_
or _20G_; _0_ keeps nothing. Beyond the cap, or 1,000 entries, the least recently
used are removed. An entry stays while a program has it open, so the cap can be
passed meanwhile. What a killed program leaves is never used, and is removed
when the cache next is.

States are built once for a set of traces, and then loaded by the browser and
the commands. They are built again when:

- a trace's files are changed, added, removed or copied (moving their folder
  within its file system does not count, unless that renames the trace);
- the alignments, the providers, their symbols, or tracewalk itself differ;
- the build was interrupted, or the trace changed during it;
- the saved history is damaged. Each part is checked as it is read, and a
  question that meets damage waits for the rebuild.

The _index_ holds a trace's counts, its density over time, and where each event
type and loss is. The browser and a plain *tracewalk count* build it. After that
*count* reads no events, and searches and filters pass over the parts that lack
the types they ask for.

A stream whose packets lack a size or a full timestamp, such as a headerless
RTOS capture, must be read through once before a jump. Whichever command first
does so saves _marks_, from which later jumps start.

Index and marks take less than 0.5% of the trace, and hold whatever the alignments
and providers. They are made again if the trace's files or tracewalk change, or
if they are damaged. A trace of 16 MiB or more has its own, which serve it beside
any other traces. Traces that are smaller, or less than a sixteenth of all that
is open, share one set, provided that they come to 16 MiB together.

Programs that build at once do not wait for each other. With a cache that is
read-only or full, everything is built each time; what no disk takes stays in
memory.

# ARCHIVES

A tar file (plain, or compressed with gzip, xz, zstd or bzip2) or a zip file
opens like the folder that it holds, whatever it is called. Its traces have the
names and bookmarks that they would have if you unpacked it. With no single top
folder, names start with the archive's, less its suffixes. An archive is opened
only when it is named, not when it is met in a folder or in another archive.
This needs a tracewalk built with libarchive.

An archive is unpacked in the cache once, and again if it changes or moves. When
the disk runs short, other entries make room. If the cache cannot be written, a
folder in _$TMPDIR_ is used and then removed.

An archive that is encrypted or too large (*tracewalk-limits*(7)) must be unpacked
by hand.

Nothing is written outside its folder. A leading _/_ or _../_ is dropped from a
name. Other names with _.._, links that lead out, devices and FIFOs are skipped.
Each gets a warning. *\_\_MACOSX*, *.\_\** and *.DS_Store* are skipped silently.

A damaged or truncated archive gives what can be read of it, with a warning and
exit status 3 each time. Reading resumes at the next entry of a zip or plain tar
file, and ends at the fault in compressed data. With xz, zstd and bzip2, the last
block before the fault is lost too. A file with a wrong checksum is kept, so some
of its events may be wrong.

# SEE ALSO

*tracewalk*(1), *tracewalk-config*(5), *tracewalk-times*(7),
*tracewalk-states*(7), *tracewalk-limits*(7)
