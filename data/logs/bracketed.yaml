# [2026-03-01T14:02:07Z ERROR shop::db] request 7 failed
# [2026-03-01 14:02:07,151: ERROR/MainProcess] request 7 failed
version: 1
summary: A time, a level and a source in one bracket, from Rust's env_logger and from Celery
priority: 5
time:
  - '[%i %L '
  - '[%i: %L/'
pattern: '(?<source>[^\]]+)?\] ?(?<message>.*)'
