# Call stacks from Zephyr's instrumentation subsystem. --symbols zephyr.elf names the functions.
version: 1
needs: [func_entry_with_context, func_exit_with_context]

define:
  calls: calls/{thread_id}
  function: "{symbol(callee) | hex(callee)}"

rules:
  - on: func_entry_with_context
    set:
      $calls/name: "{thread_name}"
    push:
      $calls/stack: $function

  - on: func_exit_with_context
    pop:
      $calls/stack: $function

keep: calls/*/name

rows:
  - stacks: calls/*/stack
    title: call stacks
