# 2026-03-01T14:02:07.151204+0100 web1 sshd[214]: Accepted publickey for ada
version: 1
summary: journalctl's short-iso, short-iso-precise, short-full and short-unix, and rsyslog's files
priority: 30
time:
  - '%i'
  - '<%P>%i'
  - '%a %i'
  - '%s'
also_time: '%b %d %T'     # From before rsyslog was upgraded
# A number is no program: "usb 1-1: new device" is from dmesg.
pattern: |
  (?x)
  (?<host>[\w.-]+) [ ] (?![\d.-]+:) (?<comm>[^\s:\[]+) (?:\[(?<pid>\d+)\])? :(?:[ ]|$) (?<message>.*)
