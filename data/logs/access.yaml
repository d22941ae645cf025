# 192.0.2.7 - ada [01/Mar/2026:14:02:07 +0100] "GET / HTTP/1.1" 200 612 "-" "curl/8.5.0"
version: 1
summary: Web servers' access logs, in the common and combined formats
priority: 30
time: '%d/%b/%Y:%T %z'
pattern: |
  (?x)
  (?:(?<server>\S++) [ ])?? (?<client>\S++) [ ] \S++ [ ] (?:-|(?<user>\S++)) [ ] \[(?<time>[^\]]++)\] [ ]
  (?:
    "(?<message>(?:[^"\\]++|\\.)*+)" [ ] (?<status>\d{3}) [ ] (?:-|(?<size>\d++))
    (?:[ ] "(?:-|(?<referrer>(?:[^"\\]++|\\.)*+))" [ ] "(?:-|(?<agent>(?:[^"\\]++|\\.)*+))")?
    \s*+ (?<extra>.+)?
  )?
types:
  status: integer
  size: integer
