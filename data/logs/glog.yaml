# E0301 14:02:07.151204     215 server.cc:88] request 7 failed
version: 1
summary: Google's glog and Kubernetes' klog
priority: 30
time:
  - '%L%m%d %T'
  - '%L%Y%m%d %T'
pattern: '(?<tid>\d+) (?<file>[^\s:]+):(?<line>\d+)\] ?(?<message>.*)'
types:
  line: integer
