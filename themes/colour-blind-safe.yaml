# The dark theme in blues, oranges and yellow, near the Okabe-Ito palette: nothing rests on red against green.
version: 1
extends: dark
roles:
  message: 117/cyan
  warning: 227/yellow
  error: bold 208/yellow
  number: 222/yellow
  string: 153/cyan
  label: 175/magenta

  cursor: bold 231/white
  bookmark: bold 175/magenta
  loss: bold 214/yellow
  damage: bold reverse 166/yellow

  user: 117/cyan
  syscall: 32/blue
  interrupted: 166/red
  softirq: 175/magenta
  runnable: 227/yellow

  series-1: 117/cyan
  series-2: 214/yellow
  series-3: 36/white
  series-4: 175/magenta
  series-5: 227/yellow
  series-6: 32/blue
  series-7: 166/red
  series-8: 252/white
