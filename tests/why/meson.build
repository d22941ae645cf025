suites += {'why': files('ask.c', 'test-causes.c', 'test-chains.c', 'test-recorded.c')}
