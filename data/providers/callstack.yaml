# Call stacks of programs built with -finstrument-functions and run with liblttng-ust-cyg-profile.so or
# liblttng-ust-cyg-profile-fast.so preloaded.
version: 1
needs: lttng_ust_cyg_profile:func_entry | lttng_ust_cyg_profile_fast:func_entry

define:
  # Without the vtid context, threads cannot be told apart and share a stack.
  thread: 'callstacks/{tid | pid | "all"}'
  function: "{symbol(addr) | hex(addr)}"

rules:
  - on: [lttng_ust_cyg_profile:func_entry, lttng_ust_cyg_profile_fast:func_entry]
    set:
      $thread/name: "{comm}"
    push:
      $thread/stack: $function

  # By name, since longjmp() leaves frames with no exit, and a function may have begun before the trace did.
  - on: lttng_ust_cyg_profile:func_exit
    pop:
      $thread/stack: $function

  - on: lttng_ust_cyg_profile_fast:func_exit
    pop: $thread/stack

keep: [callstacks/*/name]

rows:
  - title: call stacks
    stacks: callstacks/*/stack
    name: name
