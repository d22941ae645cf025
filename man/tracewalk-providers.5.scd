tracewalk-providers(5)

# NAME

tracewalk-providers - rules that turn a trace's events into states and timeline rows

# DESCRIPTION

A provider is a YAML file that says what events mean: which keys they change, and how those keys are drawn.
Its states can be used wherever the built-in ones can: on the timeline, in the states view, by *tracewalk
state*, and through *state()* in a filter.

Providers are read from three places. A provider's name is its file's, without _.yaml_, and a later one
replaces an earlier one of the same name.

. Those that come with tracewalk: *zephyr*, *zephyr-calls*, *ros2*, *callstack* and *demo*. The Linux kernel's, *linux*, is
  built in.
. _$XDG_CONFIG_HOME/tracewalk/providers/\*.yaml_.
. *--provider* _FILE_, which may be repeated.

Every provider whose *needs* the traces meet is used. One given with *--provider* must fit: it is an error if
the traces lack what it needs, or a field that it reads. To switch a provider off, replace it with one that has
*rules: []*.

# EXAMPLE

The demo's web shop records *shop:state* when a worker thread changes what it is doing, and events around each
request. This is _demo.yaml_:

; example: file demo.yaml
```
version: 1
needs: shop:state

define:
  worker: workers/{tid}

rules:
  - on: shop:state
    set:
      $worker/state: "{state}"
      $worker/name: "{comm}"

  - on: shop:request_begin
    set:
      $worker/request: "{method} {path}"

  - on: shop:request_end
    clear: $worker/request
    add:
      $worker/served: 1

  - on: shop:queue_depth
    set:
      queues/requests/depth: "{depth}"

keep: workers/*/name

rows:
  - states: workers/*/state
    name: name
    label: request
    colours:
      PARSING: series-1
      QUERYING: series-2
      RENDERING: series-3
      COMMITTING: series-4
    idle: [IDLE, STOPPED]

  - graphs: queues/*/depth
    unit: requests
```

The first rule gives each thread a folder of keys, and copies the event's field *state* into one. The next two
hold the request in hand, as text made of two fields, and count those served. The first entry of *rows* draws a
row for each worker, with its request written in the spans; the second draws the queue as a graph.

To try a provider, ask for its keys. Then give the browser the same *--provider* to see its rows.

```
$ tracewalk state --demo --provider demo.yaml \\
    --key 'workers/203/*' --at +1.7s
Key                  Value           Begin ...
workers/203/name     worker-2        ...
workers/203/request  POST /checkout  ...
workers/203/served   45              ...
workers/203/state    COMMITTING      ...
```

# THE FILE

*version*
	1. Required.

*needs*
	The events that a trace must declare: a name, or a list of which all are needed. *\** is a wildcard, and
	*a | b* is either. Without it, the provider is used if any of its rules applies.

*define*
	Abbreviations. After *thread: threads/{tid}*, *$thread* stands for that text in any key, value or
	condition, and in later abbreviations. *$$* is a dollar sign.

*rules*
	A list; see *RULES*. Required.

*keep*
	Keys that lost events leave alone; see *LOST EVENTS*.

*rows*
	A list; see *ROWS*.

# RULES

For each event, the rules run from first to last, and a rule's actions in the order written. Each sees what the
earlier ones did.

*on*
	An event's name, or a list of them. *\** is a wildcard.

*if*
	A condition, as in *tracewalk-filters*(7). The key in *state("...")* may hold placeholders. A rule needs
	*on*, *if* or both.

*set*
	Lines of _KEY_: _VALUE_.

*clear*
	A key, or a list of them, to leave without a value. Keys beneath it are cleared too.

*add*
	Lines of _KEY_: _NUMBER_, such as *1*, *-1*, *"{size}"* or *"-{size}"*. A key with no value counts as 0.

*push*
	Lines of _KEY_: _VALUE_. The stack's frames are the keys _KEY_/0, _KEY_/1 and so on, outermost first. Frames
	beyond 1024 are not shown.

*pop*
	A stack's key, or a list of them, to drop the top frame. Or lines of _KEY_: _VALUE_, to drop the innermost
	frame that has the value and all above it. With no such frame, nothing happens.

# KEYS AND VALUES

Both are text with placeholders in braces: *workers/{tid}/state*, *"order {id} of {customer}"*. YAML needs quotes
around text that begins with a brace, a star or *!*, and around any with braces inside *[ ]*. *{{* and *}}* outside a placeholder are plain braces. A placeholder holds:

_FIELD_
	Any value of the filter language: *size*, *items[0].len*, *flags & 3*, *cpu*, *"text"*. An enumeration gives
	its label. *name*, *tid*, *pid* and *comm* are the built-ins; a field of such a name is *payload.name*.

*tid*, *pid*, *comm*
	From the event's context (*tid* or *vtid*, *pid* or *vpid*, *procname*), or else from the keys
	*cpus/N/thread*, *threads/TID/pid* and *threads/TID/name*.

*state(*_KEY_*)*
	The key's value now, or a stack's top frame; it may be an earlier provider's.
	The key may hold placeholders, so look-ups can be chained:
	*{state(\_nodes/{state(\_timers/{handle}/node)}/name)}*.

*hex(*_X_*)*, *duration(*_X_*)*, *number(*_X_*)*
	A number as *0x1f*; nanoseconds as *1.5 ms*; an enumeration as its number.

