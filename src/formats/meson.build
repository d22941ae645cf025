library_sources += files(
	'archive.c', 'archive_cache.c', 'archive_tree.c', 'discovery.c', 'formats.c', 'names.c', 'nearby.c', 'packing.c', 'sniff.c',
	'spool.c', 'table.c',
)
subdir('log')
if libarchive.found()
	library_sources += files('archive_reader.c', 'archive_unpack.c')
endif
subdir('ftrace')
