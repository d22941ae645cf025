suites += {'tables': files('asking.c', 'test-slowest.c', 'test-stats.c', 'test-table.c', 'test-types.c', 'test-why.c')}
