# A real ELF file with a known build id.
symbols_sample = shared_module('sample', 'sample.c', link_args: '-Wl,--build-id=0x0123abcd', build_by_default: false)
test_tools += symbols_sample
suites += {
	'symbols': files('test-listings.c', 'test-loads.c', 'test-meanings.c'),
}
