# 03-01 14:02:07.151   214   215 E ActivityManager: ANR in com.example
# 03-01 14:02:07.151 E/ActivityManager(  214): ANR in com.example
version: 1
summary: Android's logcat, with -v threadtime or -v time
priority: 30
time:
  - '%m-%d %T%z'
  - '%i'
pattern: |
  (?x)
  (?| (?<pid>\d++) [ ]++ (?<tid>\d++) [ ]++ | (?=./.{0,128}? \([ ]*+(?<pid>\d++)\):) )
  (?<level>[VDIWEF]) [ /] (?<source>.{0,128}?) [ ]*+ (?:\([ ]*+\d++\))? :(?:[ ]|$) (?<message>.*)
