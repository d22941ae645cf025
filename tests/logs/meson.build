suites += {'logs': files('reading.c', 'test-chunks.c', 'test-clocks.c', 'test-definitions.c', 'test-programs.c', 'test-spellings.c')}
