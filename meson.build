project(
	'tracewalk', 'c',
	version: '0.1.0',
	license: 'MIT',
	meson_version: '>= 1.0.0',
	default_options: ['c_std=c17', 'buildtype=debugoptimized', 'warning_level=2', 'pkgconfig.relocatable=true'],
)

cc = meson.get_compiler('c')
add_project_arguments(
	'-D_GNU_SOURCE',
	'-D_FILE_OFFSET_BITS=64',
	'-DTW_VERSION="@0@"'.format(meson.project_version()),
	cc.get_supported_arguments(
		'-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wformat=2', '-Wundef', '-Wvla',
		'-Wwrite-strings', '-Wconversion', '-Wno-sign-conversion', '-Wimplicit-fallthrough',
	),
	language: 'c',
)

libarchive = dependency('libarchive', include_type: 'system', required: get_option('libarchive'))
libdw = dependency('libdw', include_type: 'system', required: get_option('libdw'))
libtracecmd = dependency('libtracecmd', version: '>= 1.1', include_type: 'system', required: get_option('libtracecmd'))
liblttng_ctl = dependency('lttng-ctl', version: '>= 2.13', include_type: 'system', required: get_option('liblttng-ctl'))
foreach name, library : {
	'libarchive': libarchive, 'libdw': libdw, 'libtracecmd': libtracecmd, 'liblttng-ctl': liblttng_ctl,
}
	add_project_arguments('-DTW_HAVE_@0@=@1@'.format(name.underscorify().to_upper(), library.found().to_int()), language: 'c')
	summary(name, library.found(), bool_yn: true, section: 'Optional parts')
endforeach

library_dependencies = [
	dependency('glib-2.0', version: '>= 2.74', include_type: 'system'),
	dependency('gio-2.0', include_type: 'system'),
	dependency('yaml-0.1', include_type: 'system'),
	dependency('json-c', version: '>= 0.15', include_type: 'system'),
	libarchive,
	libdw,
	liblttng_ctl,
	libtracecmd,
	dependency('dl'),
	dependency('threads'),
	cc.find_library('m'),
]
program_dependencies = [dependency('ncursesw', include_type: 'system')]
includes = include_directories('src', '.')

# Each folder adds its files to one of these. src/meson.build lists the layers in order.
library_sources = []
program_sources = []
subdir('src')
subdir('views')
if get_option('b_sanitize') == 'thread'
	library_sources += files('tests/threads/glib_order.c')
endif

libtracewalk = shared_library(
	'tracewalk', library_sources,
	include_directories: includes,
	dependencies: library_dependencies,
	gnu_symbol_visibility: 'hidden',
	link_args: ['-Wl,--version-script=' + meson.current_source_dir() / 'src/libtracewalk.map', '-Wl,-Bsymbolic-functions'],
	link_depends: 'src/libtracewalk.map',
	soversion: 0,
	install: true,
)
install_subdir('src/tracewalk', install_dir: get_option('includedir'))
import('pkgconfig').generate(
	name: 'tracewalk',
	description: 'Reads, merges and analyses traces',
	libraries: ['-L${libdir}', '-ltracewalk'],
	requires: 'glib-2.0 >= 2.74',
)

# The same objects, for the program and the tests, which also call what is not exported. So it is not installed.
library_dep = declare_dependency(
	link_with: static_library('tracewalk', objects: libtracewalk.extract_all_objects(recursive: false)),
	include_directories: includes,
	dependencies: library_dependencies,
)

# Everything of the program but main(), so that tests can drive it.
program_dep = declare_dependency(
	link_with: static_library(
		'tracewalk-program', program_sources,
		dependencies: [library_dep, program_dependencies],
	),
	dependencies: [library_dep, program_dependencies],
)
tracewalk = executable('tracewalk', 'src/main.c', dependencies: program_dep, install: true)

install_subdir('keymaps', install_dir: installed_data)
install_subdir('themes', install_dir: installed_data)
subdir('data')
subdir('man')
if get_option('tests').allowed()
	subdir('tests')
endif
