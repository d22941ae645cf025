# I (312) cpu_start: Starting scheduler
version: 1
summary: ESP-IDF's log, with milliseconds since boot
priority: 20
time: '%L (%K)'
pattern: '(?<source>[^\s:]+): ?(?<message>.*)'
