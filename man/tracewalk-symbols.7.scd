tracewalk-symbols(7)

# NAME

tracewalk-symbols - names for addresses, errors, signals and thread states

# DESCRIPTION

The event list, its columns and the fields view show a name beside a number that
stands for something, as in _prev\_state=1 (sleeping)_, _ret=-2 (ENOENT)_,
_sig=17 (SIGCHLD)_ or _function=0xFFFFFFFF9AD58F10 (tick\_sched\_timer)_.

Call stacks and *slowest --spans function* name functions in the same way, and
providers do with *symbol()*. Filters compare the number, and *print* shows only
the number.

# NUMBERS

*prev_state*
	*runnable*, *preempted*, *sleeping*, *uninterruptible*, *killable*, *idle*,
	*stopped*, *traced*, *parked*, *zombie* or *dead*, by the versions of the kernel
	and tracer. The labels that LTTng 2.12 declares for it are wrong, and not shown.

Errors
	In a kernel trace, a negative *ret*, *error* or the like. In any trace, *errno*.
	The results of Zephyr's semaphores and mutexes.

Signals, soft interrupts
	*sig*, *signo* and *signum*; the *vec* of a soft interrupt.

Addresses
	Fields that hold code addresses, such as *ip*, *addr*, *call_site* and *function*;
	other hexadecimal fields from 0x10000 up; and an RTOS's *id* or *thread_id*, when
	it is the address of a variable.

Errors and signals have the numbers of x86, Arm, RISC-V and PowerPC. Some differ
on MIPS and SPARC.

# GIVING SYMBOLS

*--symbols* _FILE_ may be repeated. _FILE_ is one of:

- A copy of _/proc/kallsyms_, made as root during the boot that was traced; or
  _System.map_, if the kernel's addresses are not randomised.
- The output of *nm*, with any of *-A*, *-C*, *-D*, *-l*, *-n*, *-P* and *-S*.
- An ELF file, if tracewalk was built with libdw.

; example: elsewhere
```
sudo cat /proc/kallsyms > kallsyms
tracewalk --symbols kallsyms --symbols <(nm -C shop) my-session
```

When a call stack has bare addresses, the timeline's legend says so, and names a
listing in the first trace's directory or the one above. It is not used unless you give it.

C++ names are demangled if this machine has libstdc++.

# PROGRAMS AND LIBRARIES

Position-independent programs and shared libraries have other addresses in each
process. To name those, record where they are loaded:

; example: lttng
```
lttng create my-session --output my-session
lttng enable-event -u 'lttng_ust_statedump:*,lttng_ust_lib:*'
lttng add-context -u -t vpid -t vtid -t procname
```

A file given with *--symbols* is used for the binary that has its build id.
Failing that, it is for the binary whose name is the same up to the first dot
(_libz.nm_ for _libz.so.1_), or else for any program that it fits in size.
An ELF file from another build is not used, and gets a warning.
Addresses outside all known binaries are looked up as they are.

For other binaries tracewalk looks by itself, in this order:

. At the path in the trace.
. For separate debugging information, by build id or debug link, beside that
  path and under _/usr/lib/debug_.
. In the trace's directory and the five above it, for a file with the binary's
  name, the debug link's name, or the binary's name and _.nm_.

A file that is found must have the build id that the trace records. Where there
is none to compare, its size in memory must agree. tracewalk never uses the
network, and ignores *DEBUGINFOD_URLS*.

States are rebuilt when a given file changes, or a file found for a binary that
is loaded in about the first 4 MiB of a trace. After adding a file for one that
is loaded later, give it with *--symbols*, or clear the cache.

# SEE ALSO

*tracewalk*(1), *tracewalk-providers*(5), *tracewalk-spans*(7), *nm*(1), *lttng-ust-cyg-profile*(3),
*tracewalk-limits*(7)
