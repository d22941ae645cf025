suites += {
	'upkeep': files('growing.c', 'test-catching-up.c', 'test-renewal.c'),
}
