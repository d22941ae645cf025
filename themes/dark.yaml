# For a terminal with a dark background. tracewalk-config(5) explains the format.
version: 1
roles:
  text: default
  faint: 245/white
  strong: bold
  header: on 236/black
  header-name: bold 117/white
  border: 240/blue
  title: 250/white
  focused-title: bold 16/black on 117/cyan
  key: bold 117/cyan
  message: 150/green
  warning: 221/yellow
  error: bold 203/red
  match: bold underline 221/yellow
  current-row: on 238/blue
  unfocused-row: on 235/default

  time: 109/cyan
  event-name: 255/white
  field-name: 246/white
  number: 180/yellow
  string: 150/green
  label: 183/magenta
  type: 242/cyan

  density: 67/cyan
  window: on 238/blue
  ruler: 246/white
  cursor: bold 226/yellow
  selection: on 17/blue
  bookmark: bold 213/magenta
  loss: bold 209/red
  damage: bold 210/red

  user: 71/green
  syscall: 68/cyan
  interrupted: 167/red
  softirq: 176/magenta
  runnable: 179/yellow
  blocked: 245/white
  idle: 242/white
  unknown: 241/white
  wakeup: bold 231/white
  graph: 74/cyan
  graph-range: 24/blue
  provisional: on 235/default

  series-1: 74/cyan
  series-2: 179/yellow
  series-3: 114/green
  series-4: 176/magenta
  series-5: 174/red
  series-6: 104/blue
  series-7: 80/cyan
  series-8: 187/white
