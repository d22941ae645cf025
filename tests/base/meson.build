suites += {
	'base': files(
		'test-file-pool.c', 'test-files.c', 'test-format.c', 'test-text.c', 'test-time-parse.c', 'test-worker.c',
		'test-yaml.c',
	),
}
