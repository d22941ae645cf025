if get_option('b_sanitize') == 'thread'
	support_sources += files('runner.c')
	suites += {'threads': files('test-detection.c')}
	test_tools += executable('racer', 'racer.c', dependencies: library_dep, build_by_default: false)
endif
