tracewalk-logs(5)

# NAME

tracewalk-logs - text logs as traces, and the files that define their formats

# DESCRIPTION

A text log whose lines have times is a trace like any other: it merges with the rest, and filters, bookmarks,
providers and stepping back work on it. It is bisected in place, so its size does not delay opening or jumping.

```
$ tracewalk print --demo app.log --filter rotating --limit 1
[08:35:25.527933000] ... "rotating audit.log -> audit.log.1" }
```

The format is chosen from the first 16 KiB, or from the first MiB and the lines just after it if those have no
time. *--input-format* _NAME_ forces one, and *tracewalk formats* lists them.

*iso8601*
	_2026-03-01T14:02:07.151Z_, with a T or a space, a point or a comma, slashes or no marks in the date, and
	any zone or none; bare, in brackets, or after a level.

*syslog*, *syslog-rfc5424*
	_Mar 1 14:02:07 web1 sshd[214]: text_, with or without _<30>_ before it, and as BusyBox writes it; and RFC 5424.

*journal*, *journal-json*
	From *journalctl -o* *short-iso*, *short-iso-precise*, *short-full*, *short-unix* and *json*; and
	rsyslog's files with ISO times, also where these begin partway.

*dmesg*, *dmesg-ctime*
	_[ 12.345678] text_, and *dmesg -T*; both also with the prefixes of *-r* and *-x*.

*epoch*
	Seconds, milliseconds, microseconds or nanoseconds since 1970, told apart by their number of digits, from
	2001 to 2099; and ROS: _[INFO] [1772373727.151] [talker]: text_.

*jsonl*
	A JSON object to a line, with a time under *time*, *timestamp*, *ts*, *@timestamp* or the like.

*access*, *apache-error*, *audit*
	The common and combined access logs of nginx, Apache and others; Apache's error log; and auditd's.

*cri*, *compose*
	Containers' output, from containerd or CRI-O and from *docker compose logs -t*. Docker's own files are *jsonl*.

*zephyr*, *esp-idf*, *logcat*
	_[00:00:01.234,567] <inf> net: text_; _I (312) wifi: text_; and Android's *-v threadtime* and *-v time*.

*glog*, *ruby*, *bracketed*, *day-month*
	glog and klog; Ruby's Logger; env_logger and Celery; and _01-Mar-2026 14:02:07_, as from Tomcat.

A date such as 01/03/2026 can be read in two ways, so it needs a format of your own. A time of day with no date,
which is logback's default, is not read; a format with the layout *%U* reads it as time since midnight.

A log has one format. Lines whose times are in another count as lines with none, with a remark if one is within
16 KiB of either end.

# EVENTS

A line with a time begins an entry. Lines with none, such as a stack dump, are added to the *message* of the
entry before; a title goes with the first.

An entry's level is its *loglevel* and gives its name: *log:emergency*, *log:alert*, *log:critical* (also
FATAL), *log:error*, *log:warning*, *log:notice*, *log:info*, *log:debug* or *log:trace*. With no level it is
*log:entry*. A level is looked for among the first words after the time.

Where a line has them, *host*, *procname*, *pid* and *tid* are its context, so that *pid*, *tid* and *comm*
work in filters. A leading _[name]_ is the field *source*. A field that an entry lacks is left out of text, is
null in JSON, and makes a comparison false.

In JSON Lines the other keys are fields too, and objects nest: *http.status >= 500*. Characters that a filter
cannot spell become underscores, and an array, or a key with values of several kinds, is text. Keys are learnt
from the whole of a log up to 2 MiB, and from 16 samples of a larger one, up to about 500 of them. What no field
holds is kept, as JSON, in *extra*.

CRLF, CR, a BOM, invalid UTF-8, NULs and a missing last newline change nothing. Colour codes are dropped from
fields. UTF-16 is read up to 256 MiB. An entry is cut, with a notice, after 128 MiB.

# TIMES

A time's uncertainty is the finest resolution that the log writes. What a log leaves out is assumed, and
*tracewalk info* says what and from where. Bookmarks stay on their lines when that changes, unless a leap day or
a change of summer time then falls differently within the log.

Year
	*--log-year*, which is that of the first entry; else the one that puts the log nearest to its own entries
	with years, or to another trace; else the latest in which it ends by the file's date. When the month goes back by four or more, as from
	December to January, a new year has begun.

Zone
	*--log-zone*; else the offset that an LTTng trace or another log states; else the local zone. When the time
	steps back in the hour that repeats at the end of summer time, that hour's second pass has begun.
	Abbreviations with one usual meaning, such as CET and PST, are understood.

