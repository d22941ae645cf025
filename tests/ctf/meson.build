subdir('metadata')
subdir('ctf2')
support_sources += files('reading.c', 'ticks.c')
suites += {'ctf-growth': files('following.c', 'test-growth.c', 'test-recording.c')}
suites += {'ctf': files('test-damage.c', 'test-packets.c', 'test-random.c', 'test-shortcuts.c', 'test-values.c')}
