suites += {
	'extend': files(
		'fixture.c', 'test-cache.c', 'test-examples.c', 'test-format.c', 'test-format-faults.c', 'test-provider.c',
	),
}

# The examples are built against what `meson install` gives, with this build's compiler and sanitizers.
test_tools += [libtracewalk, manual_pages]
sanitizers = get_option('b_sanitize')
toolchain = configuration_data()
toolchain.set_quoted('TEST_COMPILER', ' '.join(cc.cmd_array()))
toolchain.set_quoted('TEST_SANITIZE', sanitizers == 'none' ? '' : '-fsanitize=' + sanitizers)
toolchain.set_quoted('TEST_LIBDIR', get_option('prefix') / get_option('libdir'))
configure_file(output: 'toolchain.h', configuration: toolchain)
