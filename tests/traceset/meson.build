suites += {'traceset': files('test-follow.c', 'test-horizon.c', 'test-index.c', 'test-members.c', 'test-merge.c', 'test-open.c')}
