# Mar  1 14:02:07 web1 sshd[214]: Accepted publickey for ada
version: 1
summary: Traditional syslog (RFC 3164), and journalctl's short and short-precise
priority: 20
time:
  - '%b %d %T'
  - '<%P>%b %d %T'
  - '%b %d %Y %T'
  - '<%P>%b %d %Y %T'
also_time: '%i'     # From after rsyslog was upgraded
# BusyBox writes a priority such as daemon.err after the host.
pattern: |
  (?x)
  (?:(?<host>[^\s:\[]+) [ ]+ (?:(?<priority>\w+\.[a-z]+) [ ])?)?
  (?<comm>[^\s:\[]+) (?:\[(?<pid>\d+)\])? :(?:[ ]|$) (?<message>.*)
