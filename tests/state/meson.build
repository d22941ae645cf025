suites += {'state': files('test-costs.c', 'test-keys.c', 'test-replay.c', 'test-scan.c', 'test-slices.c')}
