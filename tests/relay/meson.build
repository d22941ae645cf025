suites += {
	'relay': files(
		'proxy.c', 'script.c', 'viewer.c',
		'test-faults.c', 'test-sessions.c', 'test-streams.c', 'test-trimming.c', 'test-troubles.c',
	),
}
