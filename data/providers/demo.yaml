# The workers of the demo's web shop. tracewalk-providers(5) goes through this file.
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
