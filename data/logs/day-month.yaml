# 01-Mar-2026 14:02:07.151 INFO [main] Server startup in 812 ms
version: 1
summary: Lines that begin with a day, a month's name and a year, as Tomcat's and BIND's do
priority: 10
time:
  - '%d-%b-%Y %T%z'
  - '[%d-%b-%Y %T%z]'
  - '%d %b %Y %T%z'
  - '[%d/%b/%Y %T%z]'
  - '[%d/%b/%Y:%T%z]'
pattern: '(?:- )?(?:\[(?<source>[^\]]+)\]:? +)?(?<message>.*)'
