# web-1  | 2026-03-01T14:02:07.151204117Z request 7 done
version: 1
summary: docker compose logs --timestamps
priority: 5
pattern: '(?<source>[\w.-]++) ++\| (?<time>\d{4}-\S++) ?(?<message>.*)'
