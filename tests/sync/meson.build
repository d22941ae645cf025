suites += {'sync': files('world.c', 'test-boots.c', 'test-parts.c', 'test-recorded.c', 'test-traffic.c')}
