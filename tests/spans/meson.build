suites += {
	'spans': files(
		'measure.c', 'test-bounds.c', 'test-kernel.c', 'test-losses.c', 'test-pairs.c', 'test-recorded.c',
	),
}
