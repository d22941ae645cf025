tracewalk-filters(7)

# NAME

tracewalk-filters - how to pick out events

# SYNOPSIS

; example: filters
```
name == "sched_switch" && next_tid == 203
name ~ "^syscall_entry_" and not tid in (198, 199)
filename == "/etc/*" || ret < 0
payload.args[2] > 1024 || flags & 0x40
time >= +1.5s && state("threads/203/status") == "blocked"
no such file
```

# DESCRIPTION

*--filter* and the browser's filter and search take the same expressions. Event
types that cannot match are skipped without being decoded.

# SEARCHING FOR TEXT

Text with no operator in it, or a quoted string, is searched for in the event's
name and in the names and values of its contexts and payload. Values include
labels, and numbers in decimal and, if they are shown so, in hexadecimal. Case
is ignored unless the text has a capital letter. There are no wildcards.

Quote text that has any of *= < > ! ~ & |*, or that reads as an expression
(*"not found"*). A quoted search can be combined: *"timeout" && cpu == 1*.

# FIELDS

A name is looked for in the payload, then the contexts, then the packet.

*payload.*_NAME_, *context.*_NAME_, *packet.*_NAME_, *header.*_NAME_
	A field of one scope. This reaches a field with a built-in's name:
	*payload.tid*. In traces that record no threads, *tid* alone then draws a
	warning in a filter, and is refused as a column or key. Where two contexts or both parts of a packet have the name,
	*common_context.* and *packet_header.* reach the hidden one.

*items[2].len*, *payload["odd name"]*
	An element, counted from 0; a member; a member with any name. A path passes
	through an optional, and through a variant, whose option it may name.

A comparison on a field that an event lacks is false, even with *!=*. So
*ret != 0* gives only events that have *ret*, while *!(ret == 0)* gives all the
others too.

# BUILT-INS

*name*
	The event's name. A name that no event type has is not an error.

*time*
	Compare it with any form in *tracewalk-times*(7), quoted or not:
	*time < @stall*, *time > end-2s*.

*trace*
	The trace's name. With *==*, whole components are enough: *"kernel"* picks
	demo/kernel.

*cpu*
	The CPU on which the event was recorded.

*tid*, *pid*, *comm*
	The thread that owns the event, its process and its name: the one that its
	context names, or else the one that the last switch put on its CPU. In a
	Zephyr capture, the tid is the thread's address.

*loglevel*
	A number from 0 to 14, or its name: emergency, alert, critical, error,
	warning, notice, info, debug:system, debug:program, debug:process,
	debug:module, debug:unit, debug:function, debug:line, debug. LTTng's
	spellings, such as TRACE_ERR, work too. Lower is graver, so
	*loglevel <= warning* gives warnings and worse.

*state("*_KEY_*")*
	The value of a state at the event's time; see *tracewalk-states*(7).

# OPERATORS

From the tightest to the loosest:

*&*
	The bits that two integers share. *flags & 3 == 1* is *(flags & 3) == 1*.

*== != < <= > >=*
	Either side may be a field. Numbers compare exactly, whatever their sign,
	width or kind; but a decimal is rounded to 32 bits for a field of 32. Text
	is ordered by its bytes. An enumeration compares by number or, with *==* and
	*!=*, by any of its labels. A blob compares as lower-case hexadecimal text.

*in (*_A_*,* _B_*)*, *not in (*_A_*,* _B_*)*
	Equal to one of them; equal to none.

*~ !~*
	Matches, or does not match, a Perl-compatible regular expression anywhere in
	the text or in a label. Begin it with *(?i)* to ignore case.

*!* or *not*, then *&&* or *and*, then *||* or *or*
	Parentheses group. A value by itself is true if it is there and is neither 0
	nor empty.

# LITERALS

*42*, *-1*, *0x40*, *0644*, *0o644*, *0b101*, *1_000*
	Integers of any width. A leading 0 means octal, as it does in printed events.

*1.5*, *2e-3*, *inf*, *nan*, *true*, *false*
	*nan* equals only itself. *true* is 1.

*1.5ms*, *250 µs*
	A duration, as a number of nanoseconds.

*"text"*, *'text'*
	With *==*, *!=* and *in*, \* stands for any text. A backslash before a star,
	a quote or a backslash makes it plain. \\n, \\t, \\r, \\xff and \\u00e9 are as in
	C. A regular expression keeps its own escapes, so "\\d+" is digits; a plain
	backslash there is written four times.

# ERRORS

An error gives its column. A field that no event type has is an error that
suggests the nearest name. So is a comparison that no event type allows, such as
a number with text, or an enumeration with a label that it lacks.

A likely slip gets a warning: a name that no event type or trace has, a star in
a search for text (in quotes, a backslash before it says that it is meant), and,
from a command's *--filter*, a key that no state has.

# SEE ALSO

*tracewalk*(1), *tracewalk-times*(7), *tracewalk-browser*(7),
*tracewalk-limits*(7)
