# Threads and interrupts of the Zephyr RTOS, from CONFIG_TRACING_CTF. Its events name no CPU, so there is one.
version: 1
needs: [thread_switched_in, thread_switched_out]

define:
  thread: threads/{thread_id}
  current: threads/{state(cpus/0/thread)}
  is_current: thread_id == state(cpus/0/thread)
  in_isr: state(isrs/0/nesting) == "ISR"

rules:
  # A new thread may have the address of one that has ended.
  - on: thread_create
    clear: $thread
    set:
      $thread/state: created

  # Without CONFIG_THREAD_NAME, or until it is given one, a thread's name is "unknown".
  - on: [thread_create, thread_info, thread_name_set, thread_switched_*, thread_ready]
    if: payload.name && payload.name != "unknown"
    set:
      $thread/name: "{payload.name}"
  - on: [thread_create, thread_switched_*, thread_ready]
    if: not (payload.name && payload.name != "unknown")
    set:
      $thread/name: "{state($thread/name) | hex(thread_id)}"

  - on: thread_priority_set
    set:
      $thread/priority: "{prio}"

  # A switch gives no reason, so a running thread's _next notes what earlier events said that it would become.
  - on: "*_blocking"
    set:
      $current/_next: blocked
      $current/wait: "{name}"
  - on: semaphore_take_blocking
    set:
      $current/wait: semaphore {hex(id)}
  - on: mutex_lock_blocking
    set:
      $current/wait: mutex {hex(id)}
  - on: "*sleep_enter"
    set:
      $current/_next: sleeping
  - on: "*sleep_exit"
    set:
      $current/_next: switched out

  - on: thread_pending
    set:
      $thread/_next: blocked
  - on: thread_suspend
    set:
      $thread/_next: suspended
  - on: thread_abort
    set:
      $thread/_next: ended
  - on: [thread_ready, thread_resume, thread_wakeup]
    clear: $thread/wait
    set:
      $thread/_next: ready
  - on: [thread_pending, thread_suspend, thread_abort, thread_ready, thread_resume, thread_wakeup]
    if: not ($is_current)
    set:
      $thread/state: "{state($thread/_next)}"

  - on: thread_switched_out
    clear: [cpus/0/thread, cpus/0/running]
    set:
      $thread/state: '{state($thread/_next) | "switched out"}'
  - on: [thread_switched_out, thread_abort]
    if: state($thread/state) == "ended"
    clear: $thread

  # The last thread is still current here only if its switch out is missing.
  - on: thread_switched_in
    clear: $thread/wait
    set:
      $current/state: switched out
      cpus/0/name: CPU 0
      cpus/0/thread: "{thread_id}"
      $thread/_next: switched out

  - on: isr_enter
    push:
      isrs/0/nesting: ISR
    set:
      isrs/0/name: ISR
      $current/state: interrupted
      cpus/0/running: ISR
  - on: [isr_exit, isr_exit_to_scheduler]
    pop: isrs/0/nesting

  # Some ports switch threads inside an interrupt.
  - on: thread_switched_in
    if: $in_isr
    set:
      $current/state: interrupted
      cpus/0/running: ISR
  - on: [thread_switched_in, isr_exit, isr_exit_to_scheduler]
    if: not ($in_isr)
    set:
      $current/state: running
      cpus/0/running: "{state($current/name)}"
  - on: [thread_switched_in, isr_exit, isr_exit_to_scheduler]
    if: state(cpus/0/running) ~ "^idle( [0-9]+)?$"
    set:
      $current/state: idle
      cpus/0/running: idle

keep: "*/name"

rows:
  - states: threads/*/state
    label: wait
    colours:
      running: user
      interrupted: interrupted
      ready: runnable
      blocked: blocked
      sleeping: blocked
      suspended: blocked
      idle: idle
    idle: [switched out, created]

  - states: cpus/*/running
    title: CPUs
    colours:
      ISR: interrupted
      idle: idle

  - stacks: isrs/*/nesting
    title: ISRs
    colours:
      ISR: interrupted
