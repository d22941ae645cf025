# <30>1 2026-03-01T14:02:07.151204Z web1 sshd 214 - - Accepted publickey for ada
version: 1
summary: Syslog as RFC 5424 has it
priority: 30
time: '<%P>1 %i'
pattern: |
  (?x)
  (?:-|(?<host>\S+)) [ ] (?:-|(?<comm>\S+)) [ ] (?:-|(?<pid>\d{1,18})|(?<procid>\S+)) [ ] (?:-|(?<msgid>\S+)) [ ]
  (?:-|(?<data>(?:\[(?:[^\]"]++|"(?:[^"\\]++|\\.)*+")*+\])+))
  [ ]? (?:\xEF\xBB\xBF)? (?<message>.*)
