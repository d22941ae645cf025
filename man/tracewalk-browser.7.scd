tracewalk-browser(7)

# NAME

tracewalk-browser - the views, commands and keys of the trace browser

# DESCRIPTION

All panes share one cursor, one window and one selected range. The cursor is a
time and the first event at or after it. The window is the span that the
timeline shows; it follows the cursor.

Every action is a named command. A key runs one, and *:* runs any by its name or
an unambiguous start of it. A command that lacks its argument asks for it. This
page gives the default keys; *?* shows those in force, and *tracewalk-config*(5)
says how to change them. *tracewalk-tutorial*(7) walks through the main ones.

Reopening a trace restores the cursor, window, selection, alignments, filter, hidden
types and traces, and columns. *--goto*, *--offset* and *--filter* win over what was saved;
with *--filter*, nothing is hidden. A saved filter or column that no longer
parses is dropped, with a message. *tracewalk-files*(5) says which alignments
are restored.

# VIEWS

*overview*
	The density of events over the whole trace, on a square-root scale. Brackets
	enclose the window, *!* is a loss, a cross is damage, and a triangle is a
	bookmark. A hollow diamond is a match of the filter, or while there is a
	search, a solid one is a match of that (*o* and *@* in ASCII). Dense losses,
	long damage and runs of matches colour the bar, with a mark every few columns.

*timeline*
	Threads, CPUs, call stacks and graphs over time. *tracewalk-timeline*(7)
	describes it and its commands.

*events*
	Time, time since the previous event, trace, CPU, owning thread, your columns,
	name and fields. Losses and damage are rows. Left and right scroll sideways.
	In a narrow pane the trace is only the colour of the CPU's number, the time
	since the previous event is left out, the thread follows the name, and long
	names lose their middle. With several hosts, each row names its own. A time
	since the previous event that begins with *~* is less than the uncertainty
	between their two traces, so their order is in doubt. A log's entry has its name
	in the colour of its level, and then its message as plain text. A hooked arrow
	(*+* in ASCII) and a number say how many more lines the fields show.

*fields*
	Every scope of the current event, with types, and then its name, time and
	thread. The time comes with its uncertainty, and so does the time since an
	event of another trace. Left, right and Enter fold and unfold. Long values wrap, and long
	arrays unfold in groups of 100. Under 76 columns it appears only while it has the focus.

*bookmarks*
	Takes the place of the events. Enter jumps.

*traces*
	Each trace's colour, name, host, format, range on the common clock, offset,
	drift and uncertainty, under the traceset that holds it. Below are the current
	one's path, dates and how it was aligned. Enter goes to its start.

*states*
	The tree of states at the cursor. *tracewalk-states*(7) describes it and its commands.

*types*, *stats*, *slowest*, *why*
	Tables that take the place of the events; see *tracewalk-tables*(7).

*messages*
	The warnings and errors so far, such as traces that could not be opened.

*help*
	Every command with its keys.

*tracing*
	This machine's LTTng sessions, on Ctrl-t. *tracewalk-record*(1) describes it and its
	commands.

# COMMANDS

## Moving

*down*, *up*, *left*, *right* (j k h l, arrows)
	Move in the pane that has the focus.

*page-down*, *page-up*, *first*, *last* (PgDn, PgUp, g, G)
	Move further. Space, Ctrl-f, Ctrl-b, Home and End serve too.

*open* (Enter)
	Go to an event's fields, fold a field, or jump to a bookmark.

*next-event*, *previous-event* (J K)
	Step through the events from any pane.

## Time

*goto* _TIME_ (t)
	Jump to any time that *tracewalk-times*(7) lists. One just outside the trace
	goes to its nearest end; one that misses it by over a day is refused.

*back*, *forward* ([ ], or Alt-Left and Alt-Right)
	Go through the last 200 jumps.

*zoom-in*, *zoom-out*, *zoom-to-all* (w or +, s or -, 0)
	Halve or double the window around the cursor, or show everything.

*pan-left*, *pan-right* (a d)
	Shift the window by a quarter. A cursor left behind moves to its middle.

*select*, *zoom-to-selection* (v V)
	Start a selection at the cursor, or finish it; fit the window to it. The
	header gives its length, with the uncertainty if it runs between events of two
	traces.

## Live traces

