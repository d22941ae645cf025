test_tools += executable(
	'generate-trace', 'generate-trace.c', 'kernel-events.c', 'shape-kernel.c', 'shape-rtos.c', 'shape-ust.c',
	writer_sources,
	include_directories: includes,
	dependencies: library_dependencies,
	build_by_default: false,
)
suites += {'bench': files('test-generator.c')}
executable('measure-states', 'measure-states.c', dependencies: library_dep, build_by_default: false)
