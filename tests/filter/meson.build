suites += {
	'filter': files(
		'fixture.c', 'test-complete.c', 'test-errors.c', 'test-meaning.c', 'test-random.c', 'test-spell.c',
	),
}