A net:// URL, or anything opened with *--follow*, grows as it is shown; see
*tracewalk-live*(7). The cursor sticks to the newest event of the list, and a
zoomed window slides along, unless *--goto* was given. Moving the cursor pauses
that, and zooming does not. While it is paused, the list and the window keep
still. The cursor also waits while a command asks for its argument.

The header says *following*; *paused*, with how much newer the last event is;
*waiting for events*; or *ended*. It adds *retrying* and the cause while a source
gives nothing, *held back by* and a stream that the others are waiting for, and
*kept since* once *--keep* has dropped events. The statistics, slowest, types and
why views then say in their titles what they cover. Of the user's own files, only
the states are dropped, and the header says *states kept since*.
What a source has to say is shown for a few seconds, and stays in the messages
view.

Counts, graphs and states keep up. The statistics and slowest tables are worked
out again while they are shown, at most twice a second and for a fifth of the
time, with the filter and selection in force. A filter or column may name a field
that no event type has yet.

New streams, traces and event types are taken in without disturbing anything, but
the counts and states are then built again. That is put off for up to 2 seconds
during a drag, and up to 20 during a search or other wait, which is then given up.

*follow* (W)
	Pause, or go to the newest event and stick to it, as *last* (G) does in the
	list. If nothing is live, open the same files again and follow them.

*detach*
	Take in no more events. Those that came stay.

*hold*, *release*
	Drop no more events despite *--keep*, however much room that takes; or let
	them be dropped again.

## Traces

With no _TRACE_, a command takes the current row of the traces view, which may be
a whole traceset, or elsewhere the current event's trace.

*traces* (I)
	Open or close the list of traces.

*add-trace* _PATH_ (a in the traces)
	Open whatever the command line would take, but for a pipe. The cursor stays on
	its event; the filter, columns, alignments and bookmarks stay. If the path
	cannot be read, nothing changes. Keys wait while an archive is unpacked. A log
	that lies beside the traces is mentioned, and not opened.

*remove-trace* [_TRACE_] (D or Delete in the traces)
	Close a trace. Its files and bookmarks are kept, and *add-trace* brings it
	back. A filter or column that needs it is dropped, with a message.

*hide-trace* [_TRACE_] (Space or x in the traces)
	Take its events out of the list, the overview and the counts, or put them
	back. The timeline drops the groups of rows that no other trace of its host
	makes. States are still built from it.

## Clocks

*tracewalk-clocks*(7) explains alignments. When one changes, the cursor stays on
its event, and so does each earlier jump, each bookmark, and each end of a selection
that was begun on an event.

