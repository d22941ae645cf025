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
says how to change them.

Reopening a trace restores the cursor, window, selection and offsets. *--goto*
and *--offset* win over what was saved.

# VIEWS

*overview*
	The density of events over the whole trace, on a square-root scale. Brackets
	enclose the window, *!* is a loss, a cross is damage, and a triangle is a
	bookmark. Dense losses and long damage colour the bar, with a mark every few
	columns.

*timeline*
	A row of states for each thread or CPU. Up and down pick a row; left and
	right move the cursor. Rows that do not exist in the window are left out,
	but for the current one.

*events*
	Time, time since the previous event, trace, CPU, name and fields. Losses and
	damage are rows. Left and right scroll sideways. In a narrow pane the trace
	is only the colour of the CPU's number, the time since the previous event is
	left out, and long names lose their middle.

*fields*
	Every scope of the current event, with types. Left, right and Enter fold and
	unfold. Long values wrap, and long arrays unfold in groups of 100. Under 76
	columns it appears only while it has the focus.

*bookmarks*
	Takes the place of the events. Enter jumps.

*messages*
	The warnings and errors so far, such as traces that could not be opened.

*help*
	Every command with its keys.

# COMMANDS

## Moving

*down*, *up*, *left*, *right* (j k h l, arrows)
	Move in the pane that has the focus.

*page-down*, *page-up*, *first*, *last* (PgDn or Space, PgUp, g, G)
	Move further.

*open* (Enter)
	Go to an event's fields, fold a field, or jump to a bookmark.

*next-event*, *previous-event* (J K)
	Step through the events from any pane.

## Time

*goto* _TIME_ (t)
	Jump to any time that *tracewalk-times*(7) lists. One just outside the trace
	goes to its nearest end; one that misses it by over a day is refused.

*back*, *forward* ([ ])
	Go through the last 200 jumps.

*zoom-in*, *zoom-out*, *zoom-to-all* (w s 0)
	Halve or double the window around the cursor, or show everything.

*pan-left*, *pan-right* (a d)
	Shift the window by a quarter. A cursor left behind moves to its middle.

*select*, *zoom-to-selection* (v V)
	Start a selection at the cursor, or finish it; fit the window to it.

*offset* _TRACE_ _DURATION_
	Set what is added to a trace's clock. The cursor stays on its event, and so
	does each earlier jump.

## Timeline

These act on the timeline's current row, from any pane.

*next-change*, *previous-change* (. ,)
	Go to the row's next or previous change of state.

*select-state*, *zoom-to-state* (x X)
	Select the state under the cursor, or fit the window to it.

*find-row* _NAME_ (o)
	Go to the next row with that name or id.

*next-rows*, *toggle-idle-rows* (c i)
	Switch between threads and CPUs; hide the rows that are idle in the window.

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
	Close the view, undo *maximise*, leave the fields, or clear the selection:
	the first that applies.

*help* [_TEXT_], *find-help* _TEXT_ (?, and / in the help)
	Show the help, or only its lines that hold the text.

*prompt*, *redraw*, *suspend* (: Ctrl-l Ctrl-z)
	Type a command, repaint, go to the shell.

*leave*, *quit* (q Ctrl-c)
	End the program; but *leave* first closes a view that covers another.

# THE PROMPT

Tab completes commands, views, bookmarks and traces. Up and Down recall the lines
that start with what is typed. Ctrl-a, e, b, f, d, k, u and w, and Alt-b, f and
d edit as in a shell. Esc cancels. Text pasted outside the prompt is offered to
*goto*; a paste never runs anything.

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

# SEE ALSO

*tracewalk*(1), *tracewalk-config*(5), *tracewalk-times*(7)
