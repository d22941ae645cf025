suites += {'traceset': files('test-merge.c', 'test-open.c')}
