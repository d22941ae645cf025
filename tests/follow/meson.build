suites += {'follow': files('fixture.c', 'test-keep.c', 'test-print.c', 'test-relay.c', 'test-request.c', 'test-watch.c')}
