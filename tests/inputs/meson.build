suites += {'inputs': files('following.c', 'test-feeds.c', 'test-growing.c', 'test-lookout.c', 'test-rotation.c')}
