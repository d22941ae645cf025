library_sources += files(
	'calendar.c', 'duration.c', 'error.c', 'digits.c', 'file.c', 'job.c', 'paths.c', 'quantity.c', 'storage.c', 'text.c',
	'time_format.c', 'time_parse.c', 'time_scan.c', 'value.c', 'worker.c', 'yaml.c', 'yaml_parse.c',
	'yaml_writer.c',
	'alias.c', 'cache.c', 'cache_disk.c', 'checksum.c', 'right_of_way.c', 'stamp.c', 'thread.c',
	'time.c', 'version.c',
)

# Where paths.c looks for keymaps/, themes/ and data/.
installed_data = get_option('prefix') / get_option('datadir') / 'tracewalk'
locations = configuration_data()
locations.set_quoted('TW_INSTALLED_DATA', installed_data)
foreach name, ends : {
	'TW_BUILD_TO_SOURCE': [meson.project_build_root(), meson.project_source_root()],
	'TW_PROGRAM_TO_DATA': [get_option('prefix') / get_option('bindir'), installed_data],
	'TW_LIBRARY_TO_DATA': [get_option('prefix') / get_option('libdir'), installed_data],
}
	relative = run_command('realpath', '--canonicalize-missing', '--relative-to', ends, check: true)
	locations.set_quoted(name, relative.stdout().strip())
endforeach
configure_file(output: 'locations.h', configuration: locations)
