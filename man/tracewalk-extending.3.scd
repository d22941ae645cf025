tracewalk-extending(3)

# NAME

tracewalk-extending - a program's own state providers and trace formats

# SYNOPSIS

*#include <tracewalk/custom_provider.h>*++
*#include <tracewalk/custom_format.h>*

# DESCRIPTION

A program that uses *libtracewalk*(3) can turn events into states, and files
into events, with its own code. Both take only opaque handles and callbacks
with user data, so other languages can use them. The headers state ownership,
errors and threads at each function.

They last only as long as the program: the *tracewalk* command loads no code.
To extend that, see *tracewalk-providers*(5) and *tracewalk-logs*(5).

Nothing is cached for a trace in such a format, nor any states of a traceset
that has such a trace or provider.

# A STATE PROVIDER

Make one with *tw_custom_provider_new*(), and give it to
*tw_traceset_add_custom_provider*() before making states or queries. It works
beside the other providers, replaces any of the same name, and stays through
the renewals of a live traceset.

Each job of *tw_states_build*() or *tw_states_follow*() makes one run of it, on
the thread that steps the job:

_start_
	Optional. Returns the run's own data, and may set first values. Keep what
	the provider learns there, since states may be built again. If a live
	traceset has dropped events, the run begins at *tw_traceset_kept_since*().

_event_
	Hears every event, in order.

_notice_
	Optional. Hears of losses and damage, after which a state may be unknown.

_finish_
	Optional. Frees the run's data, also when the job is freed early.

*tw_state_writer_key*() makes a key of a trace's host, and
*tw_state_writer_set*() gives it a value from the current event on.
*tw_state_writer_get*() reads back what the run has set. Keep to keys of your
own: *tracewalk-linux*(7) lists those of the kernel.

The states are then read with _tracewalk/state.h_, and by *state()* in filters.

# A TRACE FORMAT

Make one with *tw_custom_format_new*() and call *tw_custom_format_register*().
It is then in *tw_formats_list*(), and its files open with
*tw_traceset_open*(): by name, in a folder, or in an archive. They merge with
other traces, and are stepped through both ways, filtered and exported.

A trace is one file with one or more streams. A stream is a series of entries,
and each entry has a position: a number that starts at 0 and rises. It must be
all that is needed to read the entry, and is best an offset in bytes, as which
notices give it. Entries are read many times, in any order.

Callbacks come on any thread, but for each trace one at a time.

_recognise_
	Optional. Says from its first 4096 bytes whether a file is of this format.
	Registered formats are asked before the library's own. Without it, name the
	format to *tw_open_options_set_input_format*().

_open_
	Describes the trace with the *tw_trace_draft_*\* functions: streams, event
	types and their fields, and perhaps a host, a tracer and a clock. Fields are
	booleans, 64-bit integers and floats, strings and blobs. A context field is
	in every event; one named *tid* says which thread owns it.

_read_
	Fills in the entry at a position, and moves the position to the next.

_find_
	Optional. Moves any number up to the next position at which there is an
	entry, such as the start of a line. See *Seeking*.

## Entries

*tw_entry_set_event*()
	An event. Add its values with *tw_entry_add_*\*: those of the context
	fields, then those of its type, as they were declared.

*tw_entry_set_loss*()
	The tracer dropped events here.

*tw_entry_set_damage*()
	What lies between here and the next entry cannot be read.

An entry that is left empty is passed over: a header, a comment, or a record of
another stream. The losses between two events make one notice, and so does the
damage.

_read_ returns *TW_READ_OK*; or *TW_READ_END* after the last entry; or
*TW_READ_PARTIAL* if the file ends within one; or *TW_READ_FAILED* if it cannot
tell where the next is. The stream then ends with a notice, unless _find_ can
take it up further on.

A mistake in _open_, such as a name given twice, is an error of opening. One in
_read_, such as a missing value or a position that does not rise, is a notice of
damage that names it.

## Seeking

With _find_, the library seeks by time by bisecting the stream, so any part of
a large file is reached at once. Times must then never fall within a stream.

Without it, a stream is read once as far as a seek goes, leaving at most 512 KiB
of marks to come back to; *tw_traceset_prepare*() does that in slices. Times may
fall: such an event keeps its place in the stream, and is sorted at the latest
time before it.

Either way, a cursor holds the events of 16,384 positions of each stream.

## Growing files

After *tw_open_options_set_follow*(), each poll calls _read_ again where it gave
*TW_READ_END* or *TW_READ_PARTIAL*, and cursors give *TW_STEP_TRY_AGAIN* until
there is more. _find_ is not used. A file that shrinks or is replaced is opened
again, and one that is rotated is followed under both names, as a log is
(*tracewalk-logs*(5)). Event types and streams are fixed at opening.

# EXAMPLES

The source has these in _examples/_. Build one with:

; example: elsewhere
```
cc count.c $(pkg-config --cflags --libs tracewalk) -o count
```

_count.c_
	Counts the events that a filter picks.

_provider.c_
	A state provider.

_format.c_
	A trace format.

_main-loop.c_
	A request served from a GLib main loop, on recorded or live traces.

_names.py_
	A request from Python, through ctypes.

# SEE ALSO

*libtracewalk*(3), *tracewalk-states*(7), *tracewalk-filters*(7),
*tracewalk-live*(7)
