# Dark text on white. It paints its own background, so it suits any terminal.
version: 1
roles:
  text: 235/black on 231/white
  faint: 242/black
  strong: bold
  header: on 253/cyan
  header-name: bold 25/black
  border: 248/blue
  title: 238/black
  focused-title: bold 231/white on 25/blue
  key: bold 25/blue
  message: 22/black
  warning: 130/magenta
  error: bold 160/red
  match: bold underline 130/red
  current-row: on 153/cyan
  unfocused-row: on 254/white

  time: 24/blue
  event-name: 16/black
  field-name: 241/black
  number: 94/red
  string: 22/blue
  label: 90/magenta
  type: 244/blue

  density: 67/blue
  window: on 252/cyan
  ruler: 241/black
  cursor: bold 160/red
  selection: on 229/yellow
  bookmark: bold 127/magenta
  loss: bold 166/red
  damage: bold 160/red

  user: 28/green
  syscall: 26/blue
  interrupted: 160/red
  softirq: 127/magenta
  runnable: 172/yellow
  blocked: 244/black
  idle: 250/cyan
  unknown: 246/black
  wakeup: bold 16/black
  graph: 25/blue
  graph-range: 110/cyan
  provisional: on 255/white

  series-1: 25/blue
  series-2: 130/red
  series-3: 28/green
  series-4: 90/magenta
  series-5: 124/red
  series-6: 61/blue
  series-7: 30/cyan
  series-8: 58/black
