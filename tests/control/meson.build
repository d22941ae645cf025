control_tests = files('simulated.c', 'test-neutral.c', 'test-patterns.c')
if liblttng_ctl.found()
	control_tests += files('real.c', 'test-command.c', 'test-kernel.c', 'test-rules.c', 'test-sessions.c')
endif
suites += {'control': control_tests}