*symbol(*_X_*)*
	The name of the function at an address in the event's process. It has no value if none is known.

_X_ *|* _Y_
	The first that has a value: *{symbol(addr) | hex(addr)}*.

A value that is one placeholder keeps its type, and one written as a number is a number. Any other is text.
A value may also be a list, which means the first entry whose placeholders all have values.

If a placeholder in a key has no value, the action is skipped. If the value has none, *set* clears the key, and
*push* and *add* give *unknown*.

Keys belong to the event's host. Those with a part that begins with *\_* are the provider's own notes: rules can
read them, but they have no history and are not shown.

# LOST EVENTS

Where a trace that the rules read has lost events or is damaged, every key that has a value becomes *unknown*
until a rule sets it again. Adding to it leaves it unknown, and so is a value made of it. A placeholder finds
no value in it, and a condition finds *"unknown"*. A stack
becomes the one frame *unknown*, until the next *push* or *pop*.

Between two recordings of one host, such keys have no value; nor after its last
event, while the provider reads other hosts' traces that go on.

List under *keep* the keys that a loss cannot make wrong, such as names: *keep: [workers/\*/name, \_nodes/\*]*.

# ROWS

Each entry is a group of timeline rows, one for each _ID_ that the *\** stands for. It has one of:

*states*: _FOLDER_/\*/_KEY_
	Spans, coloured by value.

*stacks*: _FOLDER_/\*/_KEY_
	A flame chart of a key that is pushed and popped.

*graphs*: _FOLDER_/\*/_KEY_
	A graph of a number.

It may also have:

*title*
	What the rows are, in the plural. The default is _FOLDER_.

*name*
	The key beside _KEY_ that holds the row's name. The default is *name*, or failing that the _ID_.

*label*
	The key beside _KEY_ whose values are written in wide spans.

*spans*
	The name of an event, for rows whose _ID_ is a thread's. A span (*tracewalk-spans*(7)) that begins at such an
	event is called by the *label* that its thread's row then has. Finding those spans takes a pass for the states.

*colours*
	Lines of _VALUE_: _ROLE_, in the legend's order. The theme's roles for states are *user*, *syscall*,
	*interrupted*, *softirq*, *runnable*, *blocked*, *idle*, *unknown*, *warning*, *error*, and *series-1* to
	*series-8*. Other values get one of the series. The first six values coloured *blocked* or *idle* each
	have a mark of their own.

*idle*
	A list of the values in which a row is doing nothing, for hiding and sorting rows. So are those coloured
	*blocked* or *idle*.

*unit*
	Of a graph's numbers: *bytes*, *ns*, *Hz*, or any word.

# CALL STACKS

*callstack* is for programs built with *-finstrument-functions* and run with _liblttng-ust-cyg-profile.so_, or
its _-fast_ variant, preloaded. Record the *vpid*, *vtid* and *procname* contexts too: without *vtid*, threads
share one stack. Functions are named as in *tracewalk-symbols*(7), or else by address.

*callstacks/*_TID_*/stack/*_DEPTH_
	The function at that depth, from 0.

*callstacks/*_TID_*/name*
	The thread's name.

An exit also ends the frames above its function's, as after *longjmp*(3); the fast variant does not say which
function exits, so it ends one frame. Calls that began before the trace, or before lost events, are not shown,
and depths count from the first call that is.

# ROS 2

*ros2* is for traces from ros2_tracing or CARET. It has a row for each callback that ran, and one for each
executor thread. Start tracing before the nodes: the events that name things occur only at start-up, and without
them a callback is called by its address.

*tracewalk slowest* lists the longest runs by those names. To find a callback that came late, measure from each of
its starts to the next: give *name == "ros2:callback_start"* as both *--from* and *--to*, with *--key callback*.

*callbacks/*_PID_*-*_ADDRESS_*/status*
	While it runs, *subscription*, *timer*, *service*, or *callback* if its kind is not known.

*callbacks/*_PID_*-*_ADDRESS_*/name*, *node*, *symbol*
	As in _/listener /chatter_, _/talker timer 1 s_ or _/arm service /arm/home_; its node; its C++ function.

*executors/*_TID_*/status*
	*waiting* for work, *selecting* the next, *taking* its message, or *executing* a callback. Traces without the
	*rclcpp_executor* events have only the last.

*executors/*_TID_*/callback*, *name*
	The name of the callback that the thread is in; the thread's name.

# ZEPHYR

*zephyr*
	For Zephyr's CTF tracing, on one CPU. *threads/ID/state* is *running*, *interrupted*, *ready*, *blocked*,
	*sleeping*, *suspended*, *created*, *idle* (the idle thread runs), or *switched out* where the trace gives
	no reason. Beside it are *name*, *priority* and *wait* (*semaphore 0x2001009c*). There are also
	*cpus/0/thread*, *cpus/0/running* (a thread's name, or *ISR*) and the stack *isrs/0/nesting*.

*zephyr-calls*
	For Zephyr's instrumentation subsystem: the stack *calls/ID/stack*. *--symbols* names the functions. Its
	events have no clock, so widths count events' bytes, not time.

# SEE ALSO

*tracewalk*(1), *tracewalk-filters*(7), *tracewalk-symbols*(7), *tracewalk-files*(5)
