suites += {'state': files('test-costs.c', 'test-keys.c', 'test-replay.c', 'test-slices.c')}
