criterion = dependency('criterion', include_type: 'system', required: get_option('tests'), disabler: true)

# Each folder adds `'name': files(...)` to `suites`; a suite is one Criterion program, tests/test-NAME.
# Programs that tests run go in `test_tools`.
suites = {}
suite_link_arguments = {}
support_sources = []
test_tools = [tracewalk]
foreach folder : [
	'support', 'base', 'trace', 'ctf', 'formats', 'inputs', 'logs', 'ftrace', 'filter', 'traceset', 'state', 'provider', 'rules', 'query', 'spans', 'why',
	'symbols', 'sync', 'export', 'control', 'workspace', 'upkeep', 'relay',
	'ui', 'cli', 'screens', 'timeline', 'tables', 'record', 'project', 'bench',
	'follow', 'api', 'extend', 'manual', 'monkey', 'threads',
]
	subdir(folder)
endforeach

if not criterion.found()
	subdir_done()
endif

test_arguments = [
	'-Wno-format-zero-length',
	'-DTEST_SOURCE_ROOT="@0@"'.format(meson.project_source_root()),
	'-DTEST_BUILD_ROOT="@0@"'.format(meson.project_build_root()),
	'-DTEST_PROGRAM="@0@"'.format(tracewalk.full_path()),
]
support = static_library(
	'test-support', support_sources,
	c_args: test_arguments,
	dependencies: [program_dep, criterion],
	build_by_default: false,
)
suite_programs = []
foreach name, sources : suites
	suite = executable(
		'test-' + name, sources,
		c_args: test_arguments,
		link_args: suite_link_arguments.get(name, []),
		link_whole: support, # Its sandbox is a constructor, which nothing refers to.
		dependencies: [program_dep, criterion],
		build_by_default: false,
	)
	suite_programs += suite
	test(name, suite, depends: test_tools, timeout: 600)
endforeach

# This suite has only what other programs have.
api_suite = executable(
	'test-api', api_sources, writer_sources,
	c_args: [test_arguments, '-DTEST_LIBRARY="@0@"'.format(libtracewalk.full_path())],
	include_directories: includes,
	link_with: libtracewalk,
	dependencies: [dependency('glib-2.0', include_type: 'system'), criterion],
	build_by_default: false,
)
suite_programs += api_suite
test('api', api_suite, timeout: 600)

alias_target('test-tools', test_tools)
alias_target('test-suites', suite_programs)
