# 2026-03-01T14:02:07.151204117Z stderr F request 7 failed
version: 1
summary: Containers' output, as containerd and CRI-O keep it
priority: 30
time: '%i'
pattern: '(?<stream>stdout|stderr) (?:F|(?<partial>P))(?: |$)(?<message>.*)'
