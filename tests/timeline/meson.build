suites += {'timeline': files('test-demo.c', 'test-drawing.c', 'test-rows.c')}
