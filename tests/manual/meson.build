suites += {
	'manual': files(
		'../sync/world.c', 'pages.c', 'reader.c', 'shell.c',
		'test-examples.c', 'test-languages.c', 'test-pages.c', 'test-reference.c', 'test-settings.c',
	),
}

if lttng_ust.found()
	test_tools += executable(
		'shop', 'shop.c',
		include_directories: includes,
		dependencies: lttng_ust,
		build_by_default: false,
	)
endif
