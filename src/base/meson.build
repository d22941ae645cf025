library_sources += files(
	'alias.c', 'cache.c', 'cache_disk.c', 'calendar.c', 'checksum.c', 'digits.c', 'duration.c', 'error.c',
	'file.c', 'folder.c', 'job.c', 'paths.c', 'quantity.c', 'right_of_way.c', 'stamp.c', 'storage.c',
	'text.c', 'thread.c', 'time.c', 'time_format.c', 'time_parse.c', 'time_scan.c', 'value.c', 'version.c',
	'worker.c', 'write.c', 'yaml.c', 'yaml_parse.c', 'yaml_writer.c',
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
