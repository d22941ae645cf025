# The default keys, with Vim's motions, jump list and window commands.
version: 1
extends: default
keys:
  g g: first
  ctrl-d: page-down
  ctrl-u: page-up
  ctrl-e: next-event
  ctrl-y: previous-event
  ctrl-o: back
  # Ctrl-I is Tab to a terminal.
  tab: forward
  "?": search-back
  "`": jump
  ctrl-w w: next-pane
  ctrl-w ctrl-w: next-pane
  ctrl-w W: previous-pane
  ctrl-w k: view timeline
  ctrl-w j: view events
  ctrl-w h: view events
  ctrl-w l: view fields
  ctrl-w o: maximise
  ctrl-w +: grow-top
  ctrl-w -: shrink-top
  ctrl-w c: close
  ctrl-x: nudge-earlier
  ctrl-a: nudge-later
  Z Z: quit
views:
  traces:
    d d: remove-trace
  timeline:
    z a: fold-row
    z i: fold-all
  fields:
    z a: open
    z o: right
    z c: left
