# 2026-03-01T14:02:07.151204+0100 web1 sshd[214]: Accepted publickey for ada
version: 1
summary: journalctl's short-iso, short-iso-precise, short-full and short-unix, and rsyslog's files
priority: 30
time:
  - '%i'
  - '<%P>%i'
  - '%a %i'
  - '%s'
pattern: |
  (?x)
  (?<host>[\w.-]+) [ ] (?<comm>[^\s:\[]+) (?:\[(?<pid>\d+)\])? :(?:[ ]|$) (?<message>.*)
