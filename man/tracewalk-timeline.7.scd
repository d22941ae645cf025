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

# SEE ALSO

*tracewalk-browser*(7), *tracewalk-filters*(7)
