suites += {'record': files('leftovers.c', 'test-browsing.c', 'test-record.c', 'test-view.c')}
