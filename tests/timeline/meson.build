suites += {'timeline': files('test-demo.c', 'test-drawing.c', 'test-shapes.c', 'test-rows.c')}