*offset* _TRACE_ _DURATION_, *edit-offset* (o in the traces)
	Set what is added to the clock of a trace or a traceset. The two add up. Where
	both have one name, _NAME_*/* is the traceset.

*nudge-earlier*, *nudge-later* [_DURATION_] (< >)
	Move the current trace by that, or by 1, 2 or 5 times a power of ten that is
	at most a hundredth of the window. Outside the traces view, with several
	hosts, all the traces of its host move.

*same-moment* (&)
	Mark the current event. Then, on an event of another trace, move that trace
	so that the two coincide; if its host is another, all that host's traces move.
	On the marked event again, it drops the mark.

*sync* (S in the traces)
	Align as *--sync* does. Esc cancels it and changes nothing.

*align* (A)
	Mend what the notice on opening told of: give the traces of one boot one
	offset, or align the starts of traces whose clocks are unrelated. With nothing
	to mend, *sync*.

*reset-alignment* [_TRACE_], *reset-all-alignments* (u U in the traces)
	Put a trace, or all of them, back on its own clock.

## Finding

An _EXPR_ is in the language of *tracewalk-filters*(7). A time in it counts as on
the command line, not from the cursor.

*filter* [_EXPR_], *edit-filter* (f)
	List only the events that match; with nothing, list them all. Losses and
	damage are always listed; losses with no match between them are added up in
	one row, whose fields are those of the first. The header counts the matches. A jump to a time
	lands on the first match at or after it, or else the last. So does a jump to
	an event that is left out, and it says so.

*follow-thread* (F)
	Filter on the thread of the current event, or of the current row of the
	timeline, and on its host. Again, it brings back the filter that there was.

*search*, *search-back* _EXPR_ (/ \\)
	Go to the next or previous match within the list, wrapping round at its end.
	Matching rows get a star, and the text searched for is highlighted. The list's
	title counts them.

*next-match*, *previous-match* (n N)
	Search again, the same way or the other.

*column* _EXPR_ (C)
	Add a column for a field, a built-in or a state, or remove it.

*keep-value*, *exclude-value*, *seek-value*, *value-column* (= ! \* c in the fields)
	Add the current row's value to the filter, or its opposite; search for it; or
	add or remove its column.

## Tables

*tracewalk-tables*(7) has these in full, and the commands within each table.

*types* (T)
	Open or close the event types, where some can be hidden.

*stats* [*name*|*thread*|*cpu*|_FIELD_] (S)
	Count the listed events, or those in the selection.

*slowest* [_KIND_] (L)
	Show each kind of span, or the longest of one.

*why* [_TID_] (y)
	Explain what the thread was waiting for at the cursor or over the selection.

## Copying

Text goes to the terminal's clipboard by OSC 52, which works over ssh if the
terminal allows it. Inside tmux it goes to a tmux buffer too.

*command-line* (p)
	Show and copy the command that gives what the view shows: the table's
	subcommand, *print* for a selection, or else the browser at the cursor. Paths
	are as they were typed.

*copy-event*, *copy-time* (Y @)
	Copy the event as *print* gives it, or the cursor's date and time.

## Bookmarks

*mark* _NAME_ (m)
	Bookmark the selection if you have just made it, and otherwise the current
	event. On the timeline it takes any selection that the cursor is in, and
	between events the time. The prompt says which. A name that is taken is
	refused.

*mark-time*, *mark-event*, *mark-range*, *mark-state* _NAME_ (M for a state)
	Bookmark just that.

*jump* _NAME_, *next-bookmark*, *previous-bookmark* (' } {)
	Jump to a bookmark. A range or a state is selected and zoomed to, and the
	timeline shows a state's row.

*bookmarks* (b)
	Open or close the list.

*rename-bookmark* _NAME_, *note* [_TEXT_], *edit-note* (r and e in the list)
	Change the bookmark last made, jumped to or picked in the list.

*delete-bookmark* [_NAME_] (x in the list)
	Delete a bookmark. Without a name, it asks first.

## Panes

*next-pane*, *previous-pane*, *view* _NAME_ (Tab, Shift-Tab)
	Move the focus.

*maximise*, *toggle-side* (z |)
	Give the pane the whole screen; hide the fields.

*grow-top*, *shrink-top* (closing and opening parenthesis)
	Change the timeline's height.

*toggle-raw* (r)
	Show the event's bytes in place of its fields.

*close* (Esc)
	Close the view, stop looking for matches, undo *maximise*, leave the fields,
	clear the selection, or clear the search's highlights: the first that
	applies.

*help* [_TEXT_], *find-help* _TEXT_ (? or F1, and / in the help)
	Show the help, or only its lines that hold the text.

*prompt*, *redraw*, *suspend* (: Ctrl-l Ctrl-z)
	Type a command, repaint, go to the shell.

*leave*, *quit* (q Ctrl-c)
	End the program; but *leave* first closes a view that covers another.

# THE PROMPT

Tab completes commands, views, bookmarks, traces and paths, and in an expression the
event names, fields and labels at the cursor. A bad expression stays in the
prompt, with its fault marked. Up and Down recall the lines that start with what
is typed, or if nothing is, those of the same command. Ctrl-a, e, b, f, d, k, u and w, and Alt-b, f and
d edit as in a shell; Ctrl-u first spares a command that a key put there. Esc
cancels. Text pasted outside the prompt is offered to *goto*; a paste never runs anything.

# THE MOUSE

A click moves the cursor and the focus, and a drag selects a range. The wheel
scrolls, and on the overview it zooms. A double click on a title maximises its
pane. In most terminals, Shift and a drag copies text.

# WAITING

A capture without packets must be read once before it can be searched. A jump
beyond what has been read shows its progress and happens when it can; keys typed
meanwhile take effect after it. Esc cancels the jump and those keys. Commands on
states wait for them in the same way. *suspend*, *leave* and *quit* act at once,
unless their key may be part of a command typed ahead.

A search, or a step to a match that is far off, waits likewise. The other rows of
a filtered list appear as they are found. Esc stops that and the count, and
moving carries on.

# SEE ALSO

*tracewalk*(1), *tracewalk-clocks*(7), *tracewalk-config*(5), *tracewalk-filters*(7), *tracewalk-live*(7),
*tracewalk-states*(7), *tracewalk-tables*(7), *tracewalk-timeline*(7), *tracewalk-times*(7)
