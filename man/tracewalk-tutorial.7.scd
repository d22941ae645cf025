tracewalk-tutorial(7)

# NAME

tracewalk-tutorial - a first walk through a trace, from a stall to its cause

# OPENING THE DEMO

The demo is 2.4 seconds of a small web shop: a kernel trace, a trace of the
shop's own events, and its log. One of its 300 requests was slow.

```
tracewalk --demo --clock-gmt
```

For a trace of your own, give its directory in place of *--demo*. The other
option shows times in UTC, as this page does.

From the top, the screen has a header, an overview of how dense the events are,
a timeline with a row for each thread, and the list of events beside the current
one's fields. The last line shows the keys that matter most. In the timeline, a
line is a thread at work, and dots are a thread that waits. One worker has a gap:

; example: screen
```
worker-1  202 ...━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━
worker-2  203 ...━━━━━━━━━━━━━━━━━━━━······━━━━━━━━━━━━━
```

The arrows move, Tab goes to the next pane, and *w a s d* zoom and pan. *?* lists
every key. The demo opens where you last left it.

# WHAT WAS SLOWEST

Press *L*. Every kind of thing that begins and ends is measured. Requests take
7 ms, but not the longest:

; example: screen
```
kind           count    total    median       p99   maximum
shop:request     300  2.547 s  7.421 ms  8.871 ms  317.9 ms
```

Press *Enter* to list the requests, and *Enter* again to go to the first. The
timeline zooms to it. Its thread was on a CPU for less than a millisecond:

; example: screen
```
duration▾   id  thread    tid    on-CPU   waiting
 317.9 ms  184  worker-2  203  747.3 µs  317.2 ms
```

# WHY

Press *y*. Each wait is listed with what ended it, and under that, what the
thread that ended it had been doing:

; example: screen
```
request 184 took 317.9 ms because worker-2 waited on a futex ...

worker-2     203  310.1 ms  in futex            woken by logrotate
└ logrotate  205  75.12 ms  in clock_nanosleep  woken by a timer
```

So worker-2 wanted a lock that logrotate held. Press *Down* to see what logrotate
did meanwhile. It slept, four times:

; example: screen
```
Meanwhile: 296.5 ms blocked in clock_nanosleep (4 times), ...
```

# A BOOKMARK

Press *Esc* to close the table. The request is still selected, so press *m*, type
*stall* and press *Enter* to bookmark it. Then *b* lists the bookmarks:

; example: screen
```
stall   08:35:25.529407055   317.9 ms
```

It is saved at once, and follows the trace if that is moved or copied.

# A FILTER

When did logrotate, thread 205, wait for the disk? Press *Esc*, then *f*, type *tid == 205 && name ~ "fsync"* and
press *Enter*. The list now has only the two ends of those calls, and the overview
marks them:

; example: screen
```
8 matches
08:35:25.609001857 1 syscall_entry_fsync logrotate
```

An empty filter lists everything again. */* searches without hiding anything, and *t*
goes to a time, such as _08:35:25.6_, _50%_ or _@stall_. *q* quits.

# THE SAME FROM A SCRIPT

Whatever the browser shows, a subcommand can print. In the browser, *p* gives the
command for what is on the screen.

```
$ tracewalk slowest --demo --spans shop:request --limit 1
...
shop:request  184  203  worker-2  ...  317.9 ms  747.3 µs  317.2 ms
$ tracewalk why --demo --thread 203 --begin @stall --end @stall
worker-2 waited 310.1 ms on a futex until logrotate woke it.
...
$ tracewalk count --demo --filter 'tid == 205 && name ~ "fsync"'
8
```

Text is for people. For a program, ask for JSON lines or CSV:

```
$ tracewalk state --demo --key threads/203/syscall --at +1.7s \\
    --format json
{"key": "threads/203/syscall", "value": "futex", "begin_ns": ...}
```

# RECORDING YOUR OWN PROGRAM

This needs LTTng; on Debian, the packages lttng-tools and liblttng-ust-dev. Save
this as _hello.c_:

; example: file hello.c
```
#include <lttng/tracef.h>

int main(void)
{
    for (int i = 1; i <= 3; i++)
        lttng_ust_tracef("step %d", i);
}
```

*record* starts what LTTng needs, runs the program, and tidies up. Without
*--no-browser*, you watch the events as they come.

; example: lttng
```
$ cc hello.c -llttng-ust -o hello
$ tracewalk record --no-browser --output hello-trace -- ./hello
...
Recorded ... events. To open the trace: tracewalk hello-trace
$ tracewalk print hello-trace --filter step
... lttng_ust_tracef:event: ... msg = "step 1" }
... lttng_ust_tracef:event: ... msg = "step 2" }
... lttng_ust_tracef:event: ... msg = "step 3" }
```

Tracepoints of your own (*lttng-ust*(3)) have names and typed fields. Call two of
them _app:job_begin_ and _app:job_end_, and *L* measures the jobs. The threads' rows
and *y* need the kernel's events too, which *record --kernel* adds.

# SEE ALSO

*tracewalk*(1), *tracewalk-browser*(7), *tracewalk-filters*(7), *tracewalk-record*(1)
