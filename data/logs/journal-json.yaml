# {"__REALTIME_TIMESTAMP":"1772373727151204","PRIORITY":"6","_PID":"214","MESSAGE":"Accepted publickey"}
version: 1
summary: journalctl's json
priority: 30
time: '%s'
json:
  time: __REALTIME_TIMESTAMP
  level: PRIORITY
  message: MESSAGE
  host: _HOSTNAME
  comm: _COMM
  pid: _PID
  tid: TID
types:
  __MONOTONIC_TIMESTAMP: integer
  _UID: integer
  _GID: integer
  SYSLOG_FACILITY: integer
  SYSLOG_PID: integer
  CODE_LINE: integer
  ERRNO: integer
