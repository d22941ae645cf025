if libarchive.found()
	suites += {
		'formats': files(
			'packer.c', 'test-archive.c', 'test-archive-cache.c', 'test-archive-damage.c', 'test-recorded.c',
		),
	}
else
	suites += {'formats': files('test-no-libarchive.c')}
endif
