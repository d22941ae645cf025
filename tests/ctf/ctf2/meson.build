suites += {
	'ctf2': files(
		'../metadata/helpers.c', 'snippets.c', 'test-classes.c', 'test-decoding.c', 'test-faults.c',
		'test-text.c', 'test-values.c',
	),
}