Boot
	Times since boot are put on the clock of an LTTng kernel trace that is opened with them, unless there are
	traces of several boots. The kernel stamps its messages with a clock that is not slewed, so after a long
	uptime they may need an *--offset*. After a reboot, entries keep the file's order: they show their times as
	written, but are found and drawn as if each boot followed the last. A kernel trace is taken to be of the
	last boot, and the earlier ones are then shown just before it.

Host
	That of the first entry to name one; else that of the other traces, if they agree.

Entries that are out of order by up to a minute keep the file's order and show their times as written. A
jump, *--begin* and *--end* take such an entry to be as late as those before it; a filter on *time* is exact. At a
larger step back that none of the above explains, a new stream begins and is merged in by its times, with a
remark; this happens up to 63 times. A log of up to 4 MiB is searched whole for such steps, and a larger one at
128 places. Around a step that is missed, entries keep the file's order: all are there, but a jump or a range
of times may pass some by. That is also so for a log with its newest entries first.

# FOLLOWING

With *--follow*, a line counts once it has its newline. The last entry is shown when the next begins, or when
the writer has paused for 100 ms. Lines that come for it after that still join its message, and a remark repeats
them for those who have read on. JSON's new keys become fields until the log has 2 MiB, and then go in *extra*.

A log that is rotated, by renaming it within its folder or by *copytruncate*, is followed under both names, as
two traces. A copy is found if its name is like _app.log.1_, _app.log-20260301_, _app.1.log_ or
_app-2026-03-01.log_. A rotated file is dropped when it is removed or compressed, along with any lines of it that
were yet to be read. Files that were rotated before following began are read only if they are named.

# DEFINING A FORMAT

A format is a YAML file in _$XDG_CONFIG_HOME/tracewalk/logs/_, named after its file. It replaces a shipped one
of that name. A mistake in any is an error, with its file, line and cause, whenever a log is opened. Take this
log, _door.log_:

; example: file door.log
```
01/03/2026 14:02:07 door=3 opened by night shift
01/03/2026 14:02:19 door=7 forced
```

With this as _logs/doors.yaml_, it opens, and *door* is a number:

; example: file .config/tracewalk/logs/doors.yaml
```
version: 1
summary: The door controller
time: '%d/%m/%Y %T'
pattern: 'door=(?<door>\\d+) '
types:
  door: integer
```

```
$ tracewalk formats | grep doors
...doors ... The door controller...
$ tracewalk print door.log --filter 'door > 5' --no-delta
[14:02:19.000000000] log:entry: { door = 7, message = "forced" }
```

*version*
	1.

*summary*
	What *tracewalk formats* says of it.

*time*
	A layout, or a list of them to try in turn. For a pattern's *time* group and for JSON, the default is *%i*
	and *%s*.

*also_time*
	More layouts, which are read like those but do not count when the format is chosen.

*pattern*
	A Perl-compatible regular expression over bytes, whose named groups become fields. With a group named
	*time*, it is matched at the start of each line, and the lines that match begin entries. Without one, an
	entry is a line that begins with a *time* layout, and the pattern is for what follows the time and any
	level. That is several times faster, as it is then matched only when fields are needed, provided that it has
	no *level* group. An entry that it does not match has only a message.

	The groups *level*, *message*, *host*, *comm*, *pid* and *tid* have the meanings above. With no *message*,
	that is what follows the match. With a *time* group, only a *level* group gives a level.

*json*
	In place of *pattern*: for *time*, and for any of those six names, the key or the list of keys that hold it.
	Where a line has several, the one listed first counts.

*types*
	*integer*, *float* or *string* for each field named. A group is otherwise a string. Text that is no such
	number leaves the field out.

*priority*
	Of the formats that suit a log at least half as well as the best, the one with the highest is used. The
	default is 100, and the shipped ones have up to 30.

## Layouts

A space stands for any number of blanks, and other characters for themselves.

[[ *%i*
:[ An ISO 8601 date and time, with any fraction and zone
|  *%F*, *%T*
:  2026-03-01; 14:02:07, with any fraction
|  *%Y*, *%y*, *%m*, *%d*
:  Year, year in two digits, month, day
|  *%b*, *%a*
:  A month's English name; a weekday's name
|  *%H*, *%M*, *%S*
:  Hour, minute; second, with any fraction
|  *%f*
:  The digits of a fraction
|  *%p*
:  AM or PM, after the hour
|  *%z*
:  A zone, if there is one
|  *%s*, *%u*
:  Time since 1970; seconds, with a fraction, since boot
|  *%U*, *%K*
:  Since boot: 26:00:01, with any fraction; milliseconds
|  *%L*, *%P*
:  A level's name; syslog's priority number
|  *%\**
:  Up to 64 bytes, as far as the layout's next character
|  *%%*
:  A percent sign

# SEE ALSO

*tracewalk*(1), *tracewalk-filters*(7), *tracewalk-clocks*(7), *tracewalk-providers*(5)
