# {"time":"2026-03-01T14:02:07.151Z","level":"info","msg":"request done","status":200}
version: 1
summary: JSON Lines
priority: 20
json:
  time: [time, timestamp, ts, '@timestamp', t, '@t', datetime, date, asctime, Timestamp, Time, timeMillis,
         time_ns, time_ms, timestamp_ms, created]
  level: [level, severity, lvl, levelname, log.level, '@l', '@level', loglevel, log_level, Level, LogLevel, s]
  message: [message, msg, log, '@m', '@message', Message, event, text]
  host: [host, hostname]
  comm: [comm, procname, process_name]
  pid: [pid, process]
  tid: tid
