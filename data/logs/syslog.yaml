# Mar  1 14:02:07 web1 sshd[214]: Accepted publickey for ada
version: 1
summary: Traditional syslog (RFC 3164), and journalctl's short and short-precise
priority: 20
time:
  - '%b %d %T'
  - '<%P>%b %d %T'
  - '%b %d %Y %T'
  - '<%P>%b %d %Y %T'
pattern: '(?:(?<host>[^\s:\[]+) +)?(?<comm>[^\s:\[]+)(?:\[(?<pid>\d+)\])?:(?: |$)(?<message>.*)'
