# The default keys. tracewalk-config(5) explains the format.
version: 1
keys:
  j: down
  down: down
  k: up
  up: up
  h: left
  left: left
  l: right
  right: right
  pgdn: page-down
  space: page-down
  ctrl-f: page-down
  pgup: page-up
  ctrl-b: page-up
  g: first
  home: first
  G: last
  end: last
  enter: open
  J: next-event
  K: previous-event

  t: goto
  "[": back
  alt-left: back
  "]": forward
  alt-right: forward
  w: zoom-in
  "+": zoom-in
  s: zoom-out
  "-": zoom-out
  a: pan-left
  d: pan-right
  "0": zoom-to-all
  v: select
  V: zoom-to-selection
  W: follow

  ".": next-change
  ",": previous-change
  x: select-state
  X: zoom-to-state
  c: next-rows
  o: find-row
  O: edit-row-filter
  i: toggle-idle-rows
  R: order-rows
  P: pin-row
  e: fold-row
  E: fold-all
  "#": graph
  r: toggle-raw

  f: edit-filter
  F: follow-thread
  /: search
  "\\": search-back
  n: next-match
  N: previous-match
  C: column

  B: states
  T: types
  S: stats
  L: slowest
  y: why

  ctrl-t: tracing

  I: traces
  A: align
  "<": nudge-earlier
  ">": nudge-later
  "&": same-moment

  p: command-line
  Y: copy-event
  "@": copy-time

  m: mark
  M: mark-state
  "'": jump
  "}": next-bookmark
  "{": previous-bookmark
  b: bookmarks

  tab: next-pane
  shift-tab: previous-pane
  z: maximise
  "|": toggle-side
  ")": grow-top
  "(": shrink-top
  esc: close
  ":": prompt
  "?": help
  f1: help
  ctrl-l: redraw
  ctrl-z: suspend
  q: leave
  ctrl-c: quit

views:
  bookmarks:
    r: rename-bookmark
    e: edit-note
    x: delete-bookmark
    delete: delete-bookmark
  fields:
    "=": keep-value
    "!": exclude-value
    "*": seek-value
    c: value-column
    "#": value-graph
  states:
    /: find-state
    backspace: all-states
    ",": interval-begin
    ".": interval-end
    x: select-interval
    X: zoom-to-interval
    "=": set-state
    delete: unset-state
  traces:
    a: add-trace
    space: hide-trace
    x: hide-trace
    D: remove-trace
    delete: remove-trace
    o: edit-offset
    S: sync
    u: reset-alignment
    U: reset-all-alignments
  tracing:
    space: toggle-tracepoint
    x: toggle-tracepoint
    f: filter-tracepoint
    e: enable-tracepoints
    E: disable-tracepoints
    a: add-tracepoint
    c: attach-probe
    n: create-session
    w: watch-session
    s: start-session
    p: pause-session
    S: stop-session
    o: snapshot-session
    D: destroy-session
    delete: destroy-session
  types:
    space: hide-type
    x: hide-type
    o: solo-type
    a: show-all-types
    /: find-type
    s: sort
    r: reverse-sort
  stats:
    b: stats-by
    s: sort
    r: reverse-sort
  slowest:
    esc: span-kinds
    backspace: span-kinds
    h: span-kinds
    left: span-kinds
    s: sort
    r: reverse-sort
  why:
    s: sort
    r: reverse-sort
  help:
    /: find-help
