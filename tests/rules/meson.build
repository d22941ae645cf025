suites += {
	'rules': files(
		'../provider/expect.c', 'fixture.c', 'test-actions.c', 'test-choosing.c',
		'test-mistakes.c', 'test-random.c', 'test-zephyr.c',
		'test-callstack.c', 'test-ros2.c',
	),
}
