suites += {'traceset': files('test-index.c', 'test-merge.c', 'test-open.c')}
