# [00:00:01.234,567] <inf> net_config: IPv4 address: 192.0.2.1
version: 1
summary: Zephyr's log, with hours since boot
priority: 20
time:
  - '[%U] <%L>'
  - '%*$ [%U] <%L>'     # After the shell's prompt
pattern: '(?:(?<source>[^\s:]+): )?(?<message>.*)'
