# [   12.345678] usb 1-1: new high-speed USB device number 2
version: 1
summary: Kernel messages with seconds since boot, also from dmesg -r and -x
priority: 20
time:
  - '[ %u]'
  - '<%P>[ %u]'
  - '%*:%L : [ %u]'
pattern: '(?:\[ *(?<caller>[TC]\d+)\] )?(?<message>.*)'
