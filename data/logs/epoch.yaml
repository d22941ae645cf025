# 1772373727.151204 INFO request 7 done
# [INFO] [1772373727.151204117] [talker]: Publishing 7
version: 1
summary: Lines that begin with seconds, or ms, us or ns, since 1970; ROS
priority: 10
time:
  - '%s'
  - '[ %s ]'
  - '(%s)'
  - '[ %L ] [%s]'
  - '[ %L ] [%s,%*]'     # ROS 1 with a simulated clock
  - '[%*] [%L] [%s]'     # Through ros2 launch
  - '%L %s'
pattern: '(?:- )?(?:\[(?<source>[^\]]+)\]:? +)?(?<message>.*)'
