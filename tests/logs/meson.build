suites += {'logs': files('reading.c', 'test-chunks.c', 'test-clocks.c', 'test-definitions.c', 'test-spellings.c')}
