# 2026-03-01T14:02:07.151204Z INFO [worker-1] request 7 done
version: 1
summary: Lines that begin with an ISO 8601 date and time
priority: 10
time:
  - '%i'
  - '[ %i ]'
  - '"%i"'
  - '(%i)'
  - 'time="%i"'
  - 'time=%i'
  - 'ts=%i'
  - '[%L ] [%i]'
  - '[%L ] %i'
  - '%L [%i]'
  - '%L %i'
  - '%L: %i'
  - 'level=%L ts=%i'
pattern: '(?:- )?(?:\[(?<source>[^\]]+)\]:? +)?(?<message>.*)'
