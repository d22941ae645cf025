tracewalk-states(7)

# NAME

tracewalk-states - keys and their values over time, and how to set your own

# DESCRIPTION

A key is words between slashes, such as *threads/214/status*. Its value is a
signed or unsigned integer, a float, a boolean, a string or a blob, and holds
from one time up to, but not at, another. Either end may be infinite.

Keys that come from events belong to a host, and are *hosts/*_NAME_*/*_KEY_ in
full. Those that you set belong to the traceset, or to one trace as
*traces/*_NAME_*/*_KEY_. A glob that starts with neither folder means the keys of
every host and trace. In a filter, *state()* gives the first value that there
is: yours for the event's trace, yours for the traceset, then the host's.

*tracewalk-linux*(7) and *tracewalk-providers*(5) list the keys that come from events.

# SETTING STATES

*tracewalk state set* _TRACE_... *--key* _KEY_ *--value* _VALUE_
	Gives the key that value in place of whatever it had: for all time, or
	*--from* _TIME_ and *--until* _TIME_. *--trace* _NAME_ makes it a key of that
	trace. A value that reads as a number is one, unless *--type* says *signed*,
	*unsigned*, *float*, *string*, *blob* (in hex) or *bool*.

*tracewalk state unset* _TRACE_... *--key* _KEY_
	Takes the value away. It has *--from*, *--until* and *--trace* too.

```
$ tracewalk state set --demo --key phase --value stall \\
    --from +1.56s --until +1.88s
$ tracewalk count --demo --filter 'state("phase") == "stall"'
3772
$ tracewalk state --demo --key 'threads/*/syscall' --value fsync \\
    --begin +1.5s
Key                  Value  Begin ...
threads/205/syscall  fsync  ...
...
```

A key cannot hold *\**, *?*, *[* or a backslash. Your states are saved as bookmarks
are, and follow the trace; see *tracewalk-files*(5). Programs use _tracewalk/user_state.h_.

# THE STATES VIEW

*states* (B) opens the tree at the current thread, with your own keys first. Each
row has the value at the cursor, its length, and its two ends if there is room.
A length after *>* is the part of an endless interval that the trace covers. With
no clock there are only values. Threads that do not exist at the cursor are left
out, but for the current one and those that a search finds. Your own states also
have rows in the timeline.

Left, right and Enter fold and unfold. These keys work in the view:

*find-state* _TEXT_ (/), *all-states* (Backspace)
	Show only the keys whose path, or whose value at the cursor, holds the text
	or matches it as a glob. Case is ignored. A match on a name finds its folder.

*interval-begin* (,), *interval-end* (.)
	Go to where the value began, or to where the next begins.

*select-interval* (x), *zoom-to-interval* (X), *mark-state* _NAME_ (M)
	Select the interval, zoom to it, or bookmark it.

*set-state* _KEY VALUE_ (=)
	Set a state over the selection, or else from the cursor on. A value in double
	quotes is a string.

*unset-state* _KEY_ (Delete)
	Unset it over the selection, or else over its interval at the cursor.

# SEE ALSO

*tracewalk*(1), *tracewalk-browser*(7), *tracewalk-filters*(7),
*tracewalk-files*(5)
