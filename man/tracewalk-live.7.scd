tracewalk-live(7)

# NAME

tracewalk-live - following traces while they are written

# SYNOPSIS

*tracewalk* [*print*] *--follow* _TRACE_...

*tracewalk* [*print*] *net://*_RELAY_[:_PORT_]*/host/*_HOST_*/*_SESSION_...

*tracewalk* *net://*_RELAY_[:_PORT_]

# FILES AND PIPES

With *--follow*, each _TRACE_ is taken to be still being written. It is read from
its beginning. A directory may be empty at first; traces, streams and event types
are taken in as they appear. A half-written packet or line is not damage: it is
read once it is whole. For rotated logs, see *tracewalk-logs*(5).

A pipe is read as its data comes, and ends when it is closed. Files never end,
unless all that were named are removed. Beside a pipe or a relay, they are
followed for as long as that lasts.

LTTng writes a packet only when it is full, unless its channel has a switch timer.
To see events soon, set one, or use a relay.

# RELAYS

*lttng-relayd*(8) receives the live sessions of any number of machines. A URL that
names a session reads it from the first event that the relay still has. It ends
when the session is destroyed. _PORT_ is the relay's viewer port, 5344 by default.
*net4://* and *net6://* choose the IP version. Several URLs and files merge in one
traceset.

A URL with no session lists the sessions, alone or after *info*. JSON and CSV have
*url*, *host*, *session*, *live*, *live_period_ns*, *streams* and *viewers*. Only a
live session can be opened, and by one viewer at a time.

What arrives is copied into a _spool_ in the cache, as ordinary CTF, so scrolling
back, searching, states and bookmarks work as on files. The spool is removed when
tracewalk ends, also by a signal other than SIGKILL.

A relay that cannot be reached at the start is an error. One that is lost later is
reported, and tried again for as long as tracewalk follows. What came is kept.

The relay that was tried for real is 2.13.9. The protocol of 2.15, with CTF 2, was
tried only against an imitation.

With per-process buffers (*--buffers-pid*), a relay of 2.13 stops offering a
program's packets as soon as the program ends. When tracewalk is behind, it
therefore reads to the end of the relay's file first; the relay logs a harmless
"Failed to read" each time. Three losses remain:

- When tracewalk is not behind, the packets that come between its last request and
  the program's end. That is a few milliseconds' worth, and may be all of a brief
  program; it is more on a busy machine, or while tracewalk is suspended.
- With *--tracefile-size*, the files after the one that was being read.
- A whole program that ended before tracewalk attached, or before it next asked
  for new ones, which it does every few milliseconds.

For the first two, tracewalk says that the program's last events may be missing. It
cannot tell whether they are, and says so after a backlog too. The third leaves no
sign. The relay's own files have everything, and per-user buffers, LTTng's default,
have none of these losses.

*The relay's protocol has no authentication and no encryption.* Whoever can reach
its viewer port can read every live session, and whoever is on the path can read
and change the events. Leave that port on the loopback address, and reach it
through a tunnel:

; example: elsewhere
```
ssh -N -L 5344:localhost:5344 relay-host &
tracewalk net://localhost
```

# ORDER AND LATENESS

An event is shown once every stream has vouched that it has nothing earlier. A
relay's idle streams do that at each tick of the session's live timer. A file
vouches only for the time of its last event. A stream that stays silent is waited
for this long:

[[ A relay's
:< Twice the live timer and a second; and while its data is being fetched
|  A CTF file with packets
:  2 s
|  A capture, a log, ftrace's text
:  0.25 s

Events that come after that, or in a stream or trace that is new, may be _late_:
earlier than some that have been shown. The browser puts them in their place.
*print* writes them when they come, so their delta is negative. It warns once for
each of the first ten such streams, and gives the total at the end. A stream that
holds the others back for long is named, once. If the filter needs states, *print*
builds them again before it judges late events; what it has judged already stands.
With *--keep* it warns that it misses those whose states have been dropped.

Clocks of different machines are not aligned unless you give *--offset*. It may
name a trace that has yet to come.

# COMMANDS

## print

Follows with *--follow*, and a URL even without. It writes events as they come, in
any format, and exits with status 0 when the sources end, *--end* is passed,
*--limit* is reached or its reader goes away.

The first SIGINT (Ctrl-C), SIGTERM or SIGHUP stops the following. All that was
received is written, and then the program ends by that signal. A second one ends it
at once.

A time that needs the trace, such as _+2s_, _14:02_ or _end_, is read once there is
an event and the relay has been caught up with. So *--begin -5s* starts five seconds
before the newest event. In *--filter*, a field that no event type has yet is only a
warning.

*--sync* cannot be used while following, nor *--reverse* with *--follow*. On a URL
alone, *print --reverse* acts as the other commands do.

## The others

They take what the relay has now, and say that the session goes on. If the relay is
lost meanwhile, they answer for what came, and exit with status 1.

With *--follow* they wait for the sources to end, and then answer. After a first
signal they answer for what has come, and then end by that signal. A mistake that
only the events can show, such as a misspelt field, is found at the end; *--save*
keeps them for another try.

# KEEPING AND SAVING

*--keep* _LIMIT_
	Drop old events from a relay's spool, and old states with them. _LIMIT_ is a
	duration of at least 1 s, such as _10min_; a size of at least 1 MB, such as
	_2GB_; or both, as in _10min,2GB_, when the tighter one holds. kB, MB, GB and TB
	count in thousands; KiB, MiB, GiB and TiB, or K, G and T, in 1024s. A bare _m_ or
	_M_ is refused: write _min_ or _MB_.

	Events go a part of the limit at a time, so somewhat more than the duration
	remains, and somewhat less than the size. Those near a bookmark stay, and so do
	those that *print* has yet to write, however much room that takes. A command
	whose answer lacks dropped events says what it covers. The size is that of the
	events; their states take room besides, in proportion.

	The gap after a bookmark's events is listed as dropped, and not counted as a loss.
	There are no states before it. In a folder that *--save* left, it reads as lost
	packets.

	Files that you named are never changed; only their states are dropped.

*--save* _DIR_
	Put the spool in _DIR_, which must be new or empty, and leave it there. With
	several sources, each gets a folder in it. With *--keep*, only what is kept
	remains.

With neither, the browser and the other commands keep everything until they end.
*print* keeps at most 128 MiB of what it has written, so it can run for days, unless
its filter needs states; give that one a *--keep*.

# EXAMPLES

Watch a program:

; example: lttng endless
```
lttng-relayd --daemonize
lttng create shop --live
lttng enable-event --userspace 'shop:*'
lttng start
./shop &
tracewalk --keep 10min net://localhost/host/$(hostname)/shop
```

Wait for the next slow query:

; example: lttng
```
$ tracewalk print --begin end --filter 'rows > 1000' --limit 1 \\
    net://localhost/host/$(hostname)/shop
[...] ... shop:query: { cpu_id = ... }, { rows = 1500 }
```

# LIBRARY

_tracewalk/live.h_ opens and polls live tracesets. _tracewalk/watch.h_ waits for
them, with callbacks or from a main loop. _tracewalk/request.h_ delivers ranges of
events in slices of time.

# SEE ALSO

*tracewalk*(1), *tracewalk-browser*(7), *tracewalk-control*(1), *tracewalk-record*(1),
*lttng-relayd*(8),
*tracewalk-limits*(7)
