# [Sun Mar  1 14:02:07 2026] usb 1-1: new high-speed USB device number 2
version: 1
summary: Kernel messages from dmesg -T, and other lines that begin with such a date
priority: 20
time:
  - '[%a %b %d %T %Y]'
  - '<%P>[%a %b %d %T %Y]'
  - '%*:%L : [%a %b %d %T %Y]'
  - '%*:%L : %i'
  - '%a %b %d %T%z %Y'
