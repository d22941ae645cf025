tracewalk-tables(7)

# NAME

tracewalk-tables - the browser's tables: event types, statistics, slowest spans and why

# DESCRIPTION

Four views of *tracewalk-browser*(7) answer a question with a table. To find the
slowest request and its cause, press *L*, *Enter* and *y*.

A table that needs a pass over the trace shows its progress. Esc in the table
stops the work. For statistics and the slowest spans, other keys act at once: you
can move in the timeline, or close the table with *q* and be told when it is ready.
Only a key that needs the rows, such as Down or Enter, waits for them, and so do the
keys after it. All keys wait for *why*. Results are kept until what
they depend on changes; a change of offsets drops them.

A narrow pane leaves out the least important columns, and a column with nothing
in it is never shown. *z* gives a table the whole screen.

# IN EVERY TABLE

*Enter*, a double click
	Go to the current row.

*s*, *:sort* [_COLUMN_], a click on a title
	Sort by the next column, or by that one. Slowest's kinds and why's chain
	return to their own order after the last column.

*r*, *:reverse-sort*, a second click
	Turn the order round.

*Esc*, *q*
	Close the table.

# TYPES

*T* or *:types* lists the event types, the commonest first, with their counts,
log levels, source locations and fields. The current type's fields are shown in
full below. Types of one name share a row. Counts are of the whole traceset, and
grow while it is being read.

*Enter*
	Go to the type's next event, round to the first after the last. A hidden
	type is shown again.

*x*, *Space*, *:hide-type*
	Hide the type's events from the list and the statistics, or show them again.

*o*, *:solo-type*
	Hide every other type, or undo that.

*a*, *:show-all-types*
	Hide no type, and list them all.

*/*, *:find-type* _TEXT_
	List only the types with _TEXT_ in their names, in either case.

From another pane, *:hide-type* and *:solo-type* act on the current event's type.

# STATISTICS

*S* or *:stats* [*name*|*thread*|*cpu*|_FIELD_] counts the events that the list
shows, within the selected range if there is one. The first line says what was
counted and what was lost. _FIELD_ is written as in *tracewalk-filters*(7).

By thread, a kernel trace adds CPU time, and shares are of that. CPU time covers
the whole range, whatever the filter. With several hosts, threads here and spans
below have a column for theirs.

*Enter* goes to a row's first event. *b* (*:stats-by*) counts by the next of name,
thread and CPU. Once the selection or the filter changes, the table is marked out
of date, and *S* counts again. Until then, *p* copies the command for the rows
on show.

# SLOWEST

*L* or *:slowest* lists the kinds of span (*tracewalk-spans*(7)) in the whole
traceset. Under a filter, only the spans that it picks count. A median or
p99 marked *~* is within 1%. Each bar of a histogram covers twice the durations
of the one before it, and heights are logarithmic, so a single outlier shows.

*Enter* on a kind, or *:slowest* _KIND_, lists its 10,000 longest spans. A span's
bar is thick for the time that its thread ran, and thin for the time that it
waited. *!* marks a span across lost events, whose true end may be missing.

*Enter*
	Go to the span: select it, zoom to it and show its thread in the timeline.

*y*
	The same, and explain it. On a kind, explain its longest span.

*Esc*, *Backspace*, *Left*, *:span-kinds*
	Back to the kinds.

*:pair* _FILTER_ *;* _FILTER_ [*;* _KEY_]
	Add the kind *pair*: from an event that matches the first filter to one that
	matches the second. They pair by the value of _KEY_, or else within each
	thread.

; example: prompt
```
:pair name == "block_rq_issue" ; name == "block_rq_complete" ; sector
```

# WHY

*y* or *:why* [_TID_] explains what a thread waited for (*tracewalk-why*(7)): over
the selected range if the cursor is in it, and otherwise at the cursor. Without
_TID_, the thread is the first of these that there is:

. that of the current row, in the timeline or a table that has the focus;
. that of the selected span;
. the owner of the current event.

A sentence sums the answer up. Under it is each wait, longest first, and indented
under a wait is what the thread that ended it had waited for. Where the trace
lacks the events to tell, the view says which to record.

*Enter*
	Go to the event that ended the wait. The table stays open.

*y*
	Ask further: explain the thread that ended this wait, over the same time.

# SEE ALSO

*tracewalk*(1), *tracewalk-browser*(7), *tracewalk-filters*(7),
*tracewalk-spans*(7), *tracewalk-why*(7)
