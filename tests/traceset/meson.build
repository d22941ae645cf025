suites += {'traceset': files('test-index.c', 'test-members.c', 'test-merge.c', 'test-open.c')}
