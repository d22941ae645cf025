tracewalk-timeline(7)

# NAME

tracewalk-timeline - the rows of the browser's timeline, and how to read them

# DESCRIPTION

The timeline has a row for each thread, CPU or whatever else a provider offers.
Up and down pick a row, or a depth of a stack; left and right move the cursor.

Each kind of row is a group under a heading. Those of a *--provider* come
first, then call stacks, and groups in which nothing changes last. Threads are nested under their process's first
thread, with the traced program at the top. Rows that do not exist in the window
are left out, but for the current one.

With several hosts, each has a heading over its own groups, and the title names
the current row's. Fold a host, or pin rows, to see two hosts side by side.
After a host's last event, the title calls its rows *no longer recorded*.
A log has only a row for each of its levels, among the event types.

The first 16 states that you have set (*tracewalk-states*(7)) stand with the pins,
as graphs if they are numbers; the title counts any others. The margin widens for long names, up to a third of
the pane. A perf trace opens on its samples, after the records that have no time.

Reopening a trace restores the current row, pins, folds, graphs, order and filter.

# COMMANDS

These act on the timeline's current row, from any pane.

*next-change*, *previous-change* (. ,)
	Go to the row's next or previous change of state. On a heading, a change in
	any of its first 32 rows counts.

*select-state*, *zoom-to-state* (x X)
	Select the state under the cursor, or fit the window to it.

*next-rows* (c)
	Go to the next group.

*find-row* _NAME_ (o)
	Go to a row with that name or id, or else with that in its name, even a
	hidden one, and give it the focus. A group's title finds its rows. Failing
	those, go to a call of a function with that in its name; in a very long stack,
	a rare one may be found only after zooming in. Again, go to the next row.

*row-filter* [_NAME_], *edit-row-filter* (O)
	Show only the rows with that id, or with that in their name or their
	process's; a group with that title; and stacks that call such a function in
	the window. With nothing, show them all.

*toggle-idle-rows* (i)
	Hide or show the rows that are idle in the window.

*order-rows* [*relevance*|*window*|*activity*|*name*|*id*] (R)
	Sort each group that way, or the next way. *window* and *activity* go by the
	time for which a row is active, in the window or in the whole trace. Only
	*relevance* nests threads.

*pin-row* (P)
	Keep a copy of the row at the top, or let it go. Pins get two thirds of the
	pane: graphs shrink to fit, and pins that still do not fit scroll with the rest.

*fold-row*, *fold-all* (e E)
	Fold or unfold a process, stack, graph, group or host; or every process, stack and
	graph. Enter on a heading folds too, as does a click on a triangle.

*graph* _EXPR_ [*;* _FILTER_], *value-graph* (# anywhere, and in the fields)
	Pin a graph of a number, from the events that have it and match the filter
	or have that name: *:graph ret ; syscall_exit_read*. Each value holds until
	the next. It is built in the background. The same command again, or
	*pin-row* on the graph, removes it. There may be 16. One that reads your
	states follows them as you set them.

# READING IT

## Cells

A cell that holds one state has that state's colour and pattern, as the legend
under the rows gives them: for the current row, and then, as far as there is room,
for the other groups in sight. Patterns tell states apart
without colour. A blank cell has no state: the thread does not exist, or the
stack is not that deep.

Where one span ends and another begins, the edge is drawn to an eighth of a
cell. A cell with more in it takes the colour of its longest activity, and its
shape says how much of it is active:

[[ *Cell*
:[ *ASCII*
:[ *Active for*
|  thin line
:  o
:  up to 0.5%, however briefly
|  thick line
:  o
:  up to 15%
|  square
:  O
:  up to half
|  tall block
:  % + i ~
:  as much as it is high; a second colour on top is the next longest activity

A cross is the cursor over brief activity, in that activity's colour. A colon among dots is a cell with two kinds of rest in it, such as blocked and
unknown.

A span that is wide enough has a label: a thread's system call or the reason
for its wait, the thread on a CPU, the CPU of an interrupt. A folded heading
shows, in each cell, the busiest of its first 32 rows.

A row of events, rather than states, has a bar in each cell that is higher the
more events it holds.

## Flame charts

A call stack has a line for each depth, outermost first. A call is coloured by
its name, never like its caller, and labelled with that and, if there is room, its
duration. The legend names the calls that fill most of the current line; for bare
addresses, see *tracewalk-symbols*(7). A folded stack shows
its innermost calls.

## Graphs

A column is solid up to the least value in it, and shaded from there to the
greatest, so a brief spike or dip shows at any zoom. The scale fits the window,
and starts from zero unless that would flatten the graph. Its ends and the value
at the cursor are at the left.

## Wake-ups

Wake-ups by or of the current thread are marked if the wait was at least three
cells long: a dot on the waker, and an arrowhead on the woken. A waker with no
row on the screen, such as a timer, is named before a mark at the wait's end.

## The ruler

The time at the left is that of the window's start, and ticks give the digits
that change, or dates if they are hours apart. Under them are bookmarks, lost events, damage, and the selected
range with its duration.

With no clock, the axis is the order of events, by their position in the file,
and no times or durations are shown.

## While states are being built

States are built from the start of the trace, and what they have not reached is
hatched. If you jump there,
the timeline replays the events round the cursor, and marks the rows with *~* and
the word _provisional_. The replay grows to a million events on each side of the
cursor and follows it; further out, rows are blank. The real states take over
once they cover more of the window.

A replay starts shortly before what it shows, so it may know less than the real
states:

- A thread that has done nothing lately has no row, or is _unknown_. Threads may
  not be under their processes.
- A thread is just _running_ until an event tells user mode from kernel mode.
- A stack lacks the frames that began earlier, so the rest are drawn higher up.

# TRACES THAT NO PROVIDER KNOWS

Each such trace gets three groups of rows, even beside a kernel trace. For states
of its own, see *tracewalk-providers*(5).

*spans*
	Begin and end events, paired by name and id as in *tracewalk-spans*(7), and
	stacked up to 32 deep where they began. A span is labelled with its begin's
	string field *name*, *funcname*, *function*, *func* or *label*, or else with
	the pair's name. Lost events end all the trace's open spans.

*activity*
	The events of each thread, coloured by the most frequent type. An event's
	thread is its context *tid*, *vtid*, *thread_id* or *pthread_id*, or its field
	*perf_tid* or *locationID*. Failing those, the row is its CPU's or its stream's.
	Threads after the first 20,000 share one row, _others_.

*event types*
	The events of each type.

In the last two, a bar rises a step for four times as many events, and events with
the same time count as one.

The keys are *lanes/*_ID_*/stack/*_N_, *lanes/*_ID_*/event*, *lanes/*_ID_*/name* and
*events/*_NAME_*/event*.

# SEE ALSO

*tracewalk-browser*(7), *tracewalk-linux*(7), *tracewalk-providers*(5), *tracewalk-states*(7)
