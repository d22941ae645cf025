library_sources += files(
	'archive.c', 'archive_cache.c', 'archive_tree.c', 'discovery.c', 'discovery_live.c', 'formats.c',
	'names.c', 'nearby.c', 'packing.c', 'pipe.c', 'seen.c', 'sniff.c', 'spool.c', 'table.c', 'tail.c',
)
subdir('custom')
subdir('live')
subdir('log')
if libarchive.found()
	library_sources += files('archive_reader.c', 'archive_unpack.c')
endif
subdir('ftrace')
