suites += {
	'provider': files('expect.c', 'test-generic.c', 'test-linux.c', 'test-prev-state.c', 'test-recorded.c', 'test-replay.c', 'test-rows.c'),
}
suites += {'provider': suites['provider'] + files('test-linux-model.c', 'test-syscall-names.c')}
