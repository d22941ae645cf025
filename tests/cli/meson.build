suites += {'cli': files('bookmark.c', 'expect.c', 'print.c', 'queries.c', 'trouble.c', 'usage.c')}
