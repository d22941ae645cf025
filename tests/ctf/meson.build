subdir('metadata')
support_sources += files('reading.c', 'ticks.c')
suites += {'ctf': files('test-packets.c', 'test-random.c', 'test-values.c')}
