# The default keys, with Emacs's motions, mark and window commands.
version: 1
extends: default
keys:
  ctrl-n: down
  ctrl-p: up
  ctrl-b: left
  ctrl-f: right
  ctrl-v: page-down
  alt-v: page-up
  alt-<: first
  alt->: last
  alt-n: next-event
  alt-p: previous-event
  alt-f: next-change
  alt-b: previous-change
  ctrl-s: search
  ctrl-r: search-back
  alt-w: copy-event
  alt-g: goto
  alt-,: back
  ctrl-space: select
  ctrl-x r m: mark
  ctrl-x r b: jump
  ctrl-x r l: bookmarks
  ctrl-x o: next-pane
  ctrl-x 1: maximise
  ctrl-x ^: grow-top
  ctrl-x b: view
  ctrl-x ctrl-b: traces
  ctrl-x ctrl-f: add-trace
  ctrl-x <: nudge-earlier
  ctrl-x >: nudge-later
  ctrl-x $: fold-all
  alt-s o: edit-row-filter
  ctrl-x w: follow
  ctrl-g: close
  alt-x: prompt
  ctrl-x ctrl-c: quit
views:
  traces:
    ctrl-x k: remove-trace
  help:
    ctrl-s: find-help
