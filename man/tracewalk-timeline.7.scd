tracewalk-timeline(7)

# NAME

tracewalk-timeline - the rows of the browser's timeline, and how to read them

# DESCRIPTION

The timeline has a row for each thread, CPU or whatever else a provider offers.
Up and down pick a row; left and right move the cursor.

# COMMANDS

These act on the timeline's current row, from any pane.

*next-change*, *previous-change* (. ,)
	Go to the row's next or previous change of state.

*select-state*, *zoom-to-state* (x X)
	Select the state under the cursor, or fit the window to it.

*find-row* _NAME_ (o)
	Go to the next row with that name or id.

*next-rows*, *toggle-idle-rows* (c i)
	Switch between threads and CPUs; hide the rows that are idle in the window.

# READING IT

## Cells

A cell that holds one state has that state's colour and pattern, as the legend
under the rows gives them for the current row. Patterns tell states apart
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

A span that is wide enough has a label: a thread's system call or the reason
for its wait, the thread on a CPU, the CPU of an interrupt. A folded heading
shows, in each cell, the busiest of its first 32 rows.

A row of events, rather than states, has a bar in each cell that is higher the
more events it holds.

## Flame charts

A call stack has a line for each depth, outermost first. A call is coloured by
its name, and labelled with that and, if there is room, its duration. The
legend names the calls that fill most of the current line. A folded stack shows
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
that change. Under them are bookmarks, lost events, damage, and the selected
range with its duration.

## While states are being built

What has not been reached is hatched. Rows marked *~* are provisional: they are
replayed from just before the window, so what happened earlier is unknown or
missing until the history gets there.

# SEE ALSO

*tracewalk-browser*(7), *tracewalk-filters*(7)
