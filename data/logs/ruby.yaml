# E, [2026-03-01T14:02:07.151204 #214] ERROR -- shop: request 7 failed
version: 1
summary: Ruby's Logger
priority: 20
time: '%L, [%i #'
pattern: '(?<pid>\d+)\] +\w+ -- (?<source>[^:]+)?: (?<message>.*)'
