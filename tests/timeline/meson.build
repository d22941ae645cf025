suites += {'timeline': files('test-choices.c', 'test-demo.c', 'test-drawing.c', 'test-shapes.c', 'test-rows.c', 'test-own-states.c', 'test-reading.c')}
