suites += {
	'ctf-metadata': files(
		'helpers.c', 'test-blocks.c', 'test-corpus.c', 'test-faults.c', 'test-limits.c', 'test-links.c',
		'test-packets.c', 'test-types.c',
	),
}
