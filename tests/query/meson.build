suites += {'query': files('fixture.c', 'test-jobs.c', 'test-owners.c', 'test-search.c', 'test-stats.c')}
