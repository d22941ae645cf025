# [Sun Mar 01 14:02:07.151204 2026] [core:error] [pid 214:tid 215] AH00037: Symbolic link not allowed
version: 1
summary: Apache's error log
priority: 30
time: '[%a %b %d %T %Y]'
pattern: '\[(?<source>[\w-]*):(?<level>[a-z]+)\d?\] \[pid (?<pid>\d+)(?::tid (?<tid>\d+))?\] (?<message>.*)'
