# The trace writer needs only GLib; the benchmark's generator uses it too.
writer_sources = files('bits.c', 'fields.c', 'files.c', 'kernel.c', 'lttng-metadata.c', 'lttng-stream.c')
support_sources += writer_sources + files('daemons.c', 'daemons-home.c', 'run.c', 'sandbox.c')
suites += {'support': files('test-daemons.c', 'test-sandbox.c', 'test-writer.c')}

lttng_ust = dependency('lttng-ust', version: '>= 2.13', include_type: 'system', required: false)
if lttng_ust.found()
	test_tools += executable(
		'ticker', 'ticker.c',
		include_directories: includes,
		dependencies: [dependency('glib-2.0', include_type: 'system'), lttng_ust],
		build_by_default: false,
	)
endif
