suites += {'cli': files('bookmark.c', 'check.c', 'expect.c', 'print.c', 'queries.c', 'trouble.c', 'usage.c')}
