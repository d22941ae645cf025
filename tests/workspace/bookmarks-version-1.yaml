version: 1
bookmarks:
- name: "time"
  note: "two\nlines"
  begin_ns: 1000
  trace: "TRACE"
  revision: 1
  id: "0b0e1c1e-0000-4000-8000-000000000001"
- name: "range"
  begin_ns: 2000
  end_ns: 2500
  trace: "TRACE"
  revision: 3
  id: "0b0e1c1e-0000-4000-8000-000000000002"
- name: "event"
  begin_ns: 3000
  event:
    stream: "channel0_0"
    time_ns: 3000
    rank: 1
  trace: "TRACE"
  revision: 1
  id: "0b0e1c1e-0000-4000-8000-000000000003"
- name: "state"
  note: !!binary "Y2Fm6Q=="
  begin_ns: 4000
  end_ns: 9223372036854775807
  state:
    key: "threads/214/status"
    value: "blocked"
  trace: "TRACE"
  revision: 1
  id: "0b0e1c1e-0000-4000-8000-000000000004"
complete: true
