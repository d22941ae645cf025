suites += {'ui': files('test-canvas.c', 'test-input.c', 'test-layout.c', 'test-settings.c', 'test-terminal.c')}
