project(
	'tracewalk', 'c',
	version: '0.1.0',
	license: 'MIT',
	meson_version: '>= 1.0.0',
	default_options: ['c_std=c17', 'buildtype=debugoptimized', 'warning_level=2'],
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

libarchive = dependency('libarchive', include_type: 'system', required: false)
add_project_arguments('-DTW_HAVE_LIBARCHIVE=@0@'.format(libarchive.found().to_int()), language: 'c')
libdw = dependency('libdw', include_type: 'system', required: false)
add_project_arguments('-DTW_HAVE_LIBDW=@0@'.format(libdw.found().to_int()), language: 'c')
libtracecmd = dependency('libtracecmd', version: '>= 1.1', include_type: 'system', required: false)
add_project_arguments('-DTW_HAVE_LIBTRACECMD=@0@'.format(libtracecmd.found().to_int()), language: 'c')
liblttng_ctl = dependency('lttng-ctl', version: '>= 2.13', include_type: 'system', required: false)
add_project_arguments('-DTW_HAVE_LIBLTTNG_CTL=@0@'.format(liblttng_ctl.found().to_int()), language: 'c')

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

libtracewalk = both_libraries(
	'tracewalk', library_sources,
	include_directories: includes,
	dependencies: library_dependencies,
	gnu_symbol_visibility: 'hidden',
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
library_dep = declare_dependency(
	link_with: libtracewalk.get_static_lib(),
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

# base/paths.c looks for these.
foreach folder : ['keymaps', 'themes', 'data/providers', 'data/logs']
	install_subdir(folder, install_dir: get_option('datadir') / 'tracewalk' / folder, strip_directory: true)
endforeach

subdir('man')
subdir('tests')
