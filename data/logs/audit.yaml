# type=SYSCALL msg=audit(1772373727.151:88): arch=c000003e syscall=59 success=yes
version: 1
summary: Linux's audit.log
priority: 30
time: '%s'
pattern: '(?:node=(?<host>\S++) )?type=(?<type>\S++) msg=audit\((?<time>[\d.]++):(?<serial>\d++)\): ?(?<message>.*)'
types:
  serial: integer
