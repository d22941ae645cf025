# ROS 2, as recorded by ros2_tracing or CARET: when each callback ran, and what each executor thread did.
#
# Events name things by their addresses in a process. Start-up events tie a callback to a subscription, timer
# or service, and that to a node; their order varies, so the chain is followed when the callback runs.
version: 1
needs: [ros2:callback_start, ros2:callback_end]

define:
  process: _processes/{pid | 0}
  links: $process/callbacks/{callback}
  source: $process/sources/{state($links/handle)}
  node: "{state($process/nodes/{state($source/node)})}"
  callback: callbacks/{pid | 0}-{hex(callback)}
  thread: executors/{tid | pid | 0}

rules:
  - on: ros2:rcl_node_init
    set:
      $process/nodes/{node_handle}: "{namespace}/{node_name}"
  - on: ros2:rcl_node_init
    if: namespace == "/"
    set:
      $process/nodes/{node_handle}: /{node_name}

  - on: ros2:rcl_subscription_init
    set:
      $process/sources/{subscription_handle}/kind: subscription
      $process/sources/{subscription_handle}/name: "{topic_name}"
      $process/sources/{subscription_handle}/node: "{node_handle}"
  - on: ros2:rclcpp_subscription_init
    set:
      $process/subscriptions/{subscription}: "{subscription_handle}"

  - on: ros2:rcl_service_init
    set:
      $process/sources/{service_handle}/kind: service
      $process/sources/{service_handle}/name: service {service_name}
      $process/sources/{service_handle}/node: "{node_handle}"

  - on: ros2:rcl_timer_init
    set:
      $process/sources/{timer_handle}/kind: timer
      $process/sources/{timer_handle}/name: timer {duration(period)}
  - on: ros2:rclcpp_timer_link_node
    set:
      $process/sources/{timer_handle}/node: "{node_handle}"

  # Early releases give a subscription's handle here, and have no rclcpp_subscription_init.
  - on: ros2:rclcpp_*_callback_added
    set:
      $links/subscription: "{subscription}"
      $links/handle: "{timer_handle | service_handle | subscription_handle}"
  - on: ros2:rclcpp_callback_register
    set:
      $links/symbol: "{payload.symbol}"

  # The runs are kept in stacks, because a callback can run in two threads at once, or spin an executor itself.
  - on: ros2:callback_start
    set:
      $links/handle: "{state($process/subscriptions/{state($links/subscription)}) | state($links/handle)}"
      $callback/name:
        - $node {state($source/name)}
        - "{comm} {state($source/name)}"
        - "{state($source/name) | state($links/symbol)}"
        - "{comm} {hex(callback)}"
        - "{hex(callback)}"
      $callback/node: $node
      $callback/symbol: "{state($links/symbol)}"
      $callback/status: '{state($source/kind) | "callback"}'
      $thread/status: executing
      $thread/callback: "{state($callback/name)}"
    push:
      _runs/$callback: "{state($callback/status)}"
      _runs/$thread: "{state($callback/name)}"

  - on: ros2:callback_end
    pop: [_runs/$callback, _runs/$thread]
    set:
      $callback/status: "{state(_runs/$callback)}"
      $thread/callback: "{state(_runs/$thread)}"
  - on: ros2:callback_end
    if: not state(_runs/$thread)
    clear: $thread/status

  - on: ros2:rclcpp_executor_wait_for_work
    set:
      $thread/status: waiting
  - on: ros2:rclcpp_executor_get_next_ready
    set:
      $thread/status: selecting
  - on: ros2:rclcpp_executor_execute
    set:
      $thread/status: taking
  - on: [ros2:callback_start, ros2:rclcpp_executor_wait_for_work]
    set:
      $thread/name: "{comm}"

keep: [_processes/*, callbacks/*/name, callbacks/*/node, callbacks/*/symbol, executors/*/name]

rows:
  - title: callbacks
    states: callbacks/*/status
    colours:
      subscription: series-1
      timer: series-2
      service: series-3
      callback: series-4
  - title: executors
    states: executors/*/status
    name: name
    label: callback
    spans: ros2:callback_start
    colours:
      executing: user
      taking: syscall
      selecting: runnable
      waiting: blocked
