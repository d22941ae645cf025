criterion = dependency('criterion', include_type: 'system', required: false)
if not criterion.found()
	subdir_done()
endif

# Each folder adds `'name': files(...)` to `suites`; a suite is one Criterion program.
suites = {}
support_sources = []
foreach folder : [
	'support', 'base', 'trace', 'ctf', 'formats', 'traceset', 'state', 'provider', 'export', 'workspace',
	'ui', 'cli', 'screens', 'timeline', 'project', 'bench',
]
	subdir(folder)
endforeach

test_arguments = [
	'-Wno-format-zero-length',
	'-DTEST_SOURCE_ROOT="@0@"'.format(meson.project_source_root()),
	'-DTEST_PROGRAM="@0@"'.format(tracewalk.full_path()),
]
support = static_library(
	'test-support', support_sources,
	c_args: test_arguments,
	dependencies: [program_dep, criterion],
	build_by_default: false,
)
foreach name, sources : suites
	suite = executable(
		'test-' + name, sources,
		c_args: test_arguments,
		link_whole: support,
		dependencies: [program_dep, criterion],
		build_by_default: false,
	)
	test(name, suite, depends: tracewalk, timeout: 600)
endforeach
