# No colours: for NO_COLOR, and terminals that have none. A role that is not named is plain.
version: 1
roles:
  strong: bold
  header: reverse
  header-name: bold
  focused-title: bold reverse
  key: bold
  warning: bold
  error: bold
  match: bold underline
  current-row: reverse
  unfocused-row: bold
  field-name: dim
  type: dim

  window: bold
  cursor: bold
  selection: underline
  bookmark: bold
  loss: bold
  damage: bold
  idle: dim
  wakeup: bold
  graph-range: dim
  provisional: dim
